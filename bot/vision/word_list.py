"""Picks the list of words out of the text round a board, on a screen or on paper.

The list is the words that the board holds, and those that stand with them in the same print. Each is
spelt as the list spells it, so that one that the board lacks can be reported.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import chain, groupby

import cv2
import numpy as np
from numpy.typing import NDArray

from bot.games.puzzles.finder import Finder
from bot.games.rules import Rules
from bot.pixels import Pixels
from bot.planning.steps import folded
from bot.planning.word_search import PictureText
from bot.vision.greek_text import GREEK, decode_greek_word, pool_into_greek
from bot.vision.page_view import is_printed, rectify_page
from bot.vision.phrase_grouping import (
    MIN_SIGNIFICANT_LENGTH,
    Phrase,
    add_neighbours,
    compute_distance,
    is_significant,
    select_held_entries,
    sort_by_column,
)
from bot.vision.reading import Reading
from bot.vision.tesseract import TESSERACT_DATA, Tesseract
from bot.vision.text import Line, find_boxes, read_boxes, read_lines
from bot.words.languages import fold

_SEARCHED_PITCH_PX = 30  # Print a quarter as high as a cell is still found.
_SEARCHED_AREA = 600_000, 1_200_000
_WORD = r"[^\W\d_]+(?:['’.-][^\W\d_]+)*"
_PASSAGE = rf"{_WORD}(?: +{_WORD})*"
_LONGEST_PHRASE = 4
_WIDEST_SPACE = 0.9  # In heights of a line's box.
_GREEK_MARGIN = 0.5  # In line heights: room for a first or last letter that the recogniser skipped.
_LEGIBLE = 0.9
_FADED, _STROKE = 0.62, 0.38  # Shares of the ink's strength.

Holds = Callable[[str], bool]


def read_listed_words(
    pixels: Pixels, reading: Reading, rules: Rules, notify: Callable[[str], None] = lambda _: None
) -> list[str]:
    """The words still to find, in the list's order; none if the picture shows no list."""
    return Surroundings(pixels, reading, rules.language, notify).listed_words(rules)


def page_of(reading: Reading, notify: Callable[[str], None] = lambda _: None) -> PictureText | None:
    """The picture that a reading came from. Its text is read once, when it is first needed."""
    if (pixels := reading.picture) is None:
        return None
    surroundings = cache(lambda language: Surroundings(pixels, reading, language, notify))
    return PictureText(
        is_printed(pixels, reading.layout), lambda rules: surroundings(rules.language).listed_words(rules)
    )


class Surroundings:
    """The text round a board. The picture's other boards may have lists of their own."""

    def __init__(
        self, pixels: Pixels, reading: Reading, language: str, notify: Callable[[str], None]
    ) -> None:
        self._reading = reading
        view, pitch_px = rectify_page(*reading.upright(pixels))
        area = view.shape[0] * view.shape[1] * (_SEARCHED_PITCH_PX / pitch_px) ** 2
        searched = int(np.clip(area, *_SEARCHED_AREA))
        self._is_approximate_greek = False
        if language in TESSERACT_DATA:
            self._lines = Tesseract(notify).read_lines(view, find_boxes(view, searched), language)
        else:
            self._lines = read_lines(view, searched)
        if language == GREEK and not self._lines:
            self._lines = read_lines(view, searched, pool_into_greek)
            self._is_approximate_greek = True
        self._view, self._grey = view, np.asarray(cv2.cvtColor(view, cv2.COLOR_BGR2GRAY), np.uint8)

    def listed_words(self, rules: Rules) -> list[str]:
        """A word that is struck through has been found. So has a faded one, where a word's tiles vanish."""
        entries = self._entries(self._reading, rules)
        theirs = [entry for other in self._reading.others for entry in self._entries(other, rules)]
        if rivals := list(filter(is_significant, theirs)):
            own = list(filter(is_significant, entries))
            entries = [
                entry for entry in entries if compute_distance(entry, own) <= compute_distance(entry, rivals)
            ]
        held = select_held_entries(entries, rules.adjacency)
        if not held:
            return []
        faintest = _FADED * max(map(_contrast, held)) if rules.profile.gravity else 0
        listed = [self._looked_at_again(entry, rules) for entry in add_neighbours(held, entries)]
        listed = sort_by_column([entry for entry in listed if entry.is_held or entry.is_legible])
        found = {entry.text for entry in listed if entry.is_struck or _contrast(entry) < faintest}
        return list(dict.fromkeys(entry.text for entry in listed if entry.text not in found))

    def _entries(self, reading: Reading, rules: Rules) -> list[Phrase]:
        holds, shortest = _holder(reading, rules), rules.min_length(reading.board)
        entries = []
        for line in self._lines:
            passages = [list(self._phrases(words, holds, rules.language)) for words in _passages(line)]
            # Two words may be a phrase that the board lacks. A number or a bullet before them is no word.
            is_sentence = len(re.sub(r"^[\W\d]+", "", line.text).split()) > 2
            is_sentence = is_sentence and not _mostly_held(list(chain(*passages)))
            for passage in passages:
                is_mixed = len(passage) > 1 and (is_sentence or not _mostly_held(passage))
                entries += [replace(e, is_prose=is_mixed or (is_sentence and not e.is_held)) for e in passage]
        return [entry for entry in entries if len(entry.text) >= shortest]

    def _phrases(self, words: Sequence[Line], holds: Holds, language: str) -> Iterator[Phrase]:
        """ICE CREAM is one entry if the board holds it run together. So is a run of words that it lacks."""
        texts = [_spelt(word, language) for word in words]
        spans, start = [], 0
        while start < len(words):
            ends = range(min(start + _LONGEST_PHRASE, len(words)), start, -1)
            end = next((end for end in ends if holds("".join(texts[start:end]))), None)
            spans.append((start, end or start + 1, end is not None))
            start = spans[-1][1]
        for is_held, run in groupby(spans, key=lambda span: span[2]):
            parts = [span[:2] for span in run]
            for start, end in parts if is_held else [(parts[0][0], parts[-1][1])]:
                phrase = self._entry("".join(texts[start:end]), words[start:end], is_held)
                yield self._decode_against_board(phrase, holds) if self._is_approximate_greek else phrase

    def _decode_against_board(self, phrase: Phrase, holds: Holds) -> Phrase:
        """Return the Greek `phrase` as a word that the board holds, if its image can be read as one."""
        left, top, right, bottom = phrase.box
        margin = _GREEK_MARGIN * phrase.height
        crop = self._view[
            max(0, int(top)) : int(bottom) + 1, max(0, int(left - margin)) : int(right + margin) + 1
        ]
        text = decode_greek_word(crop, cache(holds))
        if len(text) >= max(len(phrase.text) - 1, MIN_SIGNIFICANT_LENGTH - 1):
            return replace(phrase, text=text, is_held=True)
        return phrase

    def _entry(self, text: str, words: Sequence[Line], is_held: bool) -> Phrase:
        box = (*words[0].box[:2], *words[-1].box[2:])
        left, top, right, bottom = map(round, box)
        patch = self._grey[top : bottom + 1, max(0, left) : right + 1].astype(np.float32)
        dark, paper, light = np.percentile(patch, (3, 50, 97)).tolist()
        ink = dark if paper - dark > light - paper else light
        start, end = round(words[0].places[0]), round(words[-1].places[-1])
        inked = (self._grey[top : bottom + 1, max(0, start) : max(0, end) + 1] - paper) / (ink - paper or 1)
        is_legible = min(word.confidence for word in words) >= _LEGIBLE and len(set(text)) > 1
        return Phrase(text, box, ink, paper, is_held, _is_struck(inked), is_legible)

    def _looked_at_again(self, entry: Phrase, rules: Rules) -> Phrase:
        """A speck or a tight box may have spoilt a word. A second reading counts if the board holds it."""
        if entry.is_held:
            return entry
        holds, (left, top, right, bottom) = _holder(self._reading, rules), np.array(entry.box).clip(0)
        for margin in (0, 0.4 * entry.height):
            crop = self._view[
                int(top) : int(bottom) + 1, int(max(0, left - margin)) : int(right + margin) + 1
            ]
            for each in (crop, np.asarray(cv2.medianBlur(crop, 3), np.uint8)):
                (line,) = read_boxes(each, [(0, 0, crop.shape[1], len(crop))])
                # A German grid that spells Ä as AE shows no sign of its language.
                for text in (_spelt(line, rules.language), _spelt(line, "de")):
                    if len(text) >= max(len(entry.text) - 1, MIN_SIGNIFICANT_LENGTH - 1) and holds(text):
                        return replace(entry, text=text, is_held=True)
        return entry


def _spelt(line: Line, language: str) -> str:
    return fold("".join(filter(str.isalpha, line.text)), language)


def _is_struck(inked: NDArray[np.floating]) -> bool:
    """Whether one thin row near the middle is inked from end to end. Blur joins letters over many rows."""
    unbroken, step = inked.min(axis=1, initial=1), max(2, len(inked) // 8)
    return any(
        unbroken[row] - max(unbroken[row - step], unbroken[row + step], 0) > _STROKE
        for row in range(max(step, len(inked) // 3), min(len(inked) - step, len(inked) * 2 // 3 + 1))
    )


def _holder(reading: Reading, rules: Rules) -> Holds:
    board = folded(reading.board, rules.language)
    finder = Finder(board, rules.adjacency)
    return lambda text: bool(text and finder.find(board, [text]))


def _passages(line: Line) -> Iterator[list[Line]]:
    """The runs of words that only single spaces part."""
    for passage in line.parts(_PASSAGE):
        words: list[Line] = []
        for word in passage.parts(_WORD):
            if words and word.box[0] - words[-1].box[2] > _WIDEST_SPACE * (word.box[3] - word.box[1]):
                yield words
                words = []
            words.append(word)
        if words:
            yield words


def _mostly_held(entries: Sequence[Phrase]) -> bool:
    return sum(len(e.text) * (1 if e.is_held and len(e.text) > 2 else -1) for e in entries) > 0


def _contrast(entry: Phrase) -> float:
    return abs(entry.ink - entry.paper)
