"""A finished round in order of time: its moves with their evidence, and how its time was spent."""

from collections import Counter
from collections.abc import Sequence

from bot.play.inference.attempt import Attempt, Effect
from bot.play.inference.outcome_model import AttemptPosterior
from bot.play.inference.scoring_model import ScoreDelta
from bot.play.policy.context import RoundContext
from bot.play.result import PlayedMove, TimeUsage
from bot.text import counted

_MIN_DECISIVE_RATIO = 50
_MIN_SUGGESTIVE_RATIO = 1.1
_MIN_MENTIONED_PROBABILITY = 0.01
_EVIDENCE_BY_EFFECT = {
    Effect.WHOLE: "its tiles were used",
    Effect.SOME: "tiles were used, perhaps for another word",
    Effect.NONE: "the board did not change",
}


def list_moves(context: RoundContext) -> list[PlayedMove]:
    """A word's tries are counted afresh once its tiles have been used, since a level may seek it twice."""
    attempts, estimator, origin_s = context.attempts, context.estimator, context.config.started_s
    try_counts: Counter[str] = Counter()
    moves = []
    for index, attempt in enumerate(attempts):
        text = attempt.word.text
        try_counts[text] += 1
        moves.append(
            PlayedMove(
                attempt.word,
                attempts.get_board(attempt),
                attempt.started_s - origin_s,
                attempt.ended_s - origin_s,
                try_counts[text],
                _describe_evidence(
                    attempt,
                    estimator.outcomes.attempt_posteriors[index],
                    estimator.score_deltas.get(index),
                    is_listed=text in estimator.outcomes.sightings.listed,
                ),
            )
        )
        if attempt.effect is Effect.WHOLE:
            del try_counts[text]
    return moves


def compute_time_usage(context: RoundContext, moves: Sequence[PlayedMove]) -> TimeUsage:
    entering_s = sum(move.ended_s - move.started_s for move in moves if move.try_number == 1)
    retries_s = sum(move.ended_s - move.started_s for move in moves if move.try_number > 1)
    idle_s = max(0.0, context.state.now_s - context.config.started_s - entering_s - retries_s)
    interruptions_s = min(context.interrupted_s, idle_s)
    return TimeUsage(entering_s, idle_s - interruptions_s, retries_s, interruptions_s)


def _describe_evidence(
    attempt: Attempt, posterior: AttemptPosterior, delta: ScoreDelta | None, is_listed: bool
) -> str:
    observations = (
        _EVIDENCE_BY_EFFECT.get(attempt.effect or Effect.UNKNOWN),
        _describe_display(posterior, delta),
        "the game listed the word" if is_listed and posterior.accepted > 0.5 else None,
        "the gesture may have missed the board" if attempt.may_have_missed_board else None,
    )
    return f"{'; '.join(filter(None, observations)) or 'nothing showed its result'}.".capitalize()


def _describe_display(posterior: AttemptPosterior, delta: ScoreDelta | None) -> str | None:
    ratio = max(posterior.display_ratio, 1 / posterior.display_ratio)
    if ratio < _MIN_SUGGESTIVE_RATIO:
        return None
    if ratio < _MIN_DECISIVE_RATIO:
        return "no frame showed it apart from the adjacent words"
    if posterior.display_ratio < 1:
        return "the display did not rise"
    if posterior.mistraced > _MIN_MENTIONED_PROBABILITY:
        return "the display rose, perhaps for another word"
    if not delta:
        return "the display rose"
    other_count = len(delta.texts) - 1
    shared = f", for this and {counted(other_count, 'later word')}" if other_count else ""
    return f"the score rose by {delta.points:,}{shared}"
