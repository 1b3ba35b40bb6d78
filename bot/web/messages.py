"""Rewords the command's notices and errors for a client, which has no flags."""

import re
from collections.abc import Iterable

from bot.errors import NoBoardError, WordswipeError

_SENTENCE_BREAK = re.compile(r"(?<=\.) ")
_COMMAND_REFERENCE = re.compile(r"(?:^| )--[a-z]{2}|`wordswipe ")
_FLAG_WITH_CONTROL = re.compile(r" --(game|language)\b")
_CALIBRATION_ADVICE = re.compile(r"[;,] [^;.]*`wordswipe calibrate`")


def reword_notices(notices: Iterable[str], has_controls: bool) -> list[str]:
    """Return each distinct notice once. `has_controls` says that the client is the page."""
    return list(dict.fromkeys(filter(None, (_reword_message(notice, has_controls) for notice in notices))))


def reword_error(error: WordswipeError, has_controls: bool) -> str:
    message = _CALIBRATION_ADVICE.sub("", str(error)) if isinstance(error, NoBoardError) else str(error)
    return _reword_message(message, has_controls) or message


def _reword_message(message: str, has_controls: bool) -> str:
    """Point to the page's control for a flag that has one, and drop the sentences about other flags."""
    sentences = []
    for sentence in _SENTENCE_BREAK.split(message):
        if has_controls and (flag := _FLAG_WITH_CONTROL.search(sentence)):
            sentences.append(f"Choose the {flag[1]} under Options.")
        elif not _COMMAND_REFERENCE.search(sentence):
            sentences.append(sentence)
    return " ".join(sentences)
