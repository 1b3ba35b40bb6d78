"""The order in which words are played, and played again."""

from collections.abc import Callable, Collection, Iterator, Sequence
from enum import IntEnum, auto
from typing import NamedTuple

from bot.board.grid import Cell
from bot.board.word import Word
from bot.play.events import Plan
from bot.play.inference.attempt import Attempt, Effect
from bot.play.inference.estimator import Estimate

PLANNED_TIME_FRACTION = 0.92
"""Of the remaining time. The rest is a margin for delays."""

_REFUSAL_SAMPLE_SIZE = 3
_MIN_USEFUL_RETRY_PROBABILITY = 0.1
# A group of words is unlikely once the board has shown this many refusals, and too few acceptances.
_MIN_GROUP_REFUSAL_COUNT = 2
_MIN_GROUP_ACCEPTANCE_RATE = 0.7


class Tier(IntEnum):
    """Lower tiers are played first. Within one, words go by their expected points per second."""

    PRIORITY = auto()  # `Plan.priority_texts`.
    NORMAL = auto()
    UNLIKELY = auto()  # On a changing board, of a group of words that the game has been refusing.
    DEFERRED = auto()  # A retry that will probably earn nothing, or a word refused in an earlier round.
    UNCERTAIN = auto()  # It crosses a tile whose letter is uncertain.
    FINAL = auto()  # It may fill a wheel's last answer slot, which ends the level.


class ScheduledWord(NamedTuple):
    """`probability` is that of earning the word's points with this attempt."""

    word: Word
    probability: float
    duration_s: float
    tier: Tier = Tier.NORMAL
    is_retry: bool = False


type Rank = Callable[[ScheduledWord], float]


class EntryCost(NamedTuple):
    fixed_s: float
    per_tile_s: float

    def get_duration_s(self, word: Word) -> float:
        return self.fixed_s + self.per_tile_s * len(word.path)


class TimeCosts(NamedTuple):
    """Besides its entry, every word costs `transition_s`, and a refused one `refusal_s`."""

    get_entry_s: Callable[[Word], float]
    transition_s: float = 0.0
    refusal_s: float = 0.0


class Scheduler:
    """`queue` has the words in playing order, as of `estimate`. `played` has those attempted, by text."""

    estimate: Estimate

    def __init__(self, attempts: Sequence[Attempt], refused_earlier: Collection[str] = ()) -> None:
        self._attempts, self._refused_earlier = attempts, refused_earlier
        self.queue: list[ScheduledWord] = []
        self.played: dict[str, Word] = {}
        self.required_s = 0.0  # For the words that are likely to earn points.

    @property
    def has_new_words(self) -> bool:
        return any(not scheduled.is_retry for scheduled in self.queue)

    def rebuild(
        self, words: Sequence[Word], plan: Plan, estimate: Estimate, costs: TimeCosts, remaining_s: float
    ) -> None:
        self.estimate, self._costs = estimate, costs
        self.played = {attempt.word.text: attempt.word for attempt in self._attempts}
        schedule = self._schedule_planned_move if plan.is_ordered else self._schedule_word
        queue = [scheduled for word in words if (scheduled := schedule(word))]
        queue.sort(key=self._compute_score_rate, reverse=True)
        deferred_texts = self._list_deferred_refusals(queue, remaining_s)
        is_unlikely = _build_unlikely_filter(self._attempts, estimate.acceptance.surest)

        def get_tier(scheduled: ScheduledWord) -> Tier:
            text = scheduled.word.text
            is_useless_retry = scheduled.is_retry and scheduled.probability <= _MIN_USEFUL_RETRY_PROBABILITY
            if is_useless_retry or text in deferred_texts:
                return Tier.DEFERRED
            if is_unlikely(text):
                return Tier.UNLIKELY
            return Tier.PRIORITY if text in plan.priority_texts else Tier.NORMAL

        queue = [scheduled._replace(tier=get_tier(scheduled)) for scheduled in queue]
        self.required_s = sum(
            each.duration_s for each in queue if not each.is_retry or each.tier < Tier.DEFERRED
        )
        self.queue = sorted([*queue, *self._schedule_uncertain_words(plan)], key=lambda each: each.tier)

    def list_eligible(
        self, remaining_s: float, used_cells: Collection[Cell] = (), rank: Rank | None = None
    ) -> Iterator[ScheduledWord]:
        """Yield the words that fit in `remaining_s` and avoid `used_cells`, best first or by `rank`."""
        queue = (
            sorted(self.queue, key=lambda each: (each.tier > Tier.NORMAL, rank(each))) if rank else self.queue
        )
        for scheduled in queue:
            if scheduled.duration_s <= remaining_s and not any(
                cell in used_cells for cell in scheduled.word.path
            ):
                yield scheduled

    def mark_played(self, scheduled: ScheduledWord) -> None:
        """Remove the word from the queue. The next `rebuild` puts it back if it needs a retry."""
        word = scheduled.word
        self.queue = [other for other in self.queue if other.word.text != word.text]
        self.played[word.text] = word
        if not scheduled.is_retry:
            self.required_s = max(0.0, self.required_s - scheduled.duration_s)

    def _schedule_word(self, word: Word) -> ScheduledWord | None:
        """A played word is retried if its verdict has a `retry_probability`: see `judge_word`."""
        probability, verdict = (
            self.estimate.acceptance.chances[word.text],
            self.estimate.verdicts.get(word.text),
        )
        if not probability:
            return None
        if not verdict:
            return ScheduledWord(word, probability, self._costs.get_entry_s(word))
        if verdict.retry_probability is None:
            return None
        return ScheduledWord(word, verdict.retry_probability, self._costs.get_entry_s(word), is_retry=True)

    def _schedule_planned_move(self, word: Word) -> ScheduledWord:
        """The move of an ordered plan is made whatever became of its word before."""
        scheduled = ScheduledWord(
            word, self.estimate.acceptance.chances[word.text] or 1, self._costs.get_entry_s(word)
        )
        verdict = self.estimate.verdicts.get(word.text)
        return scheduled._replace(is_retry=verdict is not None and verdict.posterior.found < 0.5)

    def _schedule_uncertain_words(self, plan: Plan) -> list[ScheduledWord]:
        """Each is tried once, since no verdict could say whether its letters were right."""
        words = (word for word in plan.uncertain_words if word.text not in self.played)
        return [
            ScheduledWord(word, probability, self._costs.get_entry_s(word), Tier.UNCERTAIN)
            for word in words
            if (probability := self.estimate.acceptance.chances[word.text])
        ]

    def _compute_score_rate(self, scheduled: ScheduledWord) -> float:
        expected_points = scheduled.probability * self.estimate.scoring.estimates[scheduled.word.text]
        expected_wait_s = self._costs.transition_s + (1 - scheduled.probability) * self._costs.refusal_s
        return expected_points / (scheduled.duration_s + expected_wait_s)

    def _list_deferred_refusals(self, queue: Sequence[ScheduledWord], remaining_s: float) -> set[str]:
        """Return the words to defer because an earlier round refused them, unless one of those has landed.

        If time is too short to reach deferred words, a sample of them is played on schedule, as a check.
        """
        retested = [text for text in self.played if text in self._refused_earlier]
        verdicts = self.estimate.verdicts
        if any(text in verdicts and verdicts[text].is_probably_landed for text in retested):
            return set()
        new_words = [scheduled for scheduled in queue if not scheduled.is_retry]
        texts = [
            scheduled.word.text for scheduled in new_words if scheduled.word.text in self._refused_earlier
        ]
        is_time_short = (
            sum(scheduled.duration_s for scheduled in new_words) > remaining_s * PLANNED_TIME_FRACTION
        )
        sample_size = max(0, _REFUSAL_SAMPLE_SIZE - len(retested)) if is_time_short else 0
        return set(texts[sample_size:])


def _build_unlikely_filter(
    attempts: Sequence[Attempt], common_texts: Collection[str]
) -> Callable[[str], bool]:
    """Return a predicate for the words of any group that a changing board has mostly refused.

    The groups are the rare words, and the words that are longer than any accepted so far.
    """
    accepted = [each.word.text for each in attempts if each.effect in (Effect.WHOLE, Effect.SOME)]
    refused = {
        each.word.text for each in attempts if each.effect is Effect.NONE and not each.may_have_missed_board
    }
    max_length = max(map(len, accepted), default=0)

    def is_rare(text: str) -> bool:
        return text not in common_texts

    def is_too_long(text: str) -> bool:
        return len(text) > max_length

    def is_mostly_refused(is_member: Callable[[str], bool], refusals: Collection[str]) -> bool:
        refusal_count, acceptance_count = sum(map(is_member, refusals)), sum(map(is_member, accepted))
        total = refusal_count + acceptance_count
        return (
            refusal_count >= _MIN_GROUP_REFUSAL_COUNT
            and acceptance_count < _MIN_GROUP_ACCEPTANCE_RATE * total
        )

    avoids_rare = is_mostly_refused(is_rare, refused)
    # The refusal of a rare word says nothing about its length.
    avoids_long = bool(accepted) and is_mostly_refused(
        is_too_long, [text for text in refused if not is_rare(text)]
    )
    return lambda text: (avoids_rare and is_rare(text)) or (avoids_long and is_too_long(text))
