"""Watches a wheel's answer slots, and waits for the end of the level once they may be full."""

import logging

from bot.play.commands import ReadSlots
from bot.play.events import SlotsObserved
from bot.play.inference.attempt import Effect
from bot.play.policy.context import RoundContext, RoundOver
from bot.play.policy.primitives import has_passed, wait_for_event, wait_until
from bot.play.result import Ending
from bot.play.runner import Policy

logger = logging.getLogger(__name__)

_READ_INTERVAL_S = 0.2
_LEVEL_END_TIMEOUT_S = 4.0  # A wheel that stays for longer has a slot that was not read.


class SlotWatcher:
    def __init__(self, context: RoundContext) -> None:
        self._context = context
        self._read_s = context.state.now_s
        self._recorded_texts: set[str] = set()
        self._has_waited_for_end = False

    @property
    def is_read_due(self) -> bool:
        context = self._context
        return bool(context.estimator.plan.open_slots) and has_passed(
            context.state, self._read_s + _READ_INTERVAL_S
        )

    def read_slots(self) -> Policy[None]:
        """Raises `RoundOver` if the slots are full and the wheel goes."""
        context, state = self._context, self._context.state
        earlier = state.observed_slots
        yield ReadSlots()
        self._read_s = state.now_s
        if (observed := state.observed_slots) and (not earlier or earlier.open_slots != observed.open_slots):
            logger.debug("Open slots: %s.", [slot.pattern for slot in observed.open_slots])
            self._record_effects(observed)
            context.update_estimate()
        if context.slot_order.is_complete and not self._has_waited_for_end:
            self._has_waited_for_end = True
            deadline_s = state.now_s + min(_LEVEL_END_TIMEOUT_S, context.remaining_s)
            yield from wait_until(state, lambda: not state.tracking.is_visible, deadline_s)
            if not (state.tracking.is_visible and context.scheduler.has_new_words):
                raise RoundOver(Ending.FINISHED)

    def wait_for_reveal(self) -> Policy[None]:
        """Let the last word reach its slot. A further swipe could land on the level's closing dialog."""
        state = self._context.state
        while self._context.slot_order.is_revealing:
            if self.is_read_due:
                yield from self.read_slots()
            else:
                yield from wait_for_event(state, self._read_s + _READ_INTERVAL_S)

    def _record_effects(self, observed: SlotsObserved) -> None:
        """A word in its slot is a change of the board, which its last try before that frame caused."""
        attempts = self._context.attempts
        last_indices = {
            attempt.word.text: index
            for index, attempt in enumerate(attempts)
            if attempt.word.text in observed.filling_texts and attempt.ended_s < observed.at_s
        }
        for text, index in last_indices.items():
            if text not in self._recorded_texts:
                attempts[index] = attempts[index].having(Effect.WHOLE)
                self._recorded_texts.add(text)
