"""How much each number on a screen looks like the player's score, a count of words, or the round's clock.

Merits are on one scale: a number below 0 is not believed until it has been seen to move the right way.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import log2

from bot.pixels import Pixels
from bot.vision.hud.figures import Figure, read_figures
from bot.vision.screen_text import Rect, ink_in, ink_of, screen_box
from bot.vision.text import Line
from bot.vision.wording import Meaning, meaning_of, plain

NEVER = float("-inf")
UNLIKELY = -2.0
LABELLED = 3.0
_LABEL_MERIT = {Meaning.SCORE: LABELLED + 2, Meaning.POINTS: LABELLED + 0.5}

# As shares of the screen's shorter side.
_USUAL_DIGIT = 0.0195
_STATUS_BAR, _STATUS_DIGIT = 0.116, 0.04  # The deepest status bar, and its largest digits.

LIKELY = 0.75  # The least certainty of a number that is worth following.
_ROUNDEST_DIGIT = 0.92  # Width over height. A rounder 0 is an icon.
_LONGEST_ROUND_S = 600
_LONGEST_CAPTION = 22  # Letters.
_CAPTION_GAP, _KNOWN_CAPTION_GAP = 1.3, 2.2  # In heights. A label that means something may stand further off.


@dataclass(frozen=True, slots=True)
class RatedNumber:
    """A number in its line, and its merits by looks alone. The box of its `figure` is round its ink."""

    figure: Figure
    line: Line
    as_score: float = NEVER
    as_words: float = NEVER
    as_clock: float = NEVER


def classify_numbers(pixels: Pixels, lines: Sequence[Line]) -> list[RatedNumber]:
    screen = screen_box(pixels)
    side = min(screen.width, screen.height)
    numbered = [(line, read_figures(pixels, line)) for line in lines]
    captions = [
        line for line, figures in numbered if not figures and 1 < len(plain(line.text)) <= _LONGEST_CAPTION
    ]
    found = [
        RatedNumber(_with_caption(_tightened(pixels, figure), captions), line)
        for line, figures in numbered
        if len(line.text) > 1 or ink_of(line).width < _ROUNDEST_DIGIT * ink_of(line).height
        for figure in figures
        if figure.certainty >= LIKELY
    ]
    status_bar = _status_bar([each.figure for each in found], screen.top, side)
    found = [_rate(each, each.figure in status_bar, screen.top, side) for each in found]
    if any(each.as_clock > 0 for each in found):
        return found
    # With no clock in sight, a bare number may be the seconds left, or, low on the screen, part of an icon.
    return [
        replace(each, as_score=min(each.as_score, -1))
        if each.as_clock > NEVER
        or (not each.figure.meaning and each.figure.box.top - screen.top > 1.1 * side)
        else each
        for each in found
    ]


def _rate(unrated: RatedNumber, in_status_bar: bool, top_px: float, side_px: float) -> RatedNumber:
    figure = unrated.figure
    meaning, size = figure.meaning, log2(figure.box.height / side_px / _USUAL_DIGIT)
    fits_a_round, is_zero = figure.value <= _LONGEST_ROUND_S, figure.value == 0
    if meaning is Meaning.TIME and not in_status_bar and (fits_a_round or not figure.is_clock):
        return replace(unrated, as_clock=LABELLED + 4 if figure.is_clock or figure.value >= 10 else UNLIKELY)
    if figure.is_clock:
        # Of two clocks near the top, the upper one tells the time of day.
        merit = 2 + size + 6 * min((figure.box.top - top_px) / side_px, 0.3)
        return replace(unrated, as_clock=merit if fits_a_round and not in_status_bar else UNLIKELY)
    if meaning is Meaning.WORDS_LEFT:
        return replace(unrated, as_words=-1)  # It may as well be how many there are in all.
    if meaning is Meaning.WORDS:
        # "52 words" may be how many there are. "Words 52" and "3 of 52 words" are how many were found.
        counts = is_zero or figure.total is not None or meaning_of(figure.before) is Meaning.WORDS
        counts |= not figure.is_label_after
        return replace(unrated, as_words=LABELLED + size + is_zero + bool(figure.total) if counts else -1)
    if meaning:
        return replace(unrated, as_score=_LABEL_MERIT.get(meaning, NEVER) + size + is_zero)
    may_be_seconds = not is_zero and fits_a_round and not in_status_bar and figure.total is None
    as_clock = UNLIKELY + max(size, 0) / 10 if may_be_seconds else NEVER
    lone_digit = 0 < figure.value < 10  # As often a piece of an icon as a number.
    if in_status_bar or lone_digit or len(figure.label) > 2:
        return replace(unrated, as_score=UNLIKELY + (1 if is_zero else -1), as_clock=as_clock)
    # Rounds begin at 0, so a bare number that doesn't must be large to be believed.
    return replace(unrated, as_score=size + (1.0 if is_zero else -0.6), as_clock=as_clock)


def _status_bar(figures: Sequence[Figure], top_px: float, side_px: float) -> list[Figure]:
    """The time of day and the battery: small numbers at the very top, with a clock and no score."""
    row = [
        figure
        for figure in figures
        if figure.box.middle[1] - top_px < _STATUS_BAR * side_px
        and figure.box.height < _STATUS_DIGIT * side_px
    ]
    if not (clocks := [figure.box for figure in row if figure.is_clock]):
        return []
    time = min(clocks, key=lambda box: box.top)
    row = [figure for figure in row if figure.box.top < time.bottom]
    return [] if any(figure.meaning in _LABEL_MERIT for figure in row) else row


def _tightened(pixels: Pixels, figure: Figure) -> Figure:
    label_box = figure.label_box and ink_in(pixels, figure.label_box)
    return replace(figure, box=ink_in(pixels, figure.box), label_box=label_box)


def _with_caption(figure: Figure, captions: Sequence[Line]) -> Figure:
    """A number with no words in its line is labelled by the line above, below or beside it."""
    if figure.label:
        return figure
    box = figure.box
    nearby: list[tuple[float, str, Rect]] = []
    for caption in captions:
        other, label = ink_of(caption), plain(caption.text)
        across, down = (gap / max(box.height, other.height) for gap in box.gaps(other))
        down *= 1.3 if other.top > box.bottom else 1
        if across < 0.5 and -0.1 < down < (_KNOWN_CAPTION_GAP if meaning_of(label) else _CAPTION_GAP):
            nearby.append((down, label, other))
        elif (
            down < -0.4
            and 0 < across < 3
            and (other.left < box.left or (across < 2 and caption.text.islower()))
        ):
            # Set apart by a wide space, as in a fixed-width font.
            nearby.append((across - 3 if meaning_of(label) else _CAPTION_GAP, label, other))
    if not nearby:
        return figure
    _, label, label_box = min(nearby)
    return replace(figure, label=label, label_box=label_box, is_label_after=label_box.left > box.right)
