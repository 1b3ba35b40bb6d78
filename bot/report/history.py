"""Past rounds: `history.jsonl` in the user's folder, one line for each, and their totals by game."""

import os
from collections.abc import Callable, Sequence
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from bot.errors import DamagedError, NewerFormatError, StorageError
from bot.play.result import Outcome, RoundResult
from bot.report.boards import BOLD, DIM, shown_width, styled
from bot.report.rounds import best_word
from bot.report.runs import format_duration
from bot.storage import locked, user_folder, write_atomically
from bot.text import counted
from bot.versioned import parse_json

FORMAT = 1
FILE_NAME = "history.jsonl"

_Count = Annotated[int, Meta(ge=0, le=10**12)]
_Points = Annotated[int, Meta(ge=-(10**12), le=10**12)]
_Name = Annotated[str, Meta(pattern=r"^[^\x00-\x1f\x7f-\x9f]*\Z")]


class PastRound(Struct, frozen=True, kw_only=True):
    """`time` is when it ended, by the clock of the place where it was played."""

    format: int
    time: datetime
    game: _Name
    language: _Name
    ending: _Name
    seconds: Annotated[float, Meta(ge=0, le=1e9)]
    played: _Count
    landed: _Count
    total: _Points
    predicted: _Points
    awarded: _Points | None
    best_word: _Name | None
    best_word_score: _Points | None

    @classmethod
    def of(cls, result: RoundResult) -> PastRound:
        best = best_word(result)
        return cls(
            format=FORMAT,
            time=datetime.now(UTC).astimezone().replace(microsecond=0),
            game=result.game,
            language=result.language,
            ending=result.ending.name.lower(),
            seconds=round(result.seconds, 2),
            played=len(result.outcomes),
            landed=len(result.words_that(Outcome.LANDED)),
            total=result.possible,
            predicted=result.predicted,
            awarded=result.awarded,
            best_word=best.text if best else None,
            best_word_score=best.score if best else None,
        )


class History:
    """Each line states its own version, so a line that can't be read costs no other."""

    def __init__(self, notify: Callable[[str], None], folder: Path | None = None) -> None:
        self.file = (folder or user_folder()) / FILE_NAME
        self._notify = notify

    def append(self, past: PastRound) -> None:
        line = msgspec.json.encode(past) + b"\n"
        try:
            with locked(self.file), self.file.open("a+b") as file:
                if file.tell():
                    file.seek(-1, os.SEEK_END)
                    line = line if file.read(1) == b"\n" else b"\n" + line  # An earlier write was cut short.
                file.write(line)
        except OSError as error:
            raise StorageError(f"Can't write {self.file}: {error.strerror}.") from error

    def load(self, game: str | None = None) -> list[PastRound]:
        """Oldest first."""
        parsed = {number: _parse(line) for number, line in enumerate(self._lines(), 1) if line.strip()}
        if damaged := [number for number, past in parsed.items() if isinstance(past, DamagedError)]:
            self._notify(
                f"Skipped {counted(len(damaged), 'damaged line')} of {self.file}, from line {damaged[0]}."
            )
        if newer := sum(isinstance(past, NewerFormatError) for past in parsed.values()):
            self._notify(f"Skipped {counted(newer, 'round')} from a newer wordswipe. Upgrade to see them.")
        return [past for past in parsed.values() if isinstance(past, PastRound) and game in (None, past.game)]

    def clear(self, game: str | None = None) -> list[PastRound]:
        """Returns what was removed. Lines of a newer version stay, and so do damaged ones with a `game`."""
        if not self.file.exists():
            return []
        removed, kept = [], []
        with locked(self.file):
            for line in self._lines():
                past = _parse(line)
                if isinstance(past, PastRound) and game in (None, past.game):
                    removed.append(past)
                elif isinstance(past, NewerFormatError) or (game and line.strip()):
                    kept.append(line + b"\n")
            write_atomically(self.file, b"".join(kept))
        return removed

    def _lines(self) -> list[bytes]:
        try:
            return self.file.read_bytes().splitlines()
        except FileNotFoundError:
            return []
        except OSError as error:
            raise StorageError(f"Can't read {self.file}: {error.strerror}.") from error


def _parse(line: bytes) -> PastRound | StorageError:
    try:
        return parse_json(line, PastRound, FORMAT, FILE_NAME)
    except StorageError as error:
        return error


def totals_of(rounds: Sequence[PastRound]) -> dict[str, Any]:
    """`points` and `best_score` count only what a game was seen to award."""
    scores = [past.awarded for past in rounds if past.awarded is not None]
    with_best = (past for past in rounds if past.best_word)
    best = max(
        with_best, key=lambda past: (past.best_word_score or 0, len(past.best_word or "")), default=None
    )
    return {
        "rounds": len(rounds),
        "seconds": round(sum(past.seconds for past in rounds), 2),
        "played": sum(past.played for past in rounds),
        "points": sum(scores),
        "best_score": max(scores, default=None),
        "best_word": best.best_word if best else None,
        "best_word_score": best.best_word_score if best else None,
    }


def totals_by_game(rounds: Sequence[PastRound]) -> dict[str, dict[str, Any]]:
    games = sorted({past.game for past in rounds})
    return {game: totals_of([past for past in rounds if past.game == game]) for game in games}


def history_to_json(rounds: Sequence[PastRound]) -> dict[str, Any]:
    return {
        "rounds": msgspec.to_builtins(rounds),
        "games": totals_by_game(rounds),
        "totals": totals_of(rounds),
    }


def format_history(rounds: Sequence[PastRound], last: int, colour: bool = False) -> str:
    """The `last` rounds, and then the totals of all by game."""
    shown = rounds[-last:]
    listed = [
        (
            f"{past.time:%Y-%m-%d %H:%M}",
            past.game,
            f"{past.played:,}",
            _score(past.awarded),
            f"{past.total:,}",
            _word(past.best_word, past.best_word_score),
        )
        for past in shown
    ]
    games = [
        (
            game,
            f"{totals['rounds']:,}",
            f"{totals['played']:,}",
            _score(None if totals["best_score"] is None else totals["points"]),
            _score(totals["best_score"]),
            _word(totals["best_word"], totals["best_word_score"]),
        )
        for game, totals in totals_by_game(rounds).items()
    ]
    whole = (
        f"{counted(len(rounds), 'round')} in {format_duration(sum(past.seconds for past in rounds))} of play"
    )
    return "\n\n".join(
        [
            _table(("Ended", "Game", "Words", "Score", "Possible", "Best word"), "<<>>><", listed, colour),
            styled(whole + f"; the last {len(shown):,} are above" * (len(shown) < len(rounds)), BOLD, colour),
            _table(("Game", "Rounds", "Words", "Points", "Best score", "Best word"), "<>>>><", games, colour),
        ]
    )


def _score(points: int | None) -> str:
    return "unknown" if points is None else f"{points:,}"


def _word(text: str | None, score: int | None) -> str:
    return f"{text} ({score or 0:,})" if text else ""


def _table(headings: Sequence[str], alignments: str, rows: Sequence[Sequence[str]], colour: bool) -> str:
    widths = [max(map(shown_width, column)) for column in zip(headings, *rows, strict=True)]

    def line(cells: Sequence[str]) -> str:
        return "  ".join(
            f"{cell:{alignment}{width - shown_width(cell) + len(cell)}}"
            for cell, alignment, width in zip(cells, alignments, widths, strict=True)
        ).rstrip()

    return "\n".join([styled(line(headings), DIM, colour), *map(line, rows)])
