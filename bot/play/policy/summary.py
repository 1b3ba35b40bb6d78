"""What a finished round amounts to: its words and their outcomes, its score, and what was learned."""

from collections import Counter
from dataclasses import dataclass
from statistics import median

from bot.board.word import Word
from bot.games.controls import Entry
from bot.play.inference.display.model import Revision
from bot.play.inference.learned_parameters import LearnedParameters
from bot.play.inference.verdicts import MAX_ERROR_PROBABILITY
from bot.play.policy.context import RoundContext
from bot.play.policy.timeline import compute_time_usage, list_moves
from bot.play.result import Mispayment, Outcome, PlayedMove, TimeUsage

# Each starts from the beliefs and the scoring that the previous one gave.
_FINAL_REVISIONS = (Revision.EVERYTHING, Revision.ALL_ATTEMPTS, Revision.RECENT_ATTEMPTS)


@dataclass(frozen=True, slots=True, kw_only=True)
class RoundSummary:
    """Fields other than `learned` mean what those of `RoundResult` do."""

    words: tuple[Word, ...]
    outcomes: dict[str, Outcome]
    scores: tuple[tuple[float, int], ...]
    awarded: int | None
    spared: int
    mispayments: tuple[Mispayment, ...]
    moves: tuple[PlayedMove, ...]
    time_usage: TimeUsage
    capture_s: float
    missing_texts: tuple[str, ...]
    learned: LearnedParameters


def summarize_round(context: RoundContext) -> RoundSummary:
    """To be called once, however the round's policy ended."""
    for revision in _FINAL_REVISIONS:
        context.update_estimate(revision)
    words, verdicts = _list_words(context), context.estimator.estimate.verdicts
    moves = list_moves(context)
    return RoundSummary(
        words=tuple(words),
        outcomes={word.text: verdicts[word.text].outcome for word in words if word.text in verdicts},
        scores=tuple(_list_score_changes(context)),
        awarded=_compute_awarded_points(context),
        spared=context.handicap.compute_spared_points(words),
        mispayments=tuple(_list_mispayments(context)),
        moves=tuple(moves),
        time_usage=compute_time_usage(context, moves),
        capture_s=median(context.state.tracking.capture_durations_s or [0.0]),
        missing_texts=tuple(_list_missing_texts(context)),
        learned=_collect_learned_parameters(context),
    )


def _list_words(context: RoundContext) -> list[Word]:
    """Return the words that were available, with the points that the game pays for them."""
    estimator = context.estimator
    if estimator.tile_model.is_static:
        words = _list_static_words(context)
    else:  # Only the words that were played were ever available.
        words = context.attempts.list_consumed_words()
        consumed_texts = {word.text for word in words}
        words += [word for text, word in context.scheduler.played.items() if text not in consumed_texts]
    if not estimator.is_repriced:
        return words
    return [word._replace(score=round(estimator.estimate.scoring.estimates[word.text])) for word in words]


def _list_static_words(context: RoundContext) -> list[Word]:
    """Omit the words that the game has shown to be too short, and uncertain words that were not played."""
    plan, estimate = context.estimator.plan, context.estimator.estimate
    verdicts, max_short_length = estimate.verdicts, estimate.acceptance.too_short
    landed_lengths = {len(text) for text, verdict in verdicts.items() if verdict.outcome is Outcome.LANDED}
    planned_texts = {word.text for word in plan.words}

    def was_available(word: Word) -> bool:
        verdict, is_long_enough = verdicts.get(word.text), len(word.text) > max_short_length
        if word.text in planned_texts:
            return is_long_enough or verdict is not None
        may_have_landed = verdict is not None and verdict.posterior.found > MAX_ERROR_PROBABILITY
        return len(word.text) in landed_lengths or (is_long_enough and may_have_landed)

    certain_words = filter(was_available, context.estimator.list_candidates())
    return [*certain_words, *(word for word in plan.uncertain_words if word.text in verdicts)]


def _list_score_changes(context: RoundContext) -> list[tuple[float, int]]:
    scoreboard, (_, initial_score) = context.state.scoreboard, context.estimator.initial_values
    changes: list[tuple[float, int]] = []
    for total in scoreboard.list_totals() if scoreboard.has_score else ():
        if total.points is not None and (not changes or total.points - initial_score != changes[-1][1]):
            changes.append(
                (max(0.0, total.started_s - context.config.started_s), total.points - initial_score)
            )
    return changes


def _compute_awarded_points(context: RoundContext) -> int | None:
    """Return the gain of the settled score, or else that of a results screen."""
    settled_gain, final_score = context.estimator.estimate.awarded, context.final_score
    if settled_gain is not None or final_score is None or context.config.open_loop:
        return settled_gain
    if final_score < (context.state.scoreboard.score or 0):
        return None
    return final_score - context.estimator.initial_values[1]


def _list_mispayments(context: RoundContext) -> list[Mispayment]:
    """Return where the game paid other points than the rules specify, single words first.

    A mistrace earns less than its word, so a gain counts only if the word landed or was tried again.
    """
    estimator = context.estimator
    if not (context.config.has_specified_scoring and estimator.tile_model.is_static):
        return []
    scores = {word.text: word.score for word in estimator.plan.words}
    verdicts, awarded = estimator.estimate.verdicts, estimator.estimate.awarded
    score_deltas = estimator.score_deltas.values()
    delta_counts = Counter(text for delta in score_deltas for text in delta.texts)

    def is_verified(text: str) -> bool:
        verdict = verdicts[text]
        return delta_counts[text] == 1 and (
            verdict.outcome is Outcome.LANDED or verdict.posterior.try_count > 1
        )

    mispayments = [
        Mispayment(texts, expected, paid)
        for texts, paid in score_deltas
        if paid != (expected := sum(scores.get(text, 0) for text in texts)) and all(map(is_verified, texts))
    ]
    max_points = sum(scores.get(text, 0) for text in verdicts)
    if not mispayments and awarded is not None and awarded > max_points:
        return [Mispayment(tuple(verdicts), max_points, awarded)]
    return sorted(mispayments, key=lambda mispayment: len(mispayment.texts))


def _list_missing_texts(context: RoundContext) -> list[str]:
    """In a level that the user began, a word that earned nothing may have been found already."""
    estimator, verdicts = context.estimator, context.estimator.estimate.verdicts
    if context.state.scoreboard.shows_all_found:
        return []
    may_have_begun = any(estimator.initial_values)

    def is_missing(text: str) -> bool:
        verdict = verdicts.get(text)
        return verdict is None or (verdict.is_probably_missed and not may_have_begun)

    return list(filter(is_missing, estimator.plan.target_texts))


def _collect_learned_parameters(context: RoundContext) -> LearnedParameters:
    config, estimator, estimate = context.config, context.estimator, context.estimator.estimate
    landed = [text for text, verdict in estimate.verdicts.items() if verdict.is_probably_landed]
    specified_length = config.rules.min_length(estimator.board)
    prior_length = config.priors.get_min_length(config.rules, estimator.board)
    min_length = estimate.acceptance.shortest
    if not min_length and prior_length != specified_length:
        min_length = min([prior_length, *map(len, landed)])
    entry = context.input_mode.entry if estimator.has_scored or context.final_score else None
    used_tiles = None if estimator.tile_model.is_specified else estimator.tile_model.behaviour
    differences = (
        config.is_unknown_game,
        config.priors.profile,
        estimate.scoring.is_disproved,
        estimate.acceptance.too_short >= specified_length,
        entry not in (None, config.controls.entry or Entry.SWIPE),
        used_tiles,
    )
    return LearnedParameters(
        dwell_ms=context.pace.proven_ms,
        pause_s=context.pace.timing.pause_s,
        refused=[
            text
            for text, verdict in estimate.verdicts.items()
            if verdict.outcome is Outcome.REFUSED and len(text) >= specified_length
        ],
        landed=landed,
        min_length=min_length,
        scoring=estimate.scoring,
        acceptance=estimate.acceptance,
        used_tiles=used_tiles,
        entry=entry,
        button_labels={role: context.state.buttons[role].label for role in context.usable_buttons},
        differs_from_profile=any(differences),
    )
