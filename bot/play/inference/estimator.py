"""Combines a round's attempts with the displayed numbers, to estimate verdicts and the game's rules."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import inf
from typing import NamedTuple

from bot.board.grid import Adjacency, Board
from bot.board.word import Word
from bot.planning.slot_answers import fits_slot
from bot.play.config import RoundConfig
from bot.play.events import Plan, SlotsObserved, WordsDisplayed
from bot.play.inference.acceptance_model import SHORTEST_EVER, Acceptance, AcceptanceModel
from bot.play.inference.arrays import Floats
from bot.play.inference.attempt import Attempt, Effect
from bot.play.inference.attempt_log import AttemptLog
from bot.play.inference.display.completeness import DisplayFacts, choose_incomplete_prior
from bot.play.inference.display.model import Revision
from bot.play.inference.outcome_model import GamePriors, OutcomeModel
from bot.play.inference.scoreboard import Scoreboard, Totals
from bot.play.inference.scoring_model import ScoreDelta, ScoringFit, ScoringModel
from bot.play.inference.tile_model import TileModel
from bot.play.inference.verdicts import WordPosterior, WordVerdict, judge_word

_MAX_CALIBRATION_WORD_COUNT = 4
_MIN_LISTED_WORD_COUNT = 4  # Fewer may be echoes of selections that stayed.
_CAPTURE_MARGIN_S = 0.04
_FOUND_EARLIER_PRIOR = 0.2  # For each word, if the score was not 0 at the start.
_MIN_DISPLAYED_RATIO = 100  # Of `AttemptPosterior.display_ratio`, for an attempt to have raised a number.


class IsolationGaps(NamedTuple):
    """How far apart two words must end for a frame to show the first alone.

    After `outcome_s` the frame shows whether it was accepted, and after `points_s` what it earned.
    """

    outcome_s: float
    points_s: float


@dataclass(frozen=True, slots=True)
class Estimate:
    """All that the order of play depends on.

    `gaps` is None if the display shows nothing useful. `awarded` is the score's gain, if it has settled.
    """

    verdicts: Mapping[str, WordVerdict]
    scoring: ScoringFit
    acceptance: Acceptance
    gaps: IsolationGaps | None = None
    needs_word_points: bool = False
    awarded: int | None = None


class Observations(NamedTuple):
    """What the state has seen, apart from the numbers. Every attempt before `recorded_until_s` is recorded.

    The game was last seen to run at `last_active_s`. Frames have had one source since `source_since_s`.
    """

    capture_s: float
    interval_s: float
    last_active_s: float
    source_since_s: float
    displayed_words: Sequence[WordsDisplayed]
    recorded_until_s: float
    slots: SlotsObserved | None


class GameEstimator:
    """`estimate` is as of the last call of `set_plan` or `update`."""

    def __init__(self, config: RoundConfig, scoreboard: Scoreboard, loss_prior: Floats) -> None:
        self._config, self._scoreboard, self._loss_prior = config, scoreboard, loss_prior
        self.attempts = AttemptLog()
        self.tile_model = TileModel.from_profile(config.rules.profile)
        self.outcomes = OutcomeModel(loss_prior)
        self.score_deltas: dict[int, ScoreDelta] = {}  # By the index of the first attempt in each.
        self._verdicts: dict[str, WordVerdict] = {}
        self._frequency_ranks: dict[str, int] = {}
        self.attempt_count_since_gain = 0  # Since the first gain of a number.
        self.set_plan(Plan(), config.snapshot.board)

    def set_plan(self, plan: Plan, board: Board) -> None:
        config, attempts = self._config, self.attempts
        self.plan, self.board = plan, board
        self._frequency_ranks |= plan.frequency_ranks
        # By text. A word that may have been paid on an earlier board keeps the points that it had there.
        placements = {word.text: (word, word_board) for word, word_board in attempts.boards.items()}
        placements |= {
            word.text: (word, board) for word in (*plan.uncertain_words, *plan.words, *plan.short_words)
        }
        if not self.tile_model.is_static:
            paid = (attempt.word for attempt in attempts if attempt.effect is not Effect.NONE)
            placements |= {word.text: (word, attempts.boards[word]) for word in paid}
        boards = dict(placements.values())
        # A learned minimum above the rules' would postpone short words, at a cost if it is wrong.
        min_length = min(config.priors.get_min_length(config.rules, board), config.rules.min_length(board))
        self._scoring_model = ScoringModel(boards, config.rules, config.is_unknown_game)
        self._acceptance_model = AcceptanceModel(
            list(boards), self._frequency_ranks, min_length, config.is_judged
        )
        self.estimate = Estimate(
            self._verdicts, self._scoring_model.fit(self.score_deltas.values()), self._fit_acceptance()
        )

    def add_attempt(self, attempt: Attempt) -> None:
        self.attempt_count_since_gain += self._scoreboard.has_gained
        self.attempts.record(attempt, self.board)

    def discard_attempts_before(self, started_s: float) -> None:
        """Forget attempts that the game ignored. This is possible only until a number has risen."""
        if not self.outcomes.display.latency:
            self.attempts[:] = [attempt for attempt in self.attempts if attempt.started_s >= started_s]

    def update(self, observations: Observations, revision: Revision) -> None:
        outcomes, scoring, totals = self.outcomes, self.estimate.scoring, self._scoreboard.list_totals()
        self._verdicts = {}
        if self.attempts:
            outcomes.sightings.update(
                observations.displayed_words, self.attempts, observations.recorded_until_s
            )
            outcomes.update_display(self.attempts, totals, scoring, observations.source_since_s, revision)
            outcomes.update_words(self.attempts, self._build_priors(observations.slots))
            self._verdicts = self._judge_words(observations, totals)
            old_deltas, self.score_deltas = self.score_deltas, self._list_score_deltas()
            if self.score_deltas != old_deltas:
                scoring = self._scoring_model.fit(self.score_deltas.values())
        display = outcomes.display
        self.estimate = Estimate(
            self._verdicts,
            scoring,
            self._fit_acceptance(),
            gaps=self._compute_gaps(observations),
            needs_word_points=self._scoreboard.has_score and (display.counts_up or not display.has_counter),
            awarded=self._compute_settled_gain(totals),
        )

    def list_candidates(self) -> list[Word]:
        """Return the words to play on this board. If the rules are in doubt, so is their minimum length."""
        config = self._config
        min_length = config.priors.get_min_length(config.rules, self.board)
        if config.is_unknown_game or self.is_repriced:
            can_judge = self._scoreboard.has_gained and not config.handicap.limits_play
            min_length = min(min_length, SHORTEST_EVER if can_judge else SHORTEST_EVER + 1)
        return [*self.plan.words, *(word for word in self.plan.short_words if len(word.text) >= min_length)]

    def list_pending_attempts(self) -> list[Attempt]:
        """Omit those made before the board was cropped or extended, since their cells have other indices."""
        pending = self.attempts.list_pending(tiles_change=not self.tile_model.is_static)
        return [
            attempt
            for attempt in pending
            if len(self.attempts.boards[attempt.word].tiles) == len(self.board.tiles)
        ]

    @property
    def initial_values(self) -> tuple[int, int]:
        """The word counter and the score before the first attempt."""
        return self._scoreboard.get_initial_values(self.attempts[0].ended_s if self.attempts else inf)

    @property
    def has_scored(self) -> bool:
        """Whether a number has risen, words are listed, or the board has changed for a word."""
        model = self.tile_model
        has_word_list = len(self.outcomes.sightings.listed) >= _MIN_LISTED_WORD_COUNT
        if self._scoreboard.has_gained or has_word_list or not (model.is_static or model.is_specified):
            return True
        return model.is_specified and bool(self.attempts.list_consumed_words())

    @property
    def has_numbers(self) -> bool:
        return self._scoreboard.is_readable and not self._config.open_loop

    @property
    def is_repriced(self) -> bool:
        """Whether the game pays otherwise than the rules say, and the estimated points replace theirs."""
        return self.estimate.scoring.is_disproved and not self._config.has_specified_scoring

    @property
    def is_display_settled(self) -> bool:
        """Whether the newest frame shows all that the attempts have earned."""
        return self._is_settled(self._scoreboard.list_totals())

    @property
    def needs_calibration(self) -> bool:
        """Whether to let the display settle after the last attempt, to measure its latency."""
        if not (self.tile_model.is_static and self.attempts and self.has_numbers):
            return False
        if not self._scoreboard.has_gained:
            return len(self.attempts) == 1
        if self.attempt_count_since_gain == 0:
            return True  # The first gain also shows whether the score counts up.
        return (
            not self.outcomes.display.is_calibrated
            and self.attempt_count_since_gain < _MAX_CALIBRATION_WORD_COUNT
        )

    def _build_priors(self, slots: SlotsObserved | None) -> GamePriors:
        config, display = self._config, self.outcomes.display
        omissible_texts = self._list_omissible_texts(slots) if slots else set()
        displayed_texts = {
            attempt.word.text
            for attempt, posterior in zip(self.attempts, self.outcomes.attempt_posteriors, strict=False)
            if posterior.display_ratio > _MIN_DISPLAYED_RATIO
        }
        has_both_numbers = display.has_counter and display.has_score
        facts = DisplayFacts(
            has_bonus_words=self._scoreboard.has_bonus_words or config.rules.adjacency is Adjacency.ANY,
            is_corroborated=not config.is_unknown_game or config.is_judged or has_both_numbers,
            disagreement_probability=display.disagreement_probability,
            displayed_bonus_word_count=len(displayed_texts - omissible_texts) if slots else 0,
        )
        return GamePriors(
            self.estimate.acceptance.chances,
            self.estimate.scoring,
            self._loss_prior,
            found_earlier=_FOUND_EARLIER_PRIOR * any(self.initial_values),
            incomplete_display=choose_incomplete_prior(facts),
            omissible_texts=omissible_texts,
        )

    def _list_omissible_texts(self, slots: SlotsObserved) -> set[str]:
        """Return the played words of a wheel that a count of bonus words may omit.

        Those are its possible answers, and the words that were played after a counter had reached its total.
        """
        if self.plan.has_uncertain_slots:
            return {attempt.word.text for attempt in self.attempts}
        is_accounted_for = len(slots.open_slots) + len(slots.filling_texts) == len(self.plan.open_slots)
        undecided_slots = slots.open_slots if is_accounted_for else self.plan.open_slots
        language = self._config.rules.language
        return set(slots.filling_texts) | {
            attempt.word.text
            for attempt in self.attempts
            if attempt.ended_s + self.outcomes.display.settle_s > self._scoreboard.total_reached_s
            or any(fits_slot(attempt.word, slot, self.board, language) for slot in undecided_slots)
        }

    def _judge_words(self, observations: Observations, totals: Sequence[Totals]) -> dict[str, WordVerdict]:
        tries: dict[str, list[Attempt]] = defaultdict(list)
        for attempt in self.attempts:
            tries[attempt.word.text].append(attempt)
        displayed_until_s = self.outcomes.sightings.displayed_until_s
        if totals and self.has_numbers:  # They are faster than the list.
            displayed_until_s = (
                totals[-1].started_s - self.outcomes.display.settle_s - self.outcomes.display.min_rest_s
            )
        last_active_s = max(observations.last_active_s, self._scoreboard.last_gain_s)
        verdicts = {}
        for text, (_, found, unclaimed, is_observed) in self.outcomes.word_estimates.items():
            last_try = tries[text][-1]
            fair_tries = [attempt for attempt in tries[text] if not attempt.may_have_missed_board]
            posterior = WordPosterior(
                found,
                unclaimed,
                try_count=len(tries[text]),
                fair_try_count=len(fair_tries),
                is_observed=is_observed,
                is_pending=last_try.effect is None and last_try.ended_s > displayed_until_s,
                was_game_running=bool(fair_tries) and fair_tries[0].ended_s < last_active_s,
            )
            verdicts[text] = judge_word(posterior, self._config.open_loop)
        return verdicts

    def _list_score_deltas(self) -> dict[int, ScoreDelta]:
        """Omit the gains that were probably for a mistrace."""
        posteriors = self.outcomes.attempt_posteriors
        return {
            indices[0]: ScoreDelta(tuple(self.attempts[index].word.text for index in indices), points)
            for indices, points in self.outcomes.display.list_attributed_gains()
            if all(posteriors[index].accepted > 0.5 for index in indices)
        }

    def _fit_acceptance(self) -> Acceptance:
        validities = {text: estimate.validity for text, estimate in self.outcomes.word_estimates.items()}
        return self._acceptance_model.fit(
            {text: each for text, each in validities.items() if each.is_informative}
        )

    def _compute_gaps(self, observations: Observations) -> IsolationGaps | None:
        display = self.outcomes.display
        if not (self.tile_model.is_static and display.latency and self.has_numbers):
            return None
        min_latency_s = max(display.latency.min_s, -observations.capture_s - _CAPTURE_MARGIN_S)
        range_s = display.latency.max_s - min_latency_s
        outcome_s = points_s = range_s + observations.interval_s
        if display.counts_up:
            points_s += display.counting_s + display.min_rest_s
        return IsolationGaps(outcome_s if display.has_counter else points_s, points_s)

    def _is_settled(self, totals: Sequence[Totals]) -> bool:
        if not self.attempts:
            return bool(totals)
        return self.outcomes.display.is_settled(self.attempts[-1].ended_s, totals)

    def _compute_settled_gain(self, totals: list[Totals]) -> int | None:
        scores = [total for total in totals if total.points is not None]
        if not (self._scoreboard.has_score and self._is_settled(scores)):
            return None
        return (scores[-1].points or 0) - self.initial_values[1]
