"""Boards as they appear on a phone or in a window, and hints for them on request. Nothing is touched."""

import sys
import threading
from collections.abc import Generator, Iterator
from contextlib import suppress
from dataclasses import replace

from bot.answers.picking import Asked
from bot.answers.pictures import make_reader, review_reading
from bot.answers.printing import print_hint
from bot.answers.solving import Solved
from bot.answers.sources import Source
from bot.device.interfaces import Device
from bot.errors import DeviceError, WordswipeError
from bot.games.catalogue import Catalogue
from bot.games.rules import Choices
from bot.planning.coaching import Hint, hints_for, review_words
from bot.play.watch import watch_boards
from bot.report.coaching import format_invalid
from bot.text import Notify, counted, decode_text
from bot.vision.slots.reader import add_slots
from bot.words.entries import every_word


def device_sources(
    device: Device,
    catalogue: Catalogue,
    choices: Choices,
    wait_s: float,
    asked: Asked,
    notify: Notify,
) -> Generator[Source]:
    """Each new board. As in play, the app in front names the game, and failing that the picture does."""

    def game_in_front() -> str | None:
        with suppress(DeviceError):
            package = None if choices.game else device.foreground_package()
            if package and (profile := catalogue.for_package(package)):
                return profile.name
        return choices.game

    first_game = game_in_front()
    for pixels, reading in watch_boards(
        device, make_reader(catalogue, first_game, choices.language, notify), notify, wait_s
    ):
        if (game := game_in_front()) != first_game:
            reading = make_reader(catalogue, game, choices.language, notify).read(pixels, reading.layout)
        else:
            reading = add_slots(reading, pixels)
        yield Source.of(review_reading(replace(reading, picture=pixels), asked, notify))


class HintPrompt:
    """Gives the next hint for each empty line of input, and judges the words on any other."""

    def __init__(self, notify: Notify) -> None:
        self._notify = notify
        self._lock = threading.Lock()
        self._solved: Solved | None = None
        self._found: set[str] = set()
        self._hints: Iterator[Hint] = iter(())

    def begin(self, solved: Solved) -> None:
        """Turn to a new board, and give its first hint."""
        with self._lock:
            is_first, self._solved, self._found = self._solved is None, solved, set()
            self._hints = hints_for(solved.words_to_hint_at())
            for _ in range(1, solved.request.step or 1):
                next(self._hints, None)
            self._give_hint(solved)
        self._notify("Press Enter for the next hint, or type a word that you found.")
        if is_first:
            threading.Thread(target=self._listen, name="hints", daemon=True).start()

    def answer(self, line: str) -> None:
        with self._lock:
            if self._solved and (words := every_word(line)):
                self._judge(words, self._solved)
            elif self._solved:
                self._give_hint(self._solved)

    def _listen(self) -> None:
        # Unbuffered: a thread that waits inside sys.stdin's buffer holds a lock that Python needs to exit.
        with (
            suppress(OSError, ValueError, AttributeError),  # There is no input to read.
            open(sys.stdin.fileno(), "rb", buffering=0, closefd=False) as typed,
        ):
            for line in typed:
                try:
                    self.answer(decode_text(line))
                except WordswipeError as error:
                    self._notify(f"Error: {error}")

    def _give_hint(self, solved: Solved) -> None:
        print_hint(
            solved, next((hint for hint in self._hints if hint.word.text not in self._found), None), {}
        )

    def _judge(self, words: list[str], solved: Solved) -> None:
        whole = solved.whole
        review = review_words(words, whole.words, whole.board, whole.rules)
        for word in review.found:
            earns = (
                "was already counted" if word.text in self._found else f"earns {counted(word.score, 'point')}"
            )
            self._found.add(word.text)
            total = sum(each.score for each in whole.words if each.text in self._found)
            self._notify(f"{word.text.upper()} {earns}. You have {total:,}.")
        for invalid in review.invalid:
            self._notify(format_invalid(invalid, whole))
