"""Starts rounds with nobody at the device: launches the app, and presses the buttons that were named."""

import logging
import re
from dataclasses import dataclass, field
from math import inf

from bot.games.controls import BACK
from bot.play.commands import (
    CheckProcess,
    FindNamedButtons,
    LaunchApp,
    LocateButtons,
    Notify,
    PerformGesture,
    PrepareTouch,
    PressBack,
    QueryForeground,
)
from bot.play.events import (
    BoardRead,
    ButtonsFound,
    ButtonsLocated,
    ForegroundObserved,
    FoundButton,
    ProcessChecked,
    ScreenIdentified,
)
from bot.play.policy.primitives import perform_gesture, request_reply
from bot.play.policy.scrolling import PageScroller
from bot.play.runner import Policy
from bot.play.snapshot import BoardSnapshot
from bot.play.state import DeviceState

logger = logging.getLogger(__name__)

_ACTION_INTERVAL_S = 1.0
_REPEAT_INTERVAL_S = 6.0
_UNLABELLED_PRESS_DELAY_S = 2.0  # Back and X,Y cannot be checked against the screen, so it must have settled.
_RELAUNCH_DELAY_S = 10.0
_EFFECT_TIMEOUT_S = 3.0
_TAP_DWELL_MS = 60.0
_HOME_SCREEN_PACKAGE = re.compile(r"launcher|systemui|\.home$", re.IGNORECASE)


@dataclass(slots=True)
class NavigationMemory:
    """What is kept from one wait to the next.

    `first_package` is the first app seen in front, other than the home screen. `layout_ids` has the screen
    layout on which each X,Y button first had an effect that led to a round.
    """

    first_package: str | None = None
    layout_ids: dict[str, int] = field(default_factory=dict)


@dataclass(frozen=True, slots=True, kw_only=True)
class NavigationSettings:
    """`button_names` are pressed only in one of `game_packages`, or without those, in the first app seen.

    `density` is the screen's pixels per dp, if known.
    """

    button_names: tuple[str, ...] = ()
    game_packages: tuple[str, ...] = ()
    launch_package: str | None = None
    density: float | None = None


class Navigator:
    """Acts during one wait for a board. `previous_board` is the previous round's board."""

    def __init__(
        self,
        state: DeviceState,
        settings: NavigationSettings,
        memory: NavigationMemory,
        previous_board: BoardSnapshot | None,
    ) -> None:
        self._state, self._memory, self._names = state, memory, settings.button_names
        self._game_packages, self._launch_package = settings.game_packages, settings.launch_package
        self._scroller = PageScroller(state, previous_board, settings.density) if previous_board else None
        self.finds_no_button = False
        self._started_s = self._in_front_s = state.now_s
        self._launch_checked_s = self._launched_s = -inf
        self._pressed_s: dict[str, float] = {}
        self._layout_since: ScreenIdentified | None = None
        self._positional_presses: list[tuple[str, ScreenIdentified]] = []
        self._effective_layout_ids: dict[str, int] = {}

    @property
    def acted_s(self) -> float:
        """The time of the last action, or minus infinity."""
        scrolled_s = self._scroller.scrolled_s if self._scroller else -inf
        return max(self._launched_s, scrolled_s, *self._pressed_s.values())

    @property
    def awaits_first_press(self) -> bool:
        return bool(self._names) and self.acted_s == -inf

    def record_press_effect(self, screen: ScreenIdentified) -> None:
        """Note whether the last press by position has changed the screen."""
        for name, old in self._positional_presses[-1:]:
            if screen.screen_id != old.screen_id and screen.captured_s < old.captured_s + _EFFECT_TIMEOUT_S:
                self._effective_layout_ids[name] = old.layout_id

    def confirm_presses(self) -> None:
        """To be called when a round begins, which shows that the presses that had an effect were right."""
        self._memory.layout_ids |= self._effective_layout_ids

    def record_initial_app(self) -> Policy[None]:
        """Note which app is in front at the start, before the user can switch to another."""
        if self._names and not self._game_packages:
            yield from self._is_game_in_front()

    def launch_if_needed(self) -> Policy[None]:
        """Start the app if it has stopped, or bring it back if another has long been in front."""
        package, now_s = self._launch_package, self._state.now_s
        if not package or now_s < self._launch_checked_s + _ACTION_INTERVAL_S:
            return
        is_first_check, self._launch_checked_s = self._launch_checked_s == -inf, now_s
        foreground = yield from request_reply(QueryForeground(), ForegroundObserved)
        if foreground.package == package:
            self._in_front_s = now_s
            return
        if now_s < self._launched_s + _RELAUNCH_DELAY_S:
            return
        if not is_first_check and now_s < self._in_front_s + _RELAUNCH_DELAY_S:
            process = yield from request_reply(CheckProcess(package), ProcessChecked)
            if process.is_running:
                return
        yield Notify(f"Starting {package}.")
        yield LaunchApp(package)
        self._launched_s = now_s

    def take_next_action(self, screen: ScreenIdentified, read: BoardRead) -> Policy[None]:
        """Take at most one action on a screen that shows no new board."""
        if not self._names or screen.captured_s < self.acted_s + _ACTION_INTERVAL_S:
            return
        self.finds_no_button = False
        if not (yield from self._is_game_in_front()):
            self._layout_since = None
            return
        if not self._layout_since or self._layout_since.layout_id != screen.layout_id:
            self._layout_since = screen
        found = yield from request_reply(FindNamedButtons(self._text_names), ButtonsFound)
        settled_s = (
            max(self._started_s, self.acted_s, self._layout_since.captured_s) + _UNLABELLED_PRESS_DELAY_S
        )
        name = self._choose_button(found.buttons, screen, may_press_unlabelled=self._state.now_s > settled_s)
        if name:
            yield from self._press(name, found.buttons.get(name), screen)
            return
        self.finds_no_button = all(button.is_positional for button in found.buttons.values())
        is_due = screen.captured_s > self._started_s + _ACTION_INTERVAL_S
        if self._scroller and is_due and not (found.buttons or self._pressed_s):
            yield from self._scroller.scroll_to_button(self._text_names, read)

    def restore_scroll(self, screen: ScreenIdentified, read: BoardRead) -> Policy[bool]:
        """After a press, undo any scrolling step by step. Return whether that is still in progress."""
        scroller = self._scroller
        if not (scroller and scroller.is_scrolled and self._pressed_s):
            return False
        if screen.captured_s < self.acted_s + _ACTION_INTERVAL_S:
            return True
        return (yield from self._is_game_in_front()) and (yield from scroller.scroll_back(read))

    @property
    def _text_names(self) -> tuple[str, ...]:
        return tuple(name for name in self._names if name != BACK)

    def _is_game_in_front(self) -> Policy[bool]:
        foreground = yield from request_reply(QueryForeground(), ForegroundObserved)
        package, memory = foreground.package, self._memory
        if not package:
            return False
        if self._game_packages:
            return package in self._game_packages
        if not memory.first_package and not _HOME_SCREEN_PACKAGE.search(package):
            logger.debug("%s is the first app in front, so buttons are pressed only there.", package)
            memory.first_package = package
        return package == memory.first_package

    def _choose_button(
        self, buttons: dict[str, FoundButton], screen: ScreenIdentified, may_press_unlabelled: bool
    ) -> str | None:
        """Labelled buttons go before Back and X,Y. After a press, the names that follow it go first."""
        labelled = {name for name, button in buttons.items() if not button.is_positional}
        last_name = max(self._pressed_s, key=self._pressed_s.__getitem__, default=None)
        start_index = self._names.index(last_name) + 1 if last_name else 0
        for name in (*self._names[start_index:], *self._names[:start_index]):
            is_due = self._state.now_s > self._pressed_s.get(name, -inf) + _REPEAT_INTERVAL_S
            if labelled:
                is_applicable = name in labelled and is_due
            elif name == BACK:
                is_applicable = may_press_unlabelled and is_due
            else:
                is_applicable = (
                    may_press_unlabelled and name in buttons and self._allows_position(name, screen)
                )
            if is_applicable:
                return name
        return None

    def _allows_position(self, name: str, screen: ScreenIdentified) -> bool:
        """X,Y is pressed once on a screen, and after it has worked, only on screens with that layout."""
        if any(
            other == name and old.screen_id == screen.screen_id for other, old in self._positional_presses
        ):
            return False
        return self._memory.layout_ids.get(name, screen.layout_id) == screen.layout_id

    def _press(self, name: str, button: FoundButton | None, screen: ScreenIdentified) -> Policy[None]:
        """The search took time, so the app and the button are checked again just before the press."""
        if button:
            yield PrepareTouch()
        if not (yield from self._is_game_in_front()):
            return
        if not button:
            yield Notify("Pressing Back.")
            yield PressBack()
        else:
            located = yield from request_reply(LocateButtons((name,)), ButtonsLocated)
            if name not in located.centres:
                return
            yield from perform_gesture(
                self._state, PerformGesture((located.centres[name],), _TAP_DWELL_MS, button=name)
            )
            yield Notify(f"Pressed {name!r}.")
            if button.is_positional:
                self._positional_presses.append((name, screen))
        self._pressed_s[name] = self._state.now_s
