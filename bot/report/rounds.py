"""A round's summary, for the terminal and as JSON."""

import textwrap
from collections.abc import Iterable, Sequence
from typing import Any

from bot.board.json_format import board_to_json, path_to_json
from bot.board.word import Word
from bot.games.controls import Entry
from bot.play.result import Ending, MissedRound, Outcome, RoundResult
from bot.report.boards import BOLD, styled
from bot.report.diagnosis import find_chief_cause, format_time_usage
from bot.report.words import format_words
from bot.text import counted
from bot.words.languages import fold, spellings, written

NO_BOARD = "no_board"
"""The JSON's `ending` for a round that never started."""

ENTRIES = {
    Entry.SWIPE: "swiped",
    Entry.SWIPE_SUBMIT: "swiped and submitted",
    Entry.TAP_SUBMIT: "tapped and submitted",
    Entry.TAP_TWICE: "tapped, the last tile twice",
}
_WORDS_NAMED = 12
_DRY_RUN_WORDS = 15
_LABEL_WIDTH, _LINE_WIDTH = 9, 79


def best_first(words: Iterable[Word]) -> list[Word]:
    return sorted(words, key=lambda word: (-word.score, -len(word.text), word.text))


def best_word(result: RoundResult) -> Word | None:
    """Of the words played, leaving out those known to have earned nothing."""
    words = result.words_that(Outcome.LANDED) + result.words_that(Outcome.UNCONFIRMED)
    return max(words, key=lambda word: (word.score, len(word.text)), default=None)


def is_on_first_board(word: Word, result: RoundResult) -> bool:
    """False for a word played after tiles had fallen, whose path spells something else in the picture."""
    tiles, language = result.reading.board.tiles, result.language
    if max(word.path, default=0) >= len(tiles):
        return False
    rests = {fold(word.text, language)}
    for cell in word.path:
        starts = spellings(tiles[cell], language)
        rests = {rest[len(start) :] for rest in rests for start in starts if rest.startswith(start)}
    return "" in rests


def why_no_score(result: RoundResult) -> str:
    """For a round with no `awarded`."""
    if result.scores:
        return f"the score never settled (last {result.scores[-1][1]:,})"
    return "the score was not read"


def labelled(label: str, text: str) -> str:
    """A line of a summary, wrapped under its text."""
    return textwrap.fill(
        text,
        _LINE_WIDTH,
        initial_indent=f"{label:<{_LABEL_WIDTH - 1}} ",
        subsequent_indent=" " * _LABEL_WIDTH,
        break_long_words=False,
        break_on_hyphens=False,
    )


def some_of(texts: Sequence[str], most: int = _WORDS_NAMED) -> str:
    return " ".join(texts[:most]) + (f" and {len(texts) - most:,} more" if len(texts) > most else "")


def format_outcome_counts(result: RoundResult) -> str:
    """For example, "3 of 4 played (2 landed, 1 dropped)"."""
    counts = ", ".join(f"{len(words):,} {kind}" for kind in Outcome if (words := result.words_that(kind)))
    played = f"{len(result.outcomes):,} of {len(result.words):,} played"
    return f"{played} ({counts})" if counts else played


def format_level_status(result: RoundResult) -> str | None:
    if not result.missing_texts:
        return None
    return f"Unfinished. Not found: {some_of([written(text) for text in result.missing_texts])}"


def format_round(result: RoundResult, colour: bool = False, name: str = "Round") -> str:
    if result.ending is Ending.DRY_RUN:
        return _format_plan(result, colour)
    predicted, possible = f"{result.predicted:,} predicted", f"{result.possible:,} possible"
    lines = {
        "Words": format_outcome_counts(result),
        "Points": f"{predicted}, {possible}; {why_no_score(result)}"
        if result.awarded is None
        else f"{predicted}, {result.awarded:,} awarded, {possible}",
    }
    if best := best_word(result):
        doubt = " (unconfirmed)" * (result.outcomes[best.text] is Outcome.UNCONFIRMED)
        lines["Best"] = f"{written(best.text)}, {counted(best.score, 'point')}{doubt}"
    if result.gestures:
        entry = "" if result.entry is Entry.SWIPE else f"; {ENTRIES[result.entry]}"
        gestures = counted(len(result.gestures), "gesture")
        lines["Touch"] = f"{gestures} through {result.touch}, {result.dwell_ms:g} ms a tile{entry}"
    if time_usage := format_time_usage(result.time_usage):
        lines["Time"] = time_usage
    for outcome in (Outcome.DROPPED, Outcome.REFUSED):
        if texts := [written(word.text) for word in result.words_that(outcome)]:
            lines[outcome.capitalize()] = some_of(texts)
    if level_status := format_level_status(result):
        lines["Level"] = level_status
    if cause := find_chief_cause(result):
        lines["Cause"] = cause
    heading = styled(f"{name} over after {result.seconds:.1f} s: {result.ending}.", BOLD, colour)
    return "\n".join([heading, *(labelled(*line) for line in lines.items())])


def _format_plan(result: RoundResult, colour: bool) -> str:
    plan = f"Dry run: {counted(len(result.words), 'word')} for {counted(result.possible, 'point')}"
    if not result.words:
        return f"{plan}."
    # Where tiles fall, a word exists only after those before it.
    falling = not all(is_on_first_board(word, result) for word in result.words)
    words = (result.words if falling else best_first(result.words))[:_DRY_RUN_WORDS]
    left = len(result.words) - len(words)
    return (
        f"{plan}, {'in the order of play' if falling else 'best first'}.\n\n"
        + format_words(result.reading.board, words, colour)
        + f"\nand {left:,} more, which --html and --json list." * bool(left)
    )


def round_to_json(result: RoundResult) -> dict[str, Any]:
    board = result.reading.board
    return {
        "game": result.game,
        "language": result.language,
        "board": board_to_json(board),
        "unsure": path_to_json(board, tuple(sorted(result.reading.unsure))),
        "ending": result.ending.name.lower(),
        "seconds": round(result.seconds, 2),
        "touch": result.touch,
        "entry": result.entry,
        "dwell_ms": result.dwell_ms,
        "gestures": len(result.gestures),
        "total": result.possible,
        "predicted": result.predicted,
        "awarded": result.awarded,
        "learned": result.learned,
        "time": {name: round(seconds, 2) for name, seconds in result.time_usage._asdict().items()},
        "cause": find_chief_cause(result),
        "missing": [written(text) for text in result.missing_texts],
        "words": [
            {
                "word": written(word.text),
                "score": word.score,
                "path": path_to_json(board, word.path),
                "outcome": result.outcomes.get(word.text),
            }
            for word in result.words
        ],
    }


def missed_to_json(missed: MissedRound) -> dict[str, Any]:
    """Has every key of a round that was played."""
    return {
        **dict.fromkeys(("game", "language", "board", "touch", "entry", "dwell_ms", "awarded", "learned")),
        **dict.fromkeys(("gestures", "total", "predicted"), 0),
        "ending": NO_BOARD,
        "seconds": round(missed.seconds, 2),
        "time": None,
        "cause": None,
        "missing": [],
        "unsure": [],
        "words": [],
    }
