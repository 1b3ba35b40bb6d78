"""Expands a Hunspell dictionary's stems by the prefixes and suffixes in its `.aff` file.

Compounding rules are left out: they describe words without end.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

_ENCODING = re.compile(rb"(?m)^(?:\xef\xbb\xbf)?SET\s+(?:microsoft-)?([\w-]+)")
_STEM = re.compile(r"([^/\t]+?)(?:/(\S*)|\t|\s+\w\w:|$)")


class _Affix(NamedTuple):
    is_prefix: bool
    combines: bool
    strip: str
    add: str
    flags: frozenset[str]
    condition: re.Pattern[str]

    def on(self, word: str) -> str | None:
        if not self.condition.search(word):
            return None
        if self.is_prefix:
            return self.add + word.removeprefix(self.strip) if word.startswith(self.strip) else None
        return word.removesuffix(self.strip) + self.add if word.endswith(self.strip) else None


def is_dictionary(text: str, suffix: str) -> bool:
    """Whether text is a `.dic` file: a count, and then stems with their flags."""
    count, _, rest = text[:2000].partition("\n")
    return count.strip().isdigit() and (suffix.lower() == ".dic" or bool(re.search(r"(?m)^\w+/\w+$", rest)))


def stated_encoding(rules: bytes) -> str:
    """The encoding of both files."""
    stated = _ENCODING.search(rules)
    return stated[1].decode() if stated else "latin-1"


def stems(dictionary: str) -> Iterator[tuple[str, str]]:
    """Each stem and its flags."""
    matches = (_STEM.match(line.rstrip()) for line in dictionary.splitlines()[1:] if line[:1] not in "#\t ")
    return ((match[1], match[2] or "") for match in matches if match)


class Affixes:
    """The rules of one `.aff` file."""

    def __init__(self, rules: str) -> None:
        rows = [row for line in rules.removeprefix("\ufeff").splitlines() if len(row := line.split()) > 1]
        settings = {row[0]: row[1] for row in rows}
        self._flag = re.compile({"long": "..", "num": r"\d+"}.get(settings.get("FLAG", ""), "."))
        self._aliases = {str(index): row[1] for index, row in enumerate(r for r in rows if r[0] == "AF")}
        self._incomplete = {settings.get(name) for name in ("NEEDAFFIX", "PSEUDOROOT")}
        self._excluded = {settings.get(name) for name in ("FORBIDDENWORD", "ONLYINCOMPOUND")}
        self._circumfix = settings.get("CIRCUMFIX")
        self._by_flag: dict[str, list[_Affix]] = defaultdict(list)
        combines: dict[tuple[str, str], bool] = {}
        for kind, flag, strip, addition, *more in (r for r in rows if r[0] in ("PFX", "SFX") and len(r) > 3):
            if (kind, flag) not in combines:  # The group's heading.
                combines[kind, flag] = strip == "Y"
                continue
            add, _, flags = addition.partition("/")
            pattern = re.sub(r"[^\w.\[\]^]", lambda sign: re.escape(sign[0]), more[0] if more else ".")
            strip, add = ("" if part == "0" else part for part in (strip, add))
            with suppress(re.error):  # Hunspell passes over a malformed rule too.
                condition = re.compile(f"^{pattern}" if kind == "PFX" else f"{pattern}$")
                affix = _Affix(kind == "PFX", combines[kind, flag], strip, add, self._split(flags), condition)
                self._by_flag[flag].append(affix)

    def forms(self, stem: str, flags: str) -> list[str]:
        """The stem, with up to two suffixes and one prefix."""
        own = self._split(flags)
        if own & self._excluded:
            return []
        suffixed = [(stem, own, True)]
        for word, first in self._attach(stem, own, prefixes=False):
            suffixed.append((word, first.flags, first.combines))
            for longer, second in self._attach(word, first.flags, prefixes=False):
                suffixed.append((longer, second.flags, first.combines and second.combines))
        forms = []
        for word, last, combines in suffixed:
            if not last & self._incomplete and self._circumfix not in last:
                forms.append(word)
            for longer, prefix in self._attach(word, own | last, prefixes=True) if combines else ():
                paired = (self._circumfix in last) == (self._circumfix in prefix.flags)
                if paired and (word == stem or prefix.combines) and not prefix.flags & self._incomplete:
                    forms.append(longer)
        return list(dict.fromkeys(forms))

    def _attach(self, word: str, flags: frozenset[str], prefixes: bool) -> Iterator[tuple[str, _Affix]]:
        for flag in sorted(flags):
            for affix in self._by_flag.get(flag, ()):
                fits = affix.is_prefix == prefixes and not affix.flags & self._excluded
                if fits and (longer := affix.on(word)):
                    yield longer, affix

    def _split(self, flags: str) -> frozenset[str]:
        return frozenset(self._flag.findall(self._aliases.get(flags, flags)))
