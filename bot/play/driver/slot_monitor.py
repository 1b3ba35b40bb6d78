"""Reports what a wheel's answer slots show, and which played words have filled them."""

from collections.abc import Sequence

from bot.board.slot import Slot, find_crossings
from bot.board.word import Word
from bot.device.frame import Frame
from bot.planning.slot_answers import fits_slot
from bot.play.driver.event_queue import EventQueue
from bot.play.events import SlotsObserved
from bot.vision.reading import Reading
from bot.vision.slots.tracker import SlotTracker


class SlotMonitor:
    """`slots` are as `frame` shows them, beside the wheel of `reading`."""

    def __init__(
        self, events: EventQueue, frame: Frame, reading: Reading, slots: Sequence[Slot], language: str
    ) -> None:
        self._events, self._board, self._initial_slots, self._language = (
            events,
            reading.board,
            slots,
            language,
        )
        self._crossings = find_crossings(slots)
        self._tracker = SlotTracker(frame.pixels, slots, reading.board)
        self._played_words: dict[str, Word] = {}
        self._last_captured_s = frame.started_s

    def add_played_word(self, word: Word) -> None:
        self._played_words[word.text] = word

    def read(self, frame: Frame) -> None:
        """Put the event for `frame`, unless it has been read."""
        if frame.started_s <= self._last_captured_s:
            return
        self._last_captured_s = frame.started_s
        slots = self._tracker.read(frame.pixels)
        texts = [self._find_filling_text(slot, index) for index, slot in enumerate(slots)]
        open_slots = tuple(
            slot for slot, text in zip(slots, texts, strict=True) if not (text or slot.is_filled)
        )
        filling_texts = frozenset(filter(None, texts))
        self._events.put(SlotsObserved(frame.ended_s, frame.started_s, open_slots, filling_texts))

    def _find_filling_text(self, slot: Slot, slot_index: int) -> str | None:
        """Return the one played word that has appeared in `slot`.

        Only the boxes that the slot shares with no other count. Another word may have filled a shared one,
        and some games leave it blank until both are found.
        """
        shared_indices = {crossing.box_index for crossing in self._crossings[slot_index]}
        own_indices = [index for index in range(slot.length) if index not in shared_indices]
        blank_indices = [index for index in own_indices if not self._initial_slots[slot_index].letters[index]]
        # A closing dialog may cover the slot before its last letter arrives.
        if 2 * sum(bool(slot.letters[index]) for index in blank_indices) <= len(blank_indices):
            return None
        texts = [
            text
            for text, word in self._played_words.items()
            if fits_slot(word, slot, self._board, self._language)
        ]
        return texts[0] if len(texts) == 1 else None
