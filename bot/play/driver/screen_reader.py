"""Reads what lies outside the board: text, buttons and results."""

from collections.abc import Sequence

from bot.pixels import Pixels, Point
from bot.play.commands import FindWordButtons
from bot.play.events import FoundButton, TextLine
from bot.play.input_modes import CLEAR, SUBMIT
from bot.vision.buttons import Button, ButtonWatch, WordButtons, find_button, find_word_buttons, list_labels
from bot.vision.frame_difference import ScreenChange
from bot.vision.playable import Results, read_results
from bot.vision.reading import Layout


class ScreenReader:
    """Remembers the buttons that it has found, and skips the searches of an unchanged screen."""

    def __init__(self) -> None:
        self._watches: dict[str, ButtonWatch] = {}
        self._last_search: tuple[Pixels, Sequence[str], dict[str, FoundButton]] | None = None
        self._last_without_results: Pixels | None = None

    def read_lines(self, image: Pixels, layout: Layout | None) -> tuple[TextLine, ...]:
        labels = list_labels(image, layout)
        return tuple(TextLine(label.text, label.centre, bool(is_framed)) for label, is_framed in labels)

    def read_results(self, image: Pixels) -> Results | None:
        if self._last_without_results is not None and not ScreenChange(self._last_without_results, image):
            return None
        results = read_results(image)
        self._last_without_results = None if results else image
        return results

    def find_word_buttons(
        self, image: Pixels, layout: Layout, command: FindWordButtons
    ) -> dict[str, FoundButton]:
        detected = find_word_buttons(image, layout) if command.detect else WordButtons()
        submit = find_button(image, command.submit_name) if command.submit_name else detected.submit
        clear = find_button(image, command.clear_name) if command.clear_name else detected.clear
        buttons = {}
        if submit:
            buttons[SUBMIT] = self._watch_button(image, SUBMIT, submit)
        if clear:
            buttons[CLEAR] = self._watch_button(
                image, CLEAR, clear, detected.may_restart and not command.clear_name
            )
        return buttons

    def find_named_buttons(self, image: Pixels, names: Sequence[str]) -> dict[str, FoundButton]:
        if self._last_search:
            last_image, last_names, buttons = self._last_search
            if names == last_names and not ScreenChange(last_image, image):
                return buttons
        found = {name: find_button(image, name) for name in names}
        buttons = {name: self._watch_button(image, name, button) for name, button in found.items() if button}
        self._last_search = image, names, buttons
        return buttons

    def locate_buttons(self, image: Pixels, keys: Sequence[str]) -> dict[str, Point]:
        centres = {key: self._watches[key].locate(image) for key in keys}
        return {key: centre for key, centre in centres.items() if centre}

    def _watch_button(
        self, image: Pixels, key: str, button: Button, may_restart: bool = False
    ) -> FoundButton:
        self._watches[key] = ButtonWatch(image, button)
        left, _, right, _ = button.box
        return FoundButton(button.text, button.centre, is_positional=left == right, may_restart=may_restart)
