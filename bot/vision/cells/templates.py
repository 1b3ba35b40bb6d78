"""Letters that the user has taught, for a font or a script that the network can't read.

    glyphs = learn_glyphs(pixels, layout, faces, known=profile.look.glyphs)

gives a profile's `look.glyphs`: for each face a few samples, each a 16×16 picture in hexadecimal.
"""

import math
import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import product
from typing import NamedTuple

import cv2
import numpy as np

from bot.errors import ProfileError
from bot.games.look import LATIN, script_of
from bot.pixels import Floats, Ink, Pixels
from bot.vision.cells.face import MIN_CONFIDENCE, Content, FaceReading
from bot.vision.cells.glyphs import extract_glyphs
from bot.vision.layout.search import locate_letters
from bot.vision.reading import Layout

_SAME_GLYPH = 0.985  # Two letters of one font are hardly ever this alike.
_RESEMBLES = 0.9
_CLOSE = (_RESEMBLES + _SAME_GLYPH) / 2
_ONLY_LATIN = frozenset("DFGJLQRSUVW")  # The other capitals have twins in Greek or Cyrillic.
_CLEAR_LEAD = 0.06
_DOUBTED = 0.5
_SPREAD_PX = 7.5  # A thumbnail's ink lies this far from its middle, as a standard deviation.
_SHIFTS_PX = (-1.4, -0.7, 0, 0.7, 1.4)
_ZOOMS = (0.96, 1, 1.04)
_SIDE_PX = 16
_SAMPLE = re.compile(rf"1:([0-9a-f]{{{_SIDE_PX**2}}})")  # The format's version, then 16 shades a pixel.
_MOST_SAMPLES = 4
_NOTHING_NEW = 0.98  # Just under _SAME_GLYPH, since samples are stored rounded.


class _Match(NamedTuple):
    """The closest taught face, how alike it is (1 at most), and by how much it beats the next."""

    face: str
    likeness: float
    lead: float


class GlyphTemplates:
    def __init__(self, glyphs: Mapping[str, Sequence[str]]) -> None:
        self._glyphs = glyphs
        self._samples = {
            face: np.array([_decode(sample) for sample in samples])
            for face, samples in glyphs.items()
            if samples
        }
        self._other_scripts = sorted(set(map(script_of, self._samples)) - {LATIN})

    def __bool__(self) -> bool:
        return bool(self._samples)

    @property
    def has_other_scripts(self) -> bool:
        return bool(self._other_scripts)

    def select_script(self, untaught: Iterable[tuple[FaceReading, Sequence[Ink]]]) -> GlyphTemplates:
        """Only the samples in the board's script, so that a taught Cyrillic letter renames no Latin twin."""
        votes = Counter(dict.fromkeys(self._other_scripts, 0))
        for face_reading, glyphs in untaught:
            match = self._match(glyphs)
            taught = script_of(match.face) if match and match.likeness > _CLOSE else None
            if (
                face_reading.face
                and face_reading.confidence >= MIN_CONFIDENCE
                and not face_reading.face.isascii()
            ):
                votes[script_of(face_reading.face)] += 1
            elif face_reading.face and face_reading.confidence >= MIN_CONFIDENCE:
                votes[LATIN] += face_reading.face[0] in _ONLY_LATIN and taught in (None, LATIN)
            elif taught or face_reading.content is Content.FOREIGN:
                votes.update([taught] if taught else self._other_scripts)
        script = max(votes, key=votes.__getitem__)
        return GlyphTemplates({face: own for face, own in self._glyphs.items() if script_of(face) == script})

    def correct(self, face_reading: FaceReading, glyphs: Sequence[Ink]) -> FaceReading:
        """The user's word settles a glyph that they taught. A mere resemblance only helps in doubt."""
        match = self._match(glyphs)
        in_script = face_reading.face and [script_of(face_reading.face)] == (self._other_scripts or [LATIN])
        if not match or match.likeness < _RESEMBLES:
            # In another script, an untaught letter is not the Latin one that it looks like.
            is_untaught = self._other_scripts and face_reading.content in (Content.LETTERS, Content.FOREIGN)
            return FaceReading("", 0, Content.ILLEGIBLE) if is_untaught and not in_script else face_reading
        if match.likeness > _SAME_GLYPH or match.face.upper() == face_reading.face.upper():
            return FaceReading(match.face, match.likeness)
        if in_script and face_reading.confidence >= MIN_CONFIDENCE:
            return face_reading
        is_clear = match.lead > _CLEAR_LEAD and match.likeness > _CLOSE
        return FaceReading(match.face, match.likeness * (1 if is_clear else _DOUBTED))

    def _match(self, glyphs: Sequence[Ink]) -> _Match | None:
        if not glyphs:
            return None
        # One stem a pixel bolder than its mate moves a glyph's weight, so near places and sizes count too.
        seen = np.array(
            [_thumbnail(glyph, *nudge) for glyph in glyphs for nudge in product(_SHIFTS_PX, _ZOOMS)]
        )
        ranked = sorted((_likeness(samples, seen), face) for face, samples in self._samples.items())
        best, face = ranked.pop()
        return _Match(face, best, best - ranked[-1][0] if ranked else best)


def learn_glyphs(
    pixels: Pixels,
    layout: Layout,
    faces: Sequence[str],
    known: Mapping[str, Sequence[str]] | None = None,
) -> dict[str, list[str]]:
    """`known` with samples of this board, whose true `faces` go cell by cell, with "" for a hole.

    A known sample that looks the same as one of another face of its script was a mistake, and is dropped.
    """
    glyphs = {face: list(samples) for face, samples in (known or {}).items()}
    geometry = locate_letters(pixels, layout).geometry
    for cell, face in enumerate(faces):
        if face and (shown := extract_glyphs(pixels, geometry, cell)):
            sample = _encode(_thumbnail(shown[0]))
            for samples in (glyphs[other] for other in glyphs if script_of(other) == script_of(face)):
                samples[:] = [
                    old for old in samples if _likeness(_decode(old), _decode(sample)) < _NOTHING_NEW
                ]
            glyphs[face] = [*glyphs.get(face, [])[1 - _MOST_SAMPLES :], sample]
    return {face: samples for face, samples in sorted(glyphs.items()) if samples}


def _thumbnail(ink: Ink, shift_px: float = 0, zoom: float = 1) -> Floats:
    """A glyph, small and soft. Its weight places and sizes it, since its box jumps by whole pixels."""
    moments = cv2.moments(ink)
    mass = max(moments["m00"], 1)
    scale = zoom * _SPREAD_PX / max(1, math.sqrt(max(moments["mu20"], moments["mu02"]) / mass))
    left, top = (_SIDE_PX - 0.5 - scale * moments[axis] / mass for axis in ("m10", "m01"))
    placed = cv2.warpAffine(
        ink, np.array([[scale, 0, left + shift_px], [0, scale, top]]), (2 * _SIDE_PX,) * 2
    )
    soft = cv2.GaussianBlur(placed, (0, 0), 1.2)
    small = cv2.resize(soft, (_SIDE_PX, _SIDE_PX), interpolation=cv2.INTER_AREA)
    return np.asarray(small.ravel() / max(int(small.max()), 1), np.float32)


def _likeness(first: Floats, second: Floats) -> float:
    """The correlation of two thumbnails; given several on either side, the highest."""
    return float(np.max(_standardised(first) @ _standardised(second).T))


def _standardised(thumbnails: Floats) -> Floats:
    centred = thumbnails - thumbnails.mean(axis=-1, keepdims=True)
    return np.asarray(centred / (np.linalg.norm(centred, axis=-1, keepdims=True) + 1e-6), np.float32)


def _encode(shades: Floats) -> str:
    return "1:" + "".join(f"{shade:x}" for shade in (shades * 15).round().astype(int))


def _decode(sample: str) -> Floats:
    if not (parts := _SAMPLE.fullmatch(sample)):
        raise ProfileError(
            "A sample in the profile's `look.glyphs` is damaged, or from a newer wordswipe. "
            "Delete that table and run `wordswipe calibrate` again."
        )
    return np.array([int(digit, 16) / 15 for digit in parts[1]], np.float32)
