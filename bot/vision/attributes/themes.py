"""Weighs the theme that was seen against one that a profile states."""

from msgspec import structs

from bot.games.look import Theme
from bot.vision.attributes.colours import brightness, colour_gap, from_hex, hue_gap, relit

# For each feature of a theme: the difference that earns nothing, the most points, and the fewest.
_COLOURS = {
    "tile": (11, 2, -3),
    "letter": (12, 1, -1.5),
    "backdrop": (14, 2, -4),
    "surround": (14, 2, -4),
}
_LENGTHS = {"letter_height": (0.06, 1.5, -2.5), "gap": (0.09, 1, -1.5)}
_CAST = -1.0
_CAMERA_HUE = 55  # Degrees. A camera pointed at a screen keeps little more than blue being blue.


def theme_points(seen: Theme, theme: Theme, photographed: bool) -> dict[str, float]:
    """The points that each feature earns, in the light that suits the theme best."""
    lights = [_points(seen, theme), _dimmed_points(seen, theme)]
    if photographed:
        lights.append(_photographed_points(seen, theme))
    return max(filter(None, lights), key=lambda points: sum(points.values()), default={})


def _points(seen: Theme, theme: Theme) -> dict[str, float]:
    points = {}
    for feature, (tolerance, most, fewest) in (_COLOURS | _LENGTHS).items():
        measured, stated = getattr(seen, feature), getattr(theme, feature)
        if stated is not None and measured is not None:
            gap = colour_gap(measured, stated, lightness=1) if feature in _COLOURS else measured - stated
            points[feature] = max(fewest, most * (1 - (gap / tolerance) ** 2))
    return points


def same_theme(seen: Theme, theme: Theme) -> bool:
    """Whether the theme states all that was seen, and nothing against it."""
    points = _points(seen, theme)
    return points.keys() == _points(seen, seen).keys() and min(points.values()) > 0


def _dimmed_points(seen: Theme, theme: Theme) -> dict[str, float] | None:
    """The points if a veil has dimmed the colours. Tile and letter then prove nothing."""
    if not (seen.tile and seen.letter and theme.tile and theme.letter):
        return None
    cast = (seen.tile, seen.letter), (theme.tile, theme.letter)
    backdrop, surround = (colour and relit(colour, *cast) for colour in (seen.backdrop, seen.surround))
    if not backdrop:
        return None
    corrected = structs.replace(seen, tile=None, letter=None, backdrop=backdrop, surround=surround)
    return {**_points(corrected, theme), "cast": _CAST}


def _photographed_points(seen: Theme, theme: Theme) -> dict[str, float] | None:
    """The points by proportions and by hues alone."""
    if not (seen.backdrop and theme.backdrop) or _has_dark_letters(seen) != _has_dark_letters(theme):
        return None
    if hue_gap(seen.backdrop, theme.backdrop) > _CAMERA_HUE:
        return None
    return {**_points(Theme(letter_height=seen.letter_height, gap=seen.gap), theme), "backdrop": 1}


def _has_dark_letters(theme: Theme) -> bool | None:
    if not (theme.tile and theme.letter):
        return None
    return brightness(from_hex(theme.letter)) < brightness(from_hex(theme.tile))
