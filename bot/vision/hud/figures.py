"""Picks the numbers out of a line of text, each with the words that label it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise
from statistics import median

from bot.pixels import Pixels
from bot.vision.screen_text import Rect, read_box
from bot.vision.text import Line
from bot.vision.wording import Meaning, meaning_of, plain

_DIGITS = r"\d+(?:[.,:']\d+| \d{3}(?!\d))*"
_NUMBER = re.compile(
    rf"(?P<value>\d+ ?m(?:in)? ?\d\d?(?= ?s)|{_DIGITS})"
    rf"(?: ?(?:/|of|out ?of|von|sur|de|van|av|di|su|af) ?(?P<total>{_DIGITS}))?",
    re.IGNORECASE | re.ASCII,
)
_CLOCK = re.compile(r"(\d{1,2})(?::(?=\d\d)| ?m\D*)([0-5]?\d)(?:[.,]\d\d?)?", re.IGNORECASE)
_COUNT = re.compile(r"(\d{1,3}(?:[.,' ]\d{3})+|\d{1,8})(?:[.,]\d)?")
# Points that pop up, a multiplier, a percentage, thousands, or a number that is part of a word.
_NOT_A_COUNT_BEFORE = re.compile(r"(?:[+×#/] ?|\b[A-Za-z]|[①-⑳])$")
_NOT_A_COUNT_AFTER = re.compile(r" ?[%×+]|-[a-z]|(?!s)[a-z]\b", re.IGNORECASE)
_CLAUSE_END = re.compile(r"[.,;!|·•\t]| [-–—] |[()](?=.*\w)")
_LONE_O = re.compile(r"(?<!\w)O+(?![^\W\d])|(?<![^\s:(])[o〇○Øθ日](?=$|[/)])")
_WIDE_GAP = 3.2  # Times the usual step from one character to the next.
_LABEL_LETTERS = 28  # Of a sentence, only this much on either side of a number is its label.
_WORTH_A_SECOND_LOOK, BEYOND_DOUBT = 0.5, 0.97
_RING_ODDS = 0.3


@dataclass(frozen=True, slots=True)
class Figure:
    """A number on screen: seconds if `is_clock`. Of `12/340`, the `value` and the `box` are the 12's.

    `certainty` is that of its weakest digit. `before` is the text that leads up to it, whether or not
    that is its `label`. Both are `plain`.
    """

    value: int
    is_clock: bool
    box: Rect
    digits: int
    certainty: float
    total: int | None
    label: str
    label_box: Rect | None
    is_label_after: bool
    before: str

    @property
    def meaning(self) -> Meaning | None:
        return meaning_of(self.label, has_total=self.total is not None)

    @property
    def context(self) -> str:
        return self.before + self.label if self.is_label_after else self.label


def read_figures(pixels: Pixels, line: Line) -> list[Figure]:
    """A line with a number in doubt is read again in a slightly larger box, and the two readings averaged."""
    figures, box = find_figures(line), Rect(*line.box)
    if not any(_WORTH_A_SECOND_LOOK < each.certainty < BEYOND_DOUBT for each in figures):
        return figures
    again = find_figures(read_box(pixels, box.grown(box.height / 6, box.height / 18)))

    def averaged(figure: Figure) -> Figure:
        same = (
            each.certainty for each in again if each.value == figure.value and each.box.overlaps(figure.box)
        )
        return replace(figure, certainty=(figure.certainty + max(same, default=0)) / 2)

    return [averaged(each) if each.certainty < BEYOND_DOUBT else each for each in figures]


def find_figures(line: Line) -> list[Figure]:
    line = _spaced(line)
    numbers = list(_NUMBER.finditer(line.text))
    return [figure for clause in _clauses(line.text, numbers) for figure in _in_clause(line, *clause)]


def _spaced(line: Line) -> Line:
    """With a tab wherever two digits stand far apart, and 0 for an O that is in no word."""
    text = _LONE_O.sub(lambda match: "0" * len(match[0]), line.text)
    # The recogniser shares a ring's odds among its many kinds of ring.
    is_ring = [now == "0" and (was != "0" or text == "0") for now, was in zip(text, line.text, strict=True)]
    odds = [
        1.0 if ring and each > _RING_ODDS else each for ring, each in zip(is_ring, line.odds, strict=True)
    ]
    marks = list(zip(text, line.places, odds, strict=True))
    inked = [index for index, character in enumerate(text) if character != " "]
    gaps = {pair: line.places[pair[1]] - line.places[pair[0]] for pair in pairwise(inked)}
    widest = min(Rect(*line.box).height, _WIDE_GAP * median(gaps.values() or [0]))
    for (last, index), gap in reversed(gaps.items()):
        if gap > widest and (text[last] + text[index]).isdigit():
            marks[last + 1 : index] = [("\t", line.places[last], 1.0)]
    characters, places, sure = zip(*marks, strict=True) if marks else ((), (), ())
    return Line(line.box, "".join(characters), line.confidence, places, sure)


def _clauses(text: str, numbers: list[re.Match[str]]) -> Iterator[tuple[int, int, list[re.Match[str]]]]:
    """Where each clause starts and stops, with its numbers. A bracket round a lone number starts none."""
    for number in numbers:
        start, stop = number.span()
        text = text[:start] + "0" * (stop - start) + text[stop:]
    text = re.sub(r"\(( ?0+ ?)\)", r":\1,", text)
    ends = [0, *(match.end() for match in _CLAUSE_END.finditer(text)), len(text)]
    for start, stop in pairwise(ends):
        yield start, stop, [number for number in numbers if start <= number.start() < stop]


def _in_clause(line: Line, start: int, stop: int, numbers: list[re.Match[str]]) -> Iterator[Figure]:
    edges = [start, *(edge for number in numbers for edge in number.span()), stop]
    texts = [line.text[begin:end] for begin, end in zip(edges[::2], edges[1::2], strict=True)]
    # "Score 12  Words 3", as against "12 points  3 words" and "You have 12 points".
    labels_lead = len(plain(texts[0])) > 1 and not meaning_of(plain(texts[-1][:_LABEL_LETTERS]))
    for number, (before, after) in zip(numbers, pairwise(texts), strict=True):
        before, after, (begin, end) = before[-_LABEL_LETTERS:], after[:_LABEL_LETTERS], number.span()
        clock, count = _CLOCK.fullmatch(number["value"]), _count(number["value"])
        value = 60 * int(clock[1]) + int(clock[2]) if clock else count
        if value is None or (
            not clock and (_NOT_A_COUNT_BEFORE.search(before) or _NOT_A_COUNT_AFTER.match(after))
        ):
            continue
        is_led = labels_lead or (len(plain(before)) > 1 and before.rstrip()[-1] in ":=(")
        is_after = bool(plain(after)) and not is_led and not after.rstrip().endswith(":")
        label = plain(after if is_after else before)
        label_span = (end, end + len(after)) if is_after else (begin - len(before), begin)
        odds = [line.odds[at] for at in range(*number.span("value")) if line.text[at].isdigit()]
        yield Figure(
            value,
            bool(clock),
            _box(line, *number.span("value")),
            len(odds),
            min(odds),
            _count(number["total"] or ""),
            label if len(label) > 1 or meaning_of(label) else "",
            _box(line, *label_span) if len(label) > 2 else None,
            is_after,
            plain(before),
        )


def _count(text: str) -> int | None:
    """Without the marks between thousands, and without tenths."""
    count = _COUNT.fullmatch(text)
    return int(re.sub(r"\D", "", count[1])) if count else None


def _box(line: Line, start: int, stop: int) -> Rect:
    box = Rect(*line.box)
    places = [line.places[at] for at in range(start, stop) if line.text[at].isalnum()]
    return box._replace(left=places[0] - box.height / 5, right=places[-1] + box.height / 5)
