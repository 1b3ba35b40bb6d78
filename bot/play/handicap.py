"""Parses the limits on how well a round is played, for the command and the library."""

import re

from bot.errors import UsageError
from bot.play.config import Handicap
from bot.text import excerpt

NUMBER = r"(\d{1,9}(?:\.\d*)?|\.\d+)"


def parse_handicap(max_words: int | None, target: str | None, common: bool, target_name: str) -> Handicap:
    """`target` is points or a percentage. Errors call it `target_name`."""
    if target is None:
        return Handicap(max_words=max_words, common=common)
    if "%" in target:
        return Handicap(max_words=max_words, share=read_share(target_name, target), common=common)
    # The summary writes 1,500, so that is taken too.
    points = re.fullmatch(r"\d{1,9}|\d{1,3}(,\d{3}){1,2}", target.strip())
    if not points or not (score := int(points[0].replace(",", ""))):
        raise UsageError(
            f"{target_name} takes points, as in 300, or a share, as in 60%. {excerpt(target)} is neither."
        )
    return Handicap(max_words=max_words, target_score=score, common=common)


def read_share(option: str, text: str) -> float:
    """A share above 0 and up to 1, written as 60% or 0.6."""
    if found := re.fullmatch(rf"{NUMBER}\s*(%?)", text.strip()):
        share = float(found[1]) / (100 if found[2] else 1)
        if 0 < share <= 1:
            return share
    raise UsageError(f"{option} takes a share above 0% and up to 100%, as in 60%, not {excerpt(text)}.")
