"""A run of rounds: what is kept of each one, and the summary of them all."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from bot.board.word import Word
from bot.play.result import Ending, Outcome, RoundResult
from bot.report.boards import BOLD, styled
from bot.report.rounds import best_word, labelled, some_of
from bot.text import counted

_FAILURES_SHOWN = 10


@dataclass(frozen=True, slots=True, kw_only=True)
class RoundSummary:
    """Holds no frame and few words, so that a run may be long. `ending` is None if it never started."""

    number: int
    seconds: float
    failures: tuple[str, ...]
    has_threshold: bool = False
    ending: Ending | None = None
    game: str = ""
    rows: tuple[str, ...] = ()
    outcomes: Counter[Outcome] = field(default_factory=Counter)
    awarded: int | None = None
    possible: int = 0
    best: Word | None = None
    refused: tuple[str, ...] = ()
    is_level_unfinished: bool = False
    log: str = ""
    page: Path | None = None
    last_frame: Path | None = None

    @classmethod
    def of(
        cls, result: RoundResult, number: int, failures: Sequence[str], has_threshold: bool = False
    ) -> RoundSummary:
        board = result.reading.board
        faces = [tile.face or "." for tile in board.tiles]
        return cls(
            number=number,
            seconds=result.seconds,
            failures=tuple(failures),
            has_threshold=has_threshold,
            ending=result.ending,
            game=result.game,
            rows=tuple("".join(faces[at : at + board.cols]) for at in range(0, len(faces), board.cols)),
            outcomes=Counter(result.outcomes.values()),
            awarded=result.awarded,
            possible=result.possible,
            best=best_word(result),
            refused=tuple(word.text for word in result.words_that(Outcome.REFUSED)),
            is_level_unfinished=bool(result.missing_texts),
        )


def format_duration(seconds: float) -> str:
    hours, rest = divmod(round(seconds), 3600)
    minutes, whole = divmod(rest, 60)
    return f"{hours:,} h {minutes} min" if hours else f"{minutes} min {whole} s" if minutes else f"{whole} s"


def run_heading(rounds: Sequence[RoundSummary]) -> str:
    played = [each for each in rounds if each.ending]
    endings = Counter(each.ending for each in rounds)
    notes = {
        "crashed": endings[Ending.CRASHED],
        "interrupted": endings[Ending.INTERRUPTED],
        "never started": endings[None],
    }
    heading = f"{counted(len(played), 'round')} in {format_duration(sum(r.seconds for r in played))} of play"
    return "; ".join([heading, *(f"{count:,} {what}" for what, count in notes.items() if count)])


def run_totals(rounds: Sequence[RoundSummary]) -> dict[str, str]:
    """By label. Only rounds whose score was read count towards the points."""
    outcomes = sum((each.outcomes for each in rounds), Counter[Outcome]())
    counts = ", ".join(f"{outcomes[kind]:,} {kind}" for kind in Outcome if outcomes[kind])
    totals = {"Words": f"{outcomes.total():,} played" + f" ({counts})" * bool(counts)}
    scored = [each for each in rounds if each.awarded is not None]
    unscored = sum(each.ending is not None for each in rounds) - len(scored)
    points = []
    if scored:
        awarded, possible = sum(each.awarded or 0 for each in scored), sum(each.possible for each in scored)
        points.append(f"{awarded:,} awarded, {possible:,} possible")
    if unscored:
        points.append(f"no final score in {counted(unscored, 'round')}")
    if points:
        totals["Points"] = "; ".join(points)
    if bests := [(each.best, each.number) for each in rounds if each.best]:
        word, number = max(bests, key=lambda best: (best[0].score, len(best[0].text)))
        totals["Best"] = f"{word.text}, {counted(word.score, 'point')}, in round {number}"
    if refused := sorted({text for each in rounds for text in each.refused}):
        totals["Refused"] = some_of(refused)
    return totals


def format_run(rounds: Sequence[RoundSummary], colour: bool = False) -> str:
    heading = styled(f"Run over: {run_heading(rounds)}.", BOLD, colour)
    return "\n".join([heading, *(labelled(*line) for line in run_totals(rounds).items())])


def verdict_of(rounds: Sequence[RoundSummary]) -> str:
    """Return an empty string if no round failed and none had a threshold to pass."""
    if failed := sum(bool(each.failures) for each in rounds):
        return f"Failed: {failed:,} of {counted(len(rounds), 'round')}."
    if not any(each.has_threshold for each in rounds):
        return ""
    judged = sum(each.ending not in (None, Ending.INTERRUPTED, Ending.DRY_RUN) for each in rounds)
    return f"Passed: {counted(judged, 'round')}." if judged else "No round was judged."


def format_verdict(rounds: Sequence[RoundSummary]) -> str:
    failed = [each for each in rounds if each.failures]
    lines = [labelled(f"Round {each.number}", " ".join(each.failures)) for each in failed[:_FAILURES_SHOWN]]
    if len(failed) > _FAILURES_SHOWN:
        lines.append(f"and {len(failed) - _FAILURES_SHOWN:,} more.")
    return "\n".join([verdict_of(rounds), *lines])
