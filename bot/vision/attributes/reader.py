"""Reads everything on a board but its letters: bonuses, printed values, the game and the language.

    marks = read_marks(pixels, layout, faces, catalogue.profiles(), profile, language)
    tiles = [Tile(face, marks.bonuses[cell], marks.points[cell]) for cell, face in enumerate(faces)]

When only some tiles of the same board have changed, add `earlier=marks, changed=cells`.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace

from bot.board.grid import Cell
from bot.board.tile import Bonus
from bot.games.look import Look, Place, script_of
from bot.games.profile import Profile
from bot.pixels import Pixels
from bot.vision.attributes.appearance import is_photographed, measure_theme, place_of
from bot.vision.attributes.badges import Badge, find_badges, find_shared_badge
from bot.vision.attributes.bonuses import settle_bonuses
from bot.vision.attributes.colours import to_hex
from bot.vision.attributes.patches import Offset, Patches
from bot.vision.attributes.plain import PlainTile
from bot.vision.attributes.points import Points, settle_coarse_points, settle_points
from bot.vision.attributes.values import LEGIBLE, Numbers, choose_values, find_numbers, value_odds
from bot.vision.reading import Layout
from bot.vision.recognise import (
    Features,
    SeenBadge,
    has_unresolved_values,
    recognise_game,
    recognise_language,
    value_table,
)


@dataclass(frozen=True, slots=True, eq=False)
class SeenMarks:
    """What the pixels show, before any of it is weighed. The `values` are one of the `numbers`."""

    numbers: Sequence[Numbers]
    values: Numbers | None
    badges: Mapping[Cell, Badge]
    features: Features


@dataclass(frozen=True, slots=True, eq=False)
class Marks:
    """`bonuses` and `points` go cell by cell. `game` and `language` are as given, or else as recognised.

    `unsure` tiles have a badge or a value that couldn't be made out. `misfits` clearly print a value
    that is not their letter's, by the game's table or by their twins, so the letter may be misread.
    `values` has what each lower-case face is worth, as far as the table is known and fits the print.
    """

    bonuses: tuple[Bonus | None, ...]
    points: tuple[int | None, ...]
    unsure: frozenset[Cell]
    misfits: frozenset[Cell]
    values: Mapping[str, int]
    game: str | None
    language: str | None
    evidence: SeenMarks


def read_marks(
    pixels: Pixels,
    layout: Layout,
    faces: Sequence[str],
    profiles: Sequence[Profile] = (),
    profile: Profile | None = None,
    language: str | None = None,
    *,
    earlier: Marks | None = None,
    changed: Collection[Cell] = (),
) -> Marks:
    """The marks of a board whose `faces` are known, cell by cell, with "" for a hole.

    The game is recognised among `profiles`, unless `profile` names it. With `earlier`, the marks of
    the same layout in another frame, only the `changed` cells are looked at again.
    """
    plain = PlainTile(Patches(pixels, layout, [cell for cell, face in enumerate(faces) if face] or [0]))
    if earlier:
        evidence = _look_again(plain, earlier.evidence, changed)
        profile = profile or next((known for known in profiles if known.name == earlier.game), None)
    else:
        evidence = _look(plain, faces)
        profile = profile or recognise_game(evidence.features, profiles)
        if profile:
            values = choose_values(evidence.numbers, profile.look, plain.patches.contrast > 0)
            evidence = _with_values(evidence, values, faces)
    evidence = _read_remaining_values(plain.patches, evidence, faces)
    language = language or recognise_language(evidence.features, faces, profile, profiles)

    look = profile.look if profile else Look()
    bonuses = settle_bonuses(plain, evidence.badges, look, evidence.features.photographed)
    factors = {cell: found.bonus.letter_factor for cell, found in bonuses.items() if found.bonus}
    table = value_table(evidence.features, profile, language) if profile else {}
    points = _settle_values(plain.patches, evidence, profile, faces, factors, table)
    return Marks(
        bonuses=tuple(bonuses[cell].bonus if cell in bonuses else None for cell in range(len(faces))),
        points=tuple(points[cell].value if cell in points else None for cell in range(len(faces))),
        unsure=frozenset(cell for found in (bonuses, points) for cell in found if not found[cell].sure),
        misfits=frozenset(cell for cell, found in points.items() if not found.fits),
        values=table,
        game=profile.name if profile else None,
        language=language,
        evidence=evidence,
    )


def _settle_values(
    patches: Patches,
    evidence: SeenMarks,
    profile: Profile | None,
    faces: Sequence[str],
    factors: Mapping[Cell, int],
    table: Mapping[str, int],
) -> dict[Cell, Points]:
    """Return each tile's printed value. Values that are present but illegible make their tiles uncertain."""
    values = evidence.values
    if values and patches.has_legible_print:
        settle = settle_coarse_points if values.is_coarse else settle_points
        return settle(values.odds, faces, factors, table)
    if values or (profile and has_unresolved_values(evidence.features, profile)):
        return dict.fromkeys(patches.cells, Points(None, sure=False, fits=True))
    return {}


def _look(plain: PlainTile, faces: Sequence[str]) -> SeenMarks:
    patches, layout = plain.patches, plain.patches.layout
    shared_badge = find_shared_badge(plain)
    badge_centres = [shared_badge.centre] if shared_badge and shared_badge.text.is_probable else []
    numbers = find_numbers(patches, faces, badge_centres)
    badges = find_badges(plain, patches.cells, shared_badge, _get_number_centres(numbers), {})
    features = Features(
        theme=measure_theme(plain),
        size=(layout.rows, layout.cols),
        values=Place.NONE,
        printed={},
        badges=tuple(_seen(badge) for badge in badges.values() if badge.closure or badge.text.is_clear),
        photographed=is_photographed(patches),
        is_low_resolution=patches.is_low_resolution,
        script=script_of("".join(faces)),
        numbers=tuple(each.place for each in numbers if each.is_legible),
    )
    values = choose_values(numbers, Look(), patches.contrast > 0)
    return _with_values(SeenMarks(numbers, None, badges, features), values, faces)


def _with_values(evidence: SeenMarks, values: Numbers | None, faces: Sequence[str]) -> SeenMarks:
    printed = {
        faces[cell].lower(): int(chances.argmax())
        for cell, chances in (values.odds.items() if values else ())
        if chances.max() > LEGIBLE and not _may_multiply(evidence.badges.get(cell))
    }
    features = replace(evidence.features, values=values.place if values else Place.NONE, printed=printed)
    return replace(evidence, values=values, features=features)


def _read_remaining_values(patches: Patches, evidence: SeenMarks, faces: Sequence[str]) -> SeenMarks:
    if not (values := evidence.values):
        return evidence
    unread = [cell for cell in patches.cells if cell not in values.odds]
    odds = {**values.odds, **value_odds(patches, values.spot, unread)}
    return _with_values(evidence, replace(values, odds=odds), faces)


def _look_again(plain: PlainTile, earlier: SeenMarks, changed: Collection[Cell]) -> SeenMarks:
    kept = set(plain.patches.cells).difference(changed)
    fresh = [cell for cell in plain.patches.cells if cell not in kept]
    badges = {cell: badge for cell, badge in earlier.badges.items() if cell in kept}
    if values := earlier.values:
        values = replace(values, odds={cell: odds for cell, odds in values.odds.items() if cell in kept})
    badges = find_badges(plain, fresh, find_shared_badge(plain), _get_number_centres(earlier.numbers), badges)
    return replace(earlier, values=values, badges=badges)


def _get_number_centres(numbers: Sequence[Numbers]) -> list[Offset]:
    return [each.spot.centre for each in numbers if each.is_legible]


def _may_multiply(badge: Badge | None) -> bool:
    """Whether the value beside this badge may have a letter bonus in it."""
    if badge and badge.text.is_clear:
        return badge.text.bonus.letter_factor > 1
    return badge is not None and badge.is_outlined


def _seen(badge: Badge) -> SeenBadge:
    place, colour, text = place_of(badge.centre), to_hex(badge.colour), badge.text
    if text.is_clear:
        return SeenBadge(place, colour, badge.solid, text.bonus, text.spelling)
    return SeenBadge(place, colour, badge.solid, None, "")
