"""Fits a profile's `[look]` to one picture of a board, and to what the user says of it."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field

from msgspec import structs

from bot.board.grid import Cell
from bot.board.tile import Bonus
from bot.errors import UsageError
from bot.games.look import Look, Place
from bot.pixels import Pixels
from bot.vision.attributes.colour_markers import own_colour
from bot.vision.attributes.colours import SAME_COLOUR, colour_gap, hue_gap
from bot.vision.attributes.patches import Patches
from bot.vision.attributes.plain import PlainTile
from bot.vision.attributes.reader import read_marks
from bot.vision.attributes.themes import same_theme
from bot.vision.cells.templates import learn_glyphs
from bot.vision.reading import Layout
from bot.vision.recognise import Features, badge_style

_NAMED_HUE = 35  # Degrees. A person's "green" is a range.
_MOST_THEMES = 12


@dataclass(frozen=True, slots=True)
class StatedBoard:
    """A board's `faces`, cell by cell, and what the user has stated about it.

    Only the faces of the `stated` cells are learned, and the board's place is kept only if it is `fixed`.
    A bonus is named by a tile that has it, or by a rough colour, as `#rrggbb`.
    """

    layout: Layout
    faces: Sequence[str]
    stated: Collection[Cell] = ()
    fixed: bool = False
    bonus_tiles: Mapping[Cell, Bonus] = field(default_factory=dict)
    bonus_colours: Mapping[str, Bonus] = field(default_factory=dict)


def fit_look(pixels: Pixels, stated_board: StatedBoard, known: Look) -> Look:
    """What is `known` of a game's look, with this picture added."""
    layout = stated_board.layout
    size = layout.rows, layout.cols
    look = _with_features(known, read_marks(pixels, layout, stated_board.faces).evidence.features)
    box = _box_shares(layout, pixels) if stated_board.fixed else known.box if known.size == size else None
    true = [face if cell in stated_board.stated else "" for cell, face in enumerate(stated_board.faces)]
    glyphs = learn_glyphs(pixels, layout, true, known.glyphs) if any(true) else None
    return structs.replace(
        look,
        size=size,
        box=box,
        glyphs=glyphs or known.glyphs,
        bonus_colours=_with_colours(known.bonus_colours, _stated_colours(pixels, stated_board)),
    )


def _with_features(known: Look, seen: Features) -> Look:
    legible = [badge for badge in seen.badges if badge.bonus]
    style = badge_style(legible)
    themes = [theme for theme in known.themes if not same_theme(seen.theme, theme)]
    return structs.replace(
        known,
        themes=(*themes[1 - _MOST_THEMES :], seen.theme),
        sizes=known.sizes and _including(known.sizes, [seen.size]),
        values=_including(known.values, [seen.values]),
        badges=_including(
            [at for at in known.badges if not legible or at is not Place.NONE], [b.place for b in legible]
        ),
        badge_text=(style if known.badge_text == style or not known.badges else "any")
        if legible
        else known.badge_text,
        badge_colours=_with_colours(
            known.badge_colours,
            {badge.colour: badge.bonus for badge in legible if badge.bonus and badge.solid},
        ),
    )


def _including[Item](old: Sequence[Item], new: Sequence[Item]) -> tuple[Item, ...]:
    return tuple(dict.fromkeys([*old, *new]))


def _with_colours(old: Mapping[str, Bonus], new: Mapping[str, Bonus]) -> dict[str, Bonus]:
    """A new meaning takes the place of any for the same colour, so that a mistake can be put right."""
    meanings = dict(old)
    for colour, bonus in new.items():
        meanings = {
            other: meant for other, meant in meanings.items() if colour_gap(colour, other) > SAME_COLOUR
        }
        meanings[colour] = bonus
    return meanings


def _box_shares(layout: Layout, pixels: Pixels) -> tuple[float, float, float, float]:
    height, width = pixels.shape[:2]
    left, top, right, bottom = (
        round(min(1, max(0, edge / side)), 5)
        for edge, side in zip(layout.box, (width, height) * 2, strict=True)
    )
    return left, top, right, bottom


def _stated_colours(pixels: Pixels, stated_board: StatedBoard) -> dict[str, Bonus]:
    """The colours on this board that the user has given a meaning."""
    if not (stated_board.bonus_tiles or stated_board.bonus_colours):
        return {}
    plain = PlainTile(
        Patches(pixels, stated_board.layout, [cell for cell, face in enumerate(stated_board.faces) if face])
    )
    shown = {cell: colour for cell in plain.patches.cells if (colour := own_colour(plain, cell))}
    stated = [
        (_nearest(rough, list(shown.values()), bonus), bonus)
        for rough, bonus in stated_board.bonus_colours.items()
    ]
    for cell, bonus in stated_board.bonus_tiles.items():
        if cell not in shown:
            row, col = divmod(cell, stated_board.layout.cols)
            raise UsageError(
                f"Tile {row},{col} has no colour of its own that could mean {bonus}. "
                "Name a tile with a badge, a border or a tint; rows and columns count from 0."
            )
        stated.append((shown[cell], bonus))
    for colour, bonus in stated:
        for other, meant in stated:
            if meant is not bonus and colour_gap(colour, other) <= SAME_COLOUR:
                raise UsageError(f"The colour {colour} can't mean both {bonus} and {meant}. Leave one out.")
    return dict(stated)


def _nearest(rough: str, shown: Sequence[str], bonus: Bonus) -> str:
    """The colour on the board that the user means. Nobody can name one exactly."""
    exact = [colour for colour in shown if colour_gap(rough, colour) <= 2 * SAME_COLOUR]
    if exact:
        return min(exact, key=lambda colour: colour_gap(rough, colour))
    nearest = min(shown, key=lambda colour: hue_gap(rough, colour), default=None)
    if nearest is None or hue_gap(rough, nearest) > _NAMED_HUE:
        raise UsageError(
            f"No tile shows the colour given for {bonus}. Point at a tile instead, as in --bonus 0,2={bonus}."
        )
    return nearest
