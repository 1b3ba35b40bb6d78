"""Text coming in, however an editor or a shell saved it, and small helpers for messages."""

import os
import re
import unicodedata
from collections.abc import Callable, Collection, Sequence
from math import inf
from typing import NamedTuple

from charset_normalizer import CharsetMatch, from_bytes

Notify = Callable[[str], None]
"""Tells the user something that is not the result."""

WESTERN = ("cp1252",)

_WIDE = ("utf_16_le", "utf_16_be")
_SAMPLE_LENGTH = 4096
_NEAR_MISS_SIMILARITY = 0.8  # "name" is 0.75 like "game", and is no misspelling of it.
_DOS_END_OF_FILE = "\x1a"
_UNDECODED_BYTE = re.compile(r"[\udc80-\udcff]")
_OPENING_FENCE = re.compile(r"\s*```\w* *\n")


class Decoded(NamedTuple):
    """`code_page` is None for Unicode and for ASCII."""

    text: str
    code_page: str | None


def decode(data: bytes, code_pages: Sequence[str] = WESTERN, letters: str = "") -> Decoded:
    """Decode Unicode, or one of the `code_pages`. Lines end in `\\n`, and accents are composed.

    Between code pages, the one that gives more of the expected lower-case `letters` wins.
    """
    narrow = (*code_pages, "latin_1")

    def misfit(match: CharsetMatch) -> tuple[bool | int, ...]:
        # The library's own ranking expects prose, and takes a short grid of capitals for Chinese.
        sample, names = str(match)[:_SAMPLE_LENGTH], match.could_be_from_charset
        strange = sum(not (letter.isascii() or letter in letters) for letter in sample.lower())
        is_expected = any(name in code_pages for name in names)
        return not match.bom, is_binary(sample), "utf_8" not in names, not is_expected, strange

    # With no byte-order mark, UTF-16 shows by its many control bytes.
    wide = _WIDE if _has_many_controls(data[:_SAMPLE_LENGTH].decode("latin-1")) else ()
    allowed = ["utf_8", "utf_16", "utf_32", *wide, *narrow]
    best = min(from_bytes(data, threshold=inf, cp_isolation=allowed, preemptive_behaviour=False), key=misfit)
    text = str(best).replace("\r\n", "\n").replace("\r", "\n")
    # Files joined end to end keep their byte-order marks in the middle.
    text = unicodedata.normalize("NFC", text.replace("\ufeff", "").removesuffix(_DOS_END_OF_FILE))
    return Decoded(text, best.encoding if best.encoding in narrow and not text.isascii() else None)


def decode_text(data: bytes) -> str:
    """A file in no particular language: Unicode, or else Western European."""
    return decode(data).text


def decode_argument(text: str) -> str:
    """Typed letters, even where the terminal's encoding is not the one that the locale states."""
    return decode_text(os.fsencode(text)) if _UNDECODED_BYTE.search(text) else text


def is_binary(text: str) -> bool:
    """Whether decoded text was really a picture, an archive or the like."""
    sample = text[:_SAMPLE_LENGTH]
    return "\0" in sample or _has_many_controls(sample)


def without_fence(text: str) -> str:
    """Text copied from a Markdown code block, less the ``` lines around it."""
    fence = _OPENING_FENCE.match(text)
    return text[fence.end() :].rstrip().removesuffix("```") if fence else text


def counted(number: int, noun: str) -> str:
    """Such as `1 word` or `1,045 words`."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def excerpt(text: str, length: int = 30) -> str:
    """The user's text for a message: quoted, cut short, and with control characters made harmless."""
    return repr(text if len(text) <= length else f"{text[:length]}…")


def find_near_miss(name: str, known_names: Collection[str]) -> str | None:
    """Return the lower-case name that `name` differs from by case, a typo or swapped letters, if any."""
    from difflib import get_close_matches  # Most commands never get here.

    normalised = name.strip().lower()
    anagrams = [known for known in known_names if sorted(known) == sorted(normalised)]
    matches = anagrams or get_close_matches(normalised, known_names, n=1, cutoff=_NEAR_MISS_SIMILARITY)
    return matches[0] if matches else None


def capitals(text: str, language: str = "en") -> str:
    """Folded text as tiles show it. A letter whose capital is two letters, such as ß, stays as it is."""
    text = text.replace("i", "İ") if language == "tr" else text
    return "".join(letter.upper() if len(letter.upper()) == 1 else letter for letter in text)


def _has_many_controls(sample: str) -> bool:
    return sum(character < " " and not character.isspace() for character in sample) > len(sample) / 20
