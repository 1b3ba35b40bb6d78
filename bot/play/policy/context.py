"""Everything that the policies of one round share."""

from math import inf

from bot.games.controls import Entry
from bot.play.config import RoundConfig
from bot.play.inference.attempt import Timing
from bot.play.inference.attempt_log import AttemptLog
from bot.play.inference.display.model import Revision
from bot.play.inference.estimator import GameEstimator, Observations
from bot.play.inference.pace import Pace
from bot.play.input_modes import CLEAR, INPUT_MODES, SUBMIT, count_touch_events
from bot.play.policy.handicap import HandicapLimiter
from bot.play.policy.input_lock import InputLock
from bot.play.policy.scheduling import EntryCost, Rank, ScheduledWord, Scheduler, TimeCosts
from bot.play.policy.slot_order import SlotOrder
from bot.play.policy.spacing import WordSpacing
from bot.play.result import Ending
from bot.play.state import RoundState

_MAX_SCORE_RESERVE_S = 0.6
_UPDATE_INTERVAL_S = 0.5
_UPDATE_INTERVAL_S_PER_ATTEMPT = 0.004  # An update takes longer as the attempts accumulate.


class RoundOver(Exception):  # noqa: N818 (it is no error)
    """Raised by any policy to end the round. `play_round` catches it."""

    def __init__(self, ending: Ending) -> None:
        super().__init__(ending)
        self.ending = ending


class RoundContext:
    """`state` has the observations. The other attributes are conclusions, which the policies update."""

    def __init__(self, config: RoundConfig) -> None:
        self.config = config
        self.state = RoundState(config)
        self.pace = Pace(config.dwell_ms, config.controls.pause_ms, config.priors.timing)
        self.estimator = GameEstimator(config, self.state.scoreboard, self.pace.loss_prior)
        self.scheduler = Scheduler(self.attempts, config.priors.refused)
        self.handicap = HandicapLimiter(config.handicap, self.scheduler)
        self.spacing = WordSpacing(self.scheduler, config.handicap.limits_play, config.is_judged)
        self.input_lock = InputLock()
        self.slot_order = SlotOrder(self.state, self.estimator, config.rules.language)

        # The board
        self.active_area: tuple[range, range] | None = None  # Rows and columns, if some do not react.
        self.tool_tap_count = 0  # Of the current plan's taps.
        self.final_score: int | None = None  # From a results screen.
        self.interrupted_s = 0.0  # Spent without the board, apart from the changes that words caused.

        # Input
        self.input_mode = INPUT_MODES[config.controls.entry or Entry.SWIPE]
        self.is_input_detected = False
        self.has_reacted = False  # To any probe.
        self.entry_started_s = inf  # Of the attempt in progress, which is not yet in `attempts`.
        self.has_searched_buttons = False
        self.highlights_selection = False
        self.keeps_selection = False  # Whether tiles have stayed selected after a submission.

        self._updated_s = config.started_s
        self._applied_interval_count = 0

    @property
    def attempts(self) -> AttemptLog:
        return self.estimator.attempts

    @property
    def usable_buttons(self) -> list[str]:
        """The roles of the buttons to use. One that may restart the game is used only if necessary."""
        buttons = self.state.buttons
        return [role for role, button in buttons.items() if self.keeps_selection or not button.may_restart]

    @property
    def has_submit_button(self) -> bool:
        return SUBMIT in self.state.buttons

    @property
    def shows_running_game(self) -> bool:
        """Whether the screen has a ticking clock, or a labelled score and no clock that stands still."""
        state = self.state
        has_score_only = state.scoreboard.is_labelled and not state.countdown.has_clock
        return not self.config.is_illustration and (state.countdown.has_ticked or has_score_only)

    @property
    def may_be_no_round(self) -> bool:
        """Whether nothing shows yet that the board is more than an image in a menu or a tutorial."""
        return not (
            self.has_reacted or self.is_input_detected or self.estimator.has_scored or self.shows_running_game
        )

    @property
    def remaining_s(self) -> float:
        """A results screen hides the score, so a little of the game's time is reserved for reading it."""
        state, end_s = self.state, self.state.countdown.end_s
        if state.countdown.follows_game and state.scoreboard.has_score:
            end_s -= min(
                self.estimator.outcomes.display.settle_s + state.capture.interval_s, _MAX_SCORE_RESERVE_S
            )
        return min(end_s, self.config.deadline_s or inf) - state.now_s

    @property
    def is_update_due(self) -> bool:
        interval_s = _UPDATE_INTERVAL_S + _UPDATE_INTERVAL_S_PER_ATTEMPT * len(self.attempts)
        return self.state.now_s > self._updated_s + interval_s

    def get_entry_cost(self, timing: Timing) -> EntryCost:
        event_s = self.state.get_event_duration_s(timing.dwell_ms)
        has_clear = CLEAR in self.usable_buttons
        one_tile, two_tiles = (count_touch_events(self.input_mode, count, has_clear) for count in (1, 2))
        events_per_tile = two_tiles - one_tile
        return EntryCost((one_tile - events_per_tile) * event_s + timing.pause_s, events_per_tile * event_s)

    def select_word(self, rank: Rank | None = None) -> ScheduledWord | None:
        """Return the best word that fits the time and the handicap, among those of the lowest `rank`."""
        tile_model, pending = self.estimator.tile_model, self.estimator.list_pending_attempts()
        used_cells = set() if tile_model.is_static else {cell for each in pending for cell in each.word.path}
        eligible = self.scheduler.list_eligible(self.remaining_s - tile_model.transition_s, used_cells, rank)
        return self.handicap.select(eligible)

    def update_estimate(self, revision: Revision = Revision.RECENT_ATTEMPTS) -> None:
        """Derive the verdicts from the observations, and then the pace and the order of play from those."""
        state, tracking = self.state, self.state.tracking
        for interval in tracking.invalid_intervals[self._applied_interval_count :]:
            self.attempts.invalidate(interval)
        self._applied_interval_count = len(tracking.invalid_intervals)
        observations = Observations(
            capture_s=tracking.last_seen.at_s - tracking.last_seen.captured_s,
            interval_s=state.capture.interval_s,
            last_active_s=max(tracking.last_highlight_s, state.countdown.last_tick_s),
            source_since_s=state.capture_source_changed_s,
            displayed_words=state.displayed_words,
            recorded_until_s=self.entry_started_s,
            slots=state.observed_slots,
        )
        self.estimator.update(observations, revision)
        if self.is_input_detected:
            self._update_pace()
        self.rebuild_schedule()
        self._updated_s = state.now_s

    def rebuild_schedule(self) -> None:
        estimator = self.estimator
        costs = TimeCosts(
            get_entry_s=self.get_entry_cost(self.pace.timing).get_duration_s,
            transition_s=estimator.tile_model.transition_s,
            refusal_s=self.state.tracking.displacement_s,
        )
        self.scheduler.rebuild(
            estimator.list_candidates(), estimator.plan, estimator.estimate, costs, self.remaining_s
        )
        self.scheduler.queue = self.slot_order.reorder(
            self.scheduler.queue, self.remaining_s, costs.get_entry_s
        )
        self.handicap.update()

    def _update_pace(self) -> None:
        estimator, scheduler, outcomes = self.estimator, self.scheduler, self.estimator.outcomes
        if not scheduler.queue:
            return
        typical_word = scheduler.queue[len(scheduler.queue) // 2].word

        def get_duration_s(timing: Timing) -> float:
            return (
                self.get_entry_cost(timing).get_duration_s(typical_word) + estimator.tile_model.transition_s
            )

        # Where tiles change, most of the time goes in waiting for them, so a shorter dwell gains little.
        available_s = inf
        required_s = scheduler.required_s * self.handicap.estimate_played_fraction()
        # A judged round of a set number of words needs a verdict on each, which a loss would put in doubt.
        needs_every_verdict = self.config.is_judged and self.config.handicap.limits_play
        if estimator.tile_model.is_static and required_s and not needs_every_verdict:
            available_s = get_duration_s(self.pace.timing) * self.remaining_s / required_s
        self.pace.update(
            outcomes.loss_posterior,
            outcomes.observed_attempts,
            len(self.attempts),
            get_duration_s,
            available_s,
        )
