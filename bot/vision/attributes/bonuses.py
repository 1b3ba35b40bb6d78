"""Decides which tiles have which bonus: by a badge's text, and where that is blurred, by its colour."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

import numpy as np

from bot.board.grid import Cell
from bot.board.tile import Bonus
from bot.games.look import Look
from bot.pixels import Pixels
from bot.vision.attributes.appearance import place_of
from bot.vision.attributes.badges import Badge
from bot.vision.attributes.colour_markers import find_colour_bonuses
from bot.vision.attributes.colours import (
    SAME_COLOUR,
    colour_gap,
    from_hex,
    grey,
    hue_gap,
    to_hex,
)
from bot.vision.attributes.patches import DETAIL_PITCH_PX, Patches
from bot.vision.attributes.plain import PlainTile
from bot.vision.attributes.rim import is_near
from bot.vision.template import template_fits

_SAME_HUE = 28  # Degrees. Cameras and overlays move a colour far from the one in a profile.
_ALIKE = 0.7  # The correlation of two badges with one text.
# From here, text can confirm a colour, or give an uncertain bonus. Blur moves most of the probability to
# strings that no badge spells, and seldom changes which bonus is the likeliest.
_MIN_LEGIBILITY = 0.01
_SHARP_PITCH_PX = 100  # From here, any print on a badge can be seen to be print.
_GAINS = (1, 0.8, 0.6, 0.4)  # The shares of their contrast that colours may have kept.
_CASTS_TRIED = 8
# The letter bonus with the same factor as each word bonus.
_LETTER_BONUSES = {Bonus.DW: Bonus.DL, Bonus.TW: Bonus.TL, Bonus.QW: Bonus.QL}


class BonusReading(NamedTuple):
    """`bonus` is None for a badge whose meaning can't be told."""

    bonus: Bonus | None
    sure: bool


def settle_bonuses(
    plain: PlainTile, badges: Mapping[Cell, Badge], look: Look, photographed: bool
) -> dict[Cell, BonusReading]:
    """A reading for each tile that has a bonus or an unexplained badge."""
    patches = plain.patches
    clear = {cell: badge for cell, badge in badges.items() if badge.text.is_clear}
    by_text = _interpret_texts(badges, look)
    readings = {cell: by_text[cell] for cell in clear}
    is_sharp = min(patches.layout.pitch) > _SHARP_PITCH_PX and not photographed
    in_cast = {} if is_sharp else _under_cast(badges, look)
    for cell, badge in _unread(badges, look, is_sharp).items():
        text, colour, face = badge.text, to_hex(badge.colour), patches[cell].face
        text_bonus = by_text[cell].bonus
        twins = {
            to_hex(other.colour): twin_bonus
            for twin, other in clear.items()
            if (twin_bonus := by_text[twin].bonus)
            and by_text[twin].sure
            and not _differ(badge.colour, other.colour)
            and _likeness(patches, (cell, badge), (twin, other)) > _ALIKE
        }
        exact = nearest_bonus(colour, twins, SAME_COLOUR) or nearest_bonus(
            colour, look.badge_colours, SAME_COLOUR
        )
        # Selecting a tile may give its badge the same colour.
        is_selected = _differ(face, patches.face)
        has_own_colour = badge.solid and (not is_selected or _differ(badge.colour, face))
        by_colour = (exact or in_cast.get(cell)) if has_own_colour else None
        if by_colour and (not text.is_probable or text_bonus is by_colour):
            is_seconded = text_bonus is by_colour and text.legibility > _MIN_LEGIBILITY
            readings[cell] = BonusReading(by_colour, is_seconded or (bool(exact) and not is_selected))
        else:
            has_estimate = text.legibility > _MIN_LEGIBILITY
            readings[cell] = BonusReading(text_bonus if has_estimate else None, sure=False)
    for cell, bonus in find_colour_bonuses(plain, look).items():
        is_spelt_out = cell in clear and not clear[cell].text.is_bare_multiplier
        if not is_spelt_out:
            readings[cell] = BonusReading(bonus, sure=True)
    return readings


def _interpret_texts(badges: Mapping[Cell, Badge], look: Look) -> dict[Cell, BonusReading]:
    """Return the meaning of each badge's most probable text. Only a bare multiplier, such as ×2, has two.

    Where the other badges spell word bonuses only, the bare ones are the game's letter bonuses. Otherwise
    they are assumed to apply to the word, which only the game's profile can confirm.
    """
    spelt_bonuses = [
        badge.text.bonus
        for badge in badges.values()
        if badge.text.is_clear and not badge.text.is_bare_multiplier
    ]
    applies_to_letter = bool(spelt_bonuses) and all(bonus in _LETTER_BONUSES for bonus in spelt_bonuses)
    readings = {}
    for cell, badge in badges.items():
        if not badge.text.is_bare_multiplier:
            readings[cell] = BonusReading(badge.text.bonus, sure=True)
        elif applies_to_letter:
            readings[cell] = BonusReading(_LETTER_BONUSES[badge.text.bonus], sure=True)
        else:
            readings[cell] = BonusReading(badge.text.bonus, sure=bool(look.badges))
    return readings


def _unread(badges: Mapping[Cell, Badge], look: Look, is_sharp: bool) -> dict[Cell, Badge]:
    """The badges whose text isn't clear, without the ornaments and the trails of a swipe."""

    def is_evident(badge: Badge) -> bool:
        """In a sharp picture of an unknown game, an outline with no print in it is an ornament."""
        is_expected = (
            place_of(badge.centre) in look.badges if look.badges else badge.text.is_print or not is_sharp
        )
        return (badge.is_outlined and is_expected) or badge.text.is_probable

    places = [badge.centre for badge in badges.values() if is_evident(badge)]
    return {
        cell: badge
        for cell, badge in badges.items()
        if not badge.text.is_clear
        and is_near(badge.centre, places)
        and (badge.closure or badge.text.is_print or (badge.solid and is_sharp))
    }


def _under_cast(badges: Mapping[Cell, Badge], look: Look) -> dict[Cell, Bonus]:
    """What the badges' colours mean, given that a camera or a veil has changed them all alike."""
    badges = {
        cell: each for cell, each in badges.items() if each.closure and place_of(each.centre) in look.badges
    }
    if not (badges and look.badge_colours):
        return {}
    bonuses = list(look.badge_colours.values())
    seen = np.array([badge.colour for badge in badges.values()], float)
    listed = np.array([from_hex(colour) for colour in look.badge_colours], float)
    fits = []
    for gain in _GAINS:
        shifts = seen[:, None] / gain - listed
        for shift in (np.zeros(3), *shifts[:_CASTS_TRIED].reshape(-1, 3)):
            gaps = np.linalg.norm(shifts - shift, axis=2)
            fits.append((gaps.min(axis=1).sum() + np.linalg.norm(shift), gaps.argmin(axis=1).tolist()))
    return {cell: bonuses[number] for cell, number in zip(badges, min(fits)[1], strict=True)}


def listed_bonus(colour: str, look: Look) -> Bonus | None:
    """What a badge of this colour means in a game."""
    meanings = look.badge_colours
    return nearest_bonus(colour, meanings, SAME_COLOUR) or nearest_bonus(colour, meanings, _SAME_HUE, hue_gap)


def nearest_bonus(
    colour: str,
    meanings: Mapping[str, Bonus],
    within: float,
    gap_of: Callable[[str, str], float] = colour_gap,
) -> Bonus | None:
    """What the colour means, unless it is far from all those listed, or as near to two meanings."""
    ranked = sorted((gap_of(colour, listed), bonus) for listed, bonus in meanings.items())
    if not ranked or ranked[0][0] > within:
        return None
    gap, bonus = ranked[0]
    return None if any(other is not bonus and far < 1.3 * gap + 2 for far, other in ranked) else bonus


def _differ(one: Pixels, other: Pixels) -> bool:
    return colour_gap(to_hex(one), to_hex(other)) > 2 * SAME_COLOUR


def _likeness(patches: Patches, *badges: tuple[Cell, Badge]) -> float:
    """How well the print on two badges matches. An ornament may share a badge's colour, but not that."""
    part, whole = (
        grey(patches.cut(cell, badge.centre, size, DETAIL_PITCH_PX))
        for (cell, badge), size in zip(badges, ((0.2, 0.14), (0.34, 0.26)), strict=True)
    )
    return float(template_fits(whole, part).max())
