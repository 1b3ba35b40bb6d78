"""Orders a wheel's words so that its answer slots are filled, and the last of them after all bonus words."""

from collections import Counter
from collections.abc import Callable, Sequence

from bot.board.slot import Slot
from bot.board.word import Word
from bot.planning.slot_answers import fits_slot
from bot.play.inference.estimator import GameEstimator
from bot.play.policy.scheduling import ScheduledWord, Tier
from bot.play.state import RoundState

_REVEAL_TIMEOUT_S = 2.5  # From the entry of a word until it is in its slot, and has been read there.
_MAX_PAUSE_S = 0.6
_MAX_SLOT_TRY_COUNT = 3
_SLOT_RETRY_PROBABILITY = 0.1
_FINISHING_MARGIN_S = 6.0  # Allows for a second try.


class SlotOrder:
    """Filling the last slot ends a level. So the words that fit one reserved slot are played last."""

    def __init__(self, state: RoundState, estimator: GameEstimator, language: str) -> None:
        self._state, self._estimator, self._language = state, estimator, language
        self._reserved_centres: tuple[tuple[int, int], ...] = ()

    @property
    def is_complete(self) -> bool:
        return bool(self._estimator.plan.open_slots) and not self._open_slots

    @property
    def may_be_complete(self) -> bool:
        """Whether the last word may have filled the only open slot, which an overlay may then hide."""
        attempts, slots = self._estimator.attempts, self._open_slots
        return self.is_complete or (
            len(slots) == 1 and bool(attempts) and self._fits(attempts[-1].word, slots[0])
        )

    @property
    def has_filled_slot(self) -> bool:
        observed = self._state.observed_slots
        return bool(observed and observed.filling_texts)

    @property
    def is_revealing(self) -> bool:
        """Whether the last word may yet appear in an open slot."""
        return bool(self._open_slots) and self._state.now_s < self._state.lifted_s + _REVEAL_TIMEOUT_S

    def get_pause_s(self, queue: Sequence[ScheduledWord], remaining_s: float) -> float:
        """Return the spare time per word. A wheel game may lose a word that starts during an animation."""
        if not self._open_slots:
            return 0.0
        new_words = [scheduled for scheduled in queue if not scheduled.is_retry]
        spare_s = remaining_s - 2 * _FINISHING_MARGIN_S - sum(scheduled.duration_s for scheduled in new_words)
        return min(_MAX_PAUSE_S, max(0.0, spare_s) / max(len(new_words), 1))

    def reorder(
        self, queue: Sequence[ScheduledWord], remaining_s: float, get_entry_s: Callable[[Word], float]
    ) -> list[ScheduledWord]:
        """Return `queue` with the words of open slots first, except those of the reserved one."""
        if not self._open_slots:
            return list(queue)
        candidates = {
            slot: [word for word in self._estimator.plan.words if self._fits(word, slot)]
            for slot in self._open_slots
        }
        reserved_words = self._reserve_slot(candidates)
        finishing_s = sum(get_entry_s(word) + _REVEAL_TIMEOUT_S for word in reserved_words)
        has_spare_time = remaining_s > finishing_s + _FINISHING_MARGIN_S
        held_texts = {word.text for word in reserved_words if has_spare_time}

        due_words = {word.text: word for words in candidates.values() for word in self._list_due_words(words)}
        played_texts = {attempt.word.text for attempt in self._estimator.attempts}
        queued = {scheduled.word.text: scheduled for scheduled in queue}
        for text, word in due_words.items():
            if text not in queued:
                is_retry = text in played_texts
                queued[text] = ScheduledWord(
                    word, _SLOT_RETRY_PROBABILITY, get_entry_s(word), is_retry=is_retry
                )

        urgent = [each._replace(tier=Tier.PRIORITY) for text, each in queued.items() if text in due_words]
        others = [
            each._replace(tier=max(each.tier, Tier.NORMAL))
            for text, each in queued.items()
            if text not in due_words
        ]
        # The most probable of the held words goes last, as the others may be bonus words.
        held = [each._replace(tier=Tier.FINAL) for each in reversed(urgent) if each.word.text in held_texts]
        unheld = [each for each in (*urgent, *others) if each.word.text not in held_texts]
        return sorted([*unheld, *held], key=lambda each: each.tier)

    @property
    def _open_slots(self) -> tuple[Slot, ...]:
        observed = self._state.observed_slots
        return observed.open_slots if observed else self._estimator.plan.open_slots

    def _fits(self, word: Word, slot: Slot) -> bool:
        return fits_slot(word, slot, self._estimator.board, self._language)

    def _reserve_slot(self, candidates: dict[Slot, list[Word]]) -> list[Word]:
        """Return the reserved slot's candidates. The slot with the fewest is reserved, until it is filled."""
        reservable = {slot.centres: words for slot, words in candidates.items() if words}
        if self._reserved_centres not in reservable:
            self._reserved_centres = min(reservable, key=lambda centres: len(reservable[centres]), default=())
        return reservable.get(self._reserved_centres, [])

    def _list_due_words(self, candidates: Sequence[Word]) -> list[Word]:
        """Return those `candidates` of one open slot that have had the fewest tries.

        A slot that stays open after all were tried shows that its word was lost, whatever the verdicts say.
        """
        texts = {word.text for word in candidates}
        attempts = [attempt for attempt in self._estimator.attempts if attempt.word.text in texts]
        try_counts = Counter(attempt.word.text for attempt in attempts)
        min_count = min((try_counts[text] for text in texts), default=0)
        may_appear = any(self._state.now_s < attempt.ended_s + _REVEAL_TIMEOUT_S for attempt in attempts)
        if min_count >= _MAX_SLOT_TRY_COUNT or (min_count and may_appear):
            return []
        return [word for word in candidates if try_counts[word.text] == min_count]
