"""Names the game and the language, by weighing what was seen against what each profile states.

Each feature that matches earns a game points, and each that doesn't costs it some. No game is named
unless it earns enough, and clearly more than any other.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
from msgspec import structs

from bot.board.tile import Bonus
from bot.games.look import LATIN, BadgeStyle, Look, Place, Theme, script_of
from bot.games.profile import Profile
from bot.vision.attributes.bonuses import listed_bonus
from bot.vision.attributes.colours import from_hex, to_hex
from bot.vision.attributes.themes import theme_points
from bot.words.guessing import agreement, languages_by_letters, languages_by_values
from bot.words.languages import UNKNOWN

ENOUGH = 5.5
"""Most of a theme's 9.5 points; or fewer of them, made up by values and badges."""
_LEAD = 0.5
_CALIBRATED_LEAD = 3.0
_VETO = -8.0
_THEME_COLOURS = "tile", "letter", "backdrop", "surround"
_FILTERED = -1.0  # A filter can bring a stranger's colours nearer to a theme's too.
_WEAKEST_GAIN, _GAIN_SLACK = 0.25, 0.06


@dataclass(frozen=True, slots=True)
class SeenBadge:
    """`bonus` is None, and `spelling` empty, where the text isn't clear."""

    place: Place
    colour: str
    solid: bool
    bonus: Bonus | None
    spelling: str


@dataclass(frozen=True, slots=True)
class Features:
    """What was seen of a board. `printed` has each legible value by its lower-case face.

    `numbers` has every place where the tiles print any, and `values` the one that seems to hold values.
    """

    theme: Theme
    size: tuple[int, int]
    values: Place
    printed: Mapping[str, int]
    badges: tuple[SeenBadge, ...]
    photographed: bool = False
    script: str = LATIN
    numbers: tuple[Place, ...] = ()
    is_low_resolution: bool = False

    @property
    def may_hide_values(self) -> bool:
        """Whether printed values could be too blurred to be found."""
        return self.photographed or self.is_low_resolution


def looks_like(seen: Features, profile: Profile) -> bool:
    return sum(explain(seen, profile).values()) >= ENOUGH


def has_unresolved_values(seen: Features, profile: Profile) -> bool:
    """Return whether the image is of a game that always prints values, and too blurred to show them."""
    always_prints_values = bool(profile.look.values) and Place.NONE not in profile.look.values
    return always_prints_values and seen.may_hide_values and looks_like(seen, profile)


def recognise_game(seen: Features, profiles: Sequence[Profile]) -> Profile | None:
    scores = [(sum(explain(seen, profile).values()), profile) for profile in _distinct(profiles)]
    ranked = sorted((pair for pair in scores if pair[0] >= ENOUGH), key=lambda pair: -pair[0])
    # A profile that was taught another script gives way to the game that it was made from.
    names = {profile.name for _, profile in ranked}
    ranked = [
        (score, profile)
        for score, profile in ranked
        if not (profile.extends in names - {profile.name} and _is_for_another_script(seen, profile.look))
    ]
    # What the user has calibrated is the game that they mean, though it knows fewer of its details.
    for score, profile in ranked:
        if profile.look.size and score > ranked[0][0] - _CALIBRATED_LEAD:
            return profile
    rivals = [profile for score, profile in ranked if score > ranked[0][0] - _LEAD]
    return rivals[0] if len(rivals) == 1 else None


def _is_for_another_script(seen: Features, look: Look) -> bool:
    return bool(look.glyphs) and seen.script not in map(script_of, look.glyphs)


def _distinct(profiles: Sequence[Profile]) -> list[Profile]:
    """The profiles with a look of their own. One that only changes another's rules can't be told from it."""
    themes = {profile.name: profile.look.themes for profile in profiles}
    return [
        profile
        for profile in profiles
        if profile.look.themes
        and (profile.extends == profile.name or themes.get(profile.extends or "") != profile.look.themes)
    ]


def explain(seen: Features, profile: Profile) -> dict[str, float]:
    """The points that each feature earns a game, in the theme that suits it best."""
    unfiltered = filter(None, (_unfiltered(seen, theme) for theme in profile.look.themes))
    ways = [
        _explain(seen, profile),
        *(_explain(each, profile) | {"filter": _FILTERED} for each in unfiltered),
    ]
    return max(ways, key=lambda points: sum(points.values()))


def _unfiltered(seen: Features, theme: Theme) -> Features | None:
    """What was seen, less the dimming or night tint that best turns the theme's colours into it.

    Such a filter scales each channel: blue the most, and red the least.
    """
    names = [name for name in _THEME_COLOURS if getattr(seen.theme, name) and getattr(theme, name)]
    if len(names) < 3:
        return None
    shown, true = (
        np.array([from_hex(getattr(each, name)) for name in names], float) for each in (seen.theme, theme)
    )
    gains = (shown * true).sum(axis=0) / ((true**2).sum(axis=0) + 1)
    gains = np.maximum(gains, shown.max(axis=0) / 255)  # Nothing is brighter than white.
    if gains.min() < _WEAKEST_GAIN or np.diff(gains, append=1).min() < -_GAIN_SLACK:
        return None

    def restored(colour: str) -> str:
        return to_hex((from_hex(colour) / gains).clip(0, 255).astype(np.uint8))

    colours = {name: restored(colour) for name in _THEME_COLOURS if (colour := getattr(seen.theme, name))}
    badges = tuple(replace(badge, colour=restored(badge.colour)) for badge in seen.badges)
    return replace(seen, theme=structs.replace(seen.theme, **colours), badges=badges)


def _explain(seen: Features, profile: Profile) -> dict[str, float]:
    look = profile.look
    themes = [theme_points(seen.theme, theme, seen.photographed) for theme in look.themes]
    return {
        **max(themes, key=lambda points: sum(points.values()), default={}),
        "size": _VETO if look.sizes and seen.size not in look.sizes else 0,
        "values": _values_points(seen, look),
        "letter_values": _table_points(seen, profile),
        **_badge_points(seen.badges, look),
    }


def _values_points(seen: Features, look: Look) -> float:
    if not look.values:
        return 0
    if seen.values not in (Place.NONE, *look.values, *look.counts):
        return _VETO
    if {*look.values, *look.counts}.intersection({seen.values, *seen.numbers} - {Place.NONE}):
        return 1.5
    return 0 if Place.NONE in look.values or seen.may_hide_values else -2


def _table_points(seen: Features, profile: Profile) -> float:
    """Disagreeing costs nothing, since the board may be in a language that has no table here."""
    tables = (profile.values_in(language) for language in profile.letter_values)
    share = max((agreement(seen.printed, table) for table in tables), default=0)
    # Nearly every game makes the common letters worth 1, so it is the others that tell.
    telling = sum(value > 1 for value in seen.printed.values())
    return min(3, 0.6 * telling) * (1 if share == 1 else 0.25 if share > 0.85 else 0)


def _badge_points(badges: Sequence[SeenBadge], look: Look) -> dict[str, float]:
    placed = [badge for badge in badges if badge.place in look.badges]
    legible = [badge for badge in badges if badge.bonus]
    points = {}
    if legible and look.badges:
        in_place = 2 * sum(badge in placed for badge in legible) >= len(legible)
        points["badges"] = 0.5 if in_place and look.badge_text in ("any", badge_style(legible)) else _VETO
    votes = []
    for badge in placed:
        meaning = listed_bonus(badge.colour, look)
        if badge.bonus in look.badge_colours.values():
            votes.append(1 if meaning is badge.bonus else -1)
        elif meaning and not badge.bonus:
            votes.append(1)
    points["badge_colours"] = 2 * sum(votes) / max(len(votes), 3)
    return points


def badge_style(legible: Sequence[SeenBadge]) -> BadgeStyle:
    return "digits" if 2 * sum(badge.spelling[0].isdigit() for badge in legible) > len(legible) else "letters"


def value_table(seen: Features, profile: Profile, language: str | None) -> dict[str, int]:
    """The game's values in the board's language, or none if they aren't the ones printed."""
    tables = [profile.values_in(code) for code in ([language] if language else profile.letter_values)]
    fitting = [table for table in tables if agreement(seen.printed, table) > 0.75]
    # While the language is open, only what all the fitting tables agree on is known.
    return dict(set.intersection(*(set(table.items()) for table in fitting))) if fitting else {}


def recognise_language(
    seen: Features, faces: Sequence[str], game: Profile | None, profiles: Sequence[Profile]
) -> str | None:
    """The one language that the printed values, the badges or the letters point to."""
    spellings = [badge.spelling for badge in seen.badges if badge.spelling]
    if any("M" in spelling for spelling in spellings) and not any("W" in spelling for spelling in spellings):
        return "fr"  # Mot.
    # One game's Spanish values are another's English ones, so a game that was only named proves nothing.
    is_game = game is not None and looks_like(seen, game)
    games = [*filter(None, [game]), *(() if is_game else profiles)]
    fitting = languages_by_values(faces, seen.printed, games, is_game) or languages_by_letters(faces)
    return fitting[0] if len(fitting) == 1 and fitting != [UNKNOWN] else None
