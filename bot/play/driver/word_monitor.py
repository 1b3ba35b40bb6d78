"""Reports which played words the game displays outside the board."""

from collections.abc import Callable, Iterable

from bot.clock import Clock
from bot.device.frame import Frame
from bot.pixels import Box
from bot.play.driver.event_queue import EventQueue
from bot.play.events import WordsDisplayed
from bot.play.inference.sightings import is_subsequence
from bot.vision.changed_text import ScreenWords, normalize_word

_MIN_INTERVAL_S = 0.3
# The pause after a read, as a multiple of its duration. The longer one applies while no list is in sight.
_PAUSE_RATIO = 4
_IDLE_PAUSE_RATIO = 19
_MAX_FRUITLESS_READ_COUNT = 8
_ECHOED_WORD_COUNT = 2
_MISTRACE_SOURCE_COUNT = 20

type BoardFrame = tuple[Frame, Box]
"""A frame, and where it shows the board."""


class WordMonitor:
    """Reads on its own thread, from the first word on. Other text is never reported, and so never logged."""

    def __init__(
        self, clock: Clock, events: EventQueue, reference: BoardFrame, get_newest: Callable[[], BoardFrame]
    ) -> None:
        self._clock, self._events, self._reference, self._get_newest = clock, events, reference, get_newest
        # Both map a normalized word to its text. The thread reads them, so they are never modified.
        self._played: dict[str, str] = {}
        self._sought: dict[str, str] = {}
        self._stop_requested, self._stopped = clock.signal(), clock.signal()
        self._stopped.set()

    def add_played_word(self, text: str) -> None:
        is_first = not self._played
        self._played = self._played | {normalize_word(text): text}
        if is_first:
            self._stopped = self._clock.spawn(self._run, "words")

    def set_sought_words(self, texts: Iterable[str]) -> None:
        self._sought = {normalize_word(text): text for text in texts}

    def stop(self) -> None:
        self._stop_requested.set()
        self._stopped.wait()

    def _run(self) -> None:
        try:
            if not self._stop_requested.wait(_MIN_INTERVAL_S):
                self._read_until_stopped()
        except Exception as error:  # The driver raises it on the policy's thread.
            self._events.put_error(error)

    def _read_until_stopped(self) -> None:
        reference, reference_box = self._reference
        screen_words = ScreenWords(reference.pixels, reference_box)
        reported_texts: set[str] = set()
        pause_s, fruitless_count = _MIN_INTERVAL_S, 0
        while not self._stop_requested.wait(pause_s):
            started_s, (frame, board_box) = self._clock.now(), self._get_newest()
            if frame.size != reference.size:
                continue
            echoed_texts = list(self._played.values())[-_ECHOED_WORD_COUNT:]
            screen_words.update(frame.pixels, board_box)
            added = self._select_played(screen_words.list_added_words())
            # If the page has scrolled, every word looks different.
            marked_words = screen_words.list_marked_words(self._sought) if board_box == reference_box else ()
            marked = frozenset(self._sought[word] for word in marked_words)
            self._events.put(WordsDisplayed(frame.ended_s, frame.started_s, added, marked))

            new_texts = (added & set(self._played.values())).difference(echoed_texts) | marked
            fruitless_count = fruitless_count + 1 if new_texts <= reported_texts else 0
            reported_texts |= new_texts
            ratio = _PAUSE_RATIO if fruitless_count < _MAX_FRUITLESS_READ_COUNT else _IDLE_PAUSE_RATIO
            pause_s = max(_MIN_INTERVAL_S, ratio * (self._clock.now() - started_s))

    def _select_played(self, words: Iterable[str]) -> frozenset[str]:
        """Keep the played words, and those that a mistrace of a recent one may have spelt."""
        played = self._played
        recent_words = list(played)[-_MISTRACE_SOURCE_COUNT:]
        return frozenset(
            played.get(word, word)
            for word in words
            if word in played or any(is_subsequence(word, recent) for recent in recent_words)
        )
