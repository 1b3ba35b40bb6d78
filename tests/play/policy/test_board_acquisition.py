"""The wait between rounds, on a scripted sequence of screens."""

from dataclasses import dataclass, field, replace

import pytest

from bot.board.typed import parse_board
from bot.games.controls import BACK
from bot.play import commands, events
from bot.play.events import ReadStatus
from bot.play.policy.board_acquisition import BoardAcquisition, BoardRequest, WaitFailure
from bot.play.policy.navigation import NavigationMemory, NavigationSettings, Navigator
from bot.play.result import Gesture
from bot.play.runner import run_policy
from bot.play.snapshot import BoardSnapshot
from bot.play.state import DeviceState
from bot.vision.hud.values import Hud, Number
from bot.vision.reading import Layout

GAME, BANK, HOME = "org.example.words", "com.example.bank", "com.android.launcher3"
SCREEN_SIZE = (600, 1200)


def build_snapshot(letters, side_px=400):
    return BoardSnapshot(parse_board(letters), Layout.in_box((100, 350, 100 + side_px, 350 + side_px), 4, 4))


OLD_BOARD, NEW_BOARD = build_snapshot("CATS OXEN WZJK BQVM"), build_snapshot("PERS LATG SINE TERS")


@dataclass(frozen=True)
class Screen:
    """Shown from `from_s`. `buttons` has the y of each label on the page."""

    from_s: float = 0
    package: str | None = GAME
    snapshot: BoardSnapshot | None = None
    buttons: dict = field(default_factory=dict)
    is_illustration: bool = False
    score: int = 0


class ScriptedDevice:
    def __init__(self, *screens):
        self.screens, self.actions = screens, []
        self.now_s = self.scroll_px = 0

    def wait(self, seconds, previous_board=None, inert_snapshot=None, **settings):
        state = DeviceState(0)
        navigator = Navigator(state, NavigationSettings(**settings), NavigationMemory(), previous_board)
        acquisition = BoardAcquisition(
            state, BoardRequest(deadline_s=seconds, previous_board=previous_board), navigator
        )
        if inert_snapshot:
            acquisition.reject_inert_board(inert_snapshot)
        return run_policy(acquisition.wait_for_board(), state, self.execute)

    @property
    def screen(self):
        return [screen for screen in self.screens if screen.from_s <= self.now_s][-1]

    def execute(self, command):
        reply = self._observe(command) or self._act(command)
        return [events.TimeAdvanced(self.now_s), *filter(None, [reply])]

    def _observe(self, command):
        screen, index = self.screen, self.screens.index(self.screen)
        visible = {
            name: (300, y - self.scroll_px) for name, y in screen.buttons.items() if y - self.scroll_px < 1200
        }
        match command:
            case commands.ReadBoard():
                captured_s, self.now_s = self.now_s + 0.01, self.now_s + 0.5
                status, snapshot = (
                    ReadStatus.STABLE if screen.snapshot else ReadStatus.NO_BOARD,
                    screen.snapshot,
                )
                if snapshot:
                    centres = tuple((x, y - self.scroll_px) for x, y in snapshot.layout.centres)
                    snapshot = replace(snapshot, layout=replace(snapshot.layout, centres=centres))
                return events.BoardRead(
                    self.now_s, status, captured_s, SCREEN_SIZE, snapshot, screen.is_illustration
                )
            case commands.IdentifyScreen():
                return events.ScreenIdentified(self.now_s, self.now_s, index, index, has_changed=False)
            case commands.QueryForeground():
                return events.ForegroundObserved(self.now_s, screen.package, screen.package == GAME)
            case commands.CheckCrash():
                return events.CrashChecked(self.now_s, False)
            case commands.ReadHud():
                return events.HudSampled(self.now_s, self.now_s, Hud(score=Number(0, screen.score)))
            case commands.FindNamedButtons(names, in_reference_frame):
                centres = dict.fromkeys(screen.buttons, (0, 0)) if in_reference_frame else visible
                found = {name: events.FoundButton(name, centres[name]) for name in names if name in centres}
                return events.ButtonsFound(self.now_s, found)
            case commands.LocateButtons():
                return events.ButtonsLocated(self.now_s, visible)
        return None

    def _act(self, command):
        match command:
            case commands.PressBack():
                self.actions.append(("back", self.screen.package))
            case commands.PerformGesture(points):
                self.scroll_px += points[0][1] - points[-1][1]
                self.actions.append((command.button or "scroll", self.screen.package))
                return events.GestureCompleted(self.now_s, Gesture(points, None, self.now_s, self.now_s, 60))
        return None


@pytest.mark.parametrize(
    ("screen", "names", "actions"),
    [
        (Screen(buttons={"New Game": 900}), (BACK, "New Game"), [("New Game", GAME)]),
        (Screen(), (BACK, "New Game"), [("back", GAME)]),
        (Screen(buttons={"New Game": 900}), ("Start",), []),
        (Screen(package=BANK, buttons={"New Game": 900}), (BACK, "New Game"), []),
        (Screen(package=None, buttons={"New Game": 900}), (BACK, "New Game"), []),
    ],
)
def test_only_a_named_button_is_pressed_once_and_only_in_the_game(screen, names, actions):
    device = ScriptedDevice(screen)
    assert device.wait(5, button_names=names, game_packages=(GAME,)) is WaitFailure.TIMEOUT
    assert device.actions == actions


@pytest.mark.parametrize(
    "first_screens",
    [[Screen()], [Screen(package=HOME), Screen(1)], [Screen(package=None), Screen(1)]],
    ids=["in front at the start", "opened from the home screen", "under the shade"],
)
def test_while_the_game_is_unknown_buttons_are_pressed_only_in_the_first_app(first_screens):
    buttons = {"Continue": 900}
    device = ScriptedDevice(*first_screens, Screen(3, BANK, buttons=buttons), Screen(9, buttons=buttons))
    device.wait(12, button_names=("Continue",))
    assert device.actions == [("Continue", GAME)]


def test_button_pushed_off_the_screen_is_scrolled_to_and_the_page_restored():
    device = ScriptedDevice(Screen(snapshot=OLD_BOARD, buttons={"New Game": 1450}, score=9))
    device.wait(9, OLD_BOARD, button_names=("New Game",), density=1.5)
    assert [action for action, _ in device.actions] == ["scroll", "scroll", "New Game", "scroll", "scroll"]
    assert device.scroll_px == 0


def test_still_screen_without_named_button_times_out():
    device = ScriptedDevice(Screen(buttons={"Claim": 900}))
    assert device.wait(300, OLD_BOARD, button_names=("Play",)) is WaitFailure.NO_NAMED_BUTTON
    assert 30 <= device.now_s < 32


def test_small_board_without_clock_is_accepted_at_once():
    small_board = build_snapshot("PERS LATG SINE TERS", side_px=200)
    assert ScriptedDevice(Screen(snapshot=small_board)).wait(5).snapshot == small_board


@pytest.mark.parametrize(
    ("screens", "accepted_after_s"),
    [
        ([Screen(snapshot=OLD_BOARD), Screen(3, snapshot=NEW_BOARD)], 3),
        ([Screen(), Screen(3, snapshot=OLD_BOARD)], 3),
        ([Screen(package=BANK, snapshot=NEW_BOARD), Screen(2.8), Screen(5, snapshot=NEW_BOARD)], 5),
        ([Screen(snapshot=NEW_BOARD, is_illustration=True)], 3),
        ([Screen(snapshot=OLD_BOARD)], None),
        ([Screen(), Screen(3, snapshot=OLD_BOARD, score=12)], None),
        ([Screen(snapshot=build_snapshot("PERS LATG SINE TERS", 250), is_illustration=True)], None),
    ],
)
def test_which_board_starts_the_next_round(screens, accepted_after_s):
    read = ScriptedDevice(*screens).wait(10, OLD_BOARD)
    if accepted_after_s is None:
        assert read is WaitFailure.TIMEOUT
    else:
        assert accepted_after_s <= read.captured_s < accepted_after_s + 1


def test_inert_board_is_tested_again_only_after_the_screen_changes():
    device = ScriptedDevice(Screen(snapshot=NEW_BOARD), Screen(6, snapshot=NEW_BOARD))
    assert 5.5 <= device.wait(10, inert_snapshot=NEW_BOARD).captured_s < 7
