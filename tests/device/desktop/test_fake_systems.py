"""The modules for Windows and macOS, each against a fake of its system's API."""

import ctypes
import random
import sys

import numpy as np
import pytest

from bot.device.desktop.system import Area
from bot.device.desktop.window import open_window
from bot.device.touch import TouchMethod
from bot.errors import DeviceError
from bot.mock.clock import SimulatedClock
from tests.device.desktop import fake_macos
from tests.device.desktop.fake_desktop import SCREEN
from tests.device.desktop.fake_macos import FakeMacOS
from tests.device.desktop.fake_win32 import FakeWin32

pytest.importorskip("mss")

GAME_LEVEL, FOREIGN_LEVEL, BLANK_LEVEL = 200, 99, 40
GAME_AREA = Area(100, 100, 700, 500)
GAME_SIZE = GAME_AREA.size
REPAINT_S = 0.5

on_windows = pytest.mark.parametrize("desktop", [FakeWin32], indirect=True)
on_macos = pytest.mark.parametrize("desktop", [FakeMacOS], indirect=True)
on_both = pytest.mark.parametrize("desktop", [FakeWin32, FakeMacOS], indirect=True)


@pytest.fixture
def desktop(request, monkeypatch):
    """The game's window starts behind a foreign one that fills the screen."""
    desktop = request.param()
    desktop.game = desktop.add_window("A game", GAME_AREA, GAME_LEVEL)
    desktop.mail = desktop.active = desktop.add_window("Mail", SCREEN, FOREIGN_LEVEL)
    for name, module in desktop.build_modules().items():
        monkeypatch.setitem(sys.modules, name, module)
    if isinstance(desktop, FakeWin32):
        monkeypatch.setattr(ctypes, "windll", desktop.build_windll(), raising=False)
    monkeypatch.setattr("mss.MSS", desktop.open_grabber)
    yield desktop
    for name in "win32", "macos":  # They hold this test's fakes.
        sys.modules.pop(f"bot.device.desktop.{name}", None)


def open_game(desktop):
    return open_window("game", SimulatedClock(), lambda _: None, desktop.platform)


def open_game_with_mouse(desktop):
    window = open_game(desktop)
    return window, window.touch(TouchMethod.AUTO, lambda _: None)


def capture_levels(window):
    return set(np.unique(window.screen.capture().pixels[..., 0]).tolist())


@on_both
@pytest.mark.parametrize("scale", [1, 2])
def test_window_is_raised_captured_and_clicked(desktop, scale):
    desktop.scale = scale
    window, mouse = open_game_with_mouse(desktop)
    assert (capture_levels(window), window.foreground_package()) == ({GAME_LEVEL}, desktop.app)
    frame_size = window.screen.capture().size
    for x, y in (10, 20), (590, 390):
        assert mouse.swipe([(x * scale, y * scale), (300, 300)], frame_size, 30)
    assert desktop.presses == [(desktop.game, (110, 120)), (desktop.game, (690, 490))]
    assert not desktop.is_button_down


@on_both
@pytest.mark.parametrize("cause", ["switched", "minimised"])
def test_hidden_window_pauses_until_it_returns(desktop, cause):
    window, mouse = open_game_with_mouse(desktop)
    if cause == "switched":
        desktop.activate(desktop.mail)
    else:
        desktop.game.is_minimised = True
    assert (capture_levels(window), window.foreground_package()) == ({BLANK_LEVEL}, None)
    assert not mouse.swipe([(50, 50)], GAME_SIZE, 30)
    desktop.game.is_minimised = False
    desktop.activate(desktop.game)
    window.clock.sleep(REPAINT_S)
    assert capture_levels(window) == {GAME_LEVEL}
    assert mouse.swipe([(50, 50)], GAME_SIZE, 30)
    assert len(desktop.presses) == 1


@on_both
def test_closed_window_raises(desktop):
    window = open_game(desktop)
    desktop.stack.remove(desktop.game)
    with pytest.raises(DeviceError, match="'A game' was closed"):
        window.screen.capture()


@on_both
def test_transparent_overlay_does_not_pause(desktop):
    window, mouse = open_game_with_mouse(desktop)
    desktop.add_window("Overlay", (0, 0, 1439, 900), is_transparent=True, layer=20)
    assert capture_levels(window) == {GAME_LEVEL}
    assert mouse.swipe([(50, 50)], GAME_SIZE, 30)


@on_both
@pytest.mark.parametrize("takes_clicks", [True, False])
def test_tooltip_is_masked_and_not_clicked(desktop, takes_clicks):
    window, mouse = open_game_with_mouse(desktop)
    desktop.add_window("", (300, 300, 400, 320), FOREIGN_LEVEL, takes_clicks=takes_clicks, layer=103)
    assert capture_levels(window) == {GAME_LEVEL, BLANK_LEVEL}
    assert mouse.swipe([(50, 50), (250, 210)], GAME_SIZE, 30) is not takes_clicks
    assert [target for target, _ in desktop.presses] == ([] if takes_clicks else [desktop.game])


@on_both
def test_resize_refuses_points_of_the_old_frame(desktop):
    window, mouse = open_game_with_mouse(desktop)
    window.screen.capture()
    desktop.game.bounds = Area(100, 100, 1000, 700)
    assert not mouse.swipe([(50, 50)], GAME_SIZE, 30)
    assert capture_levels(window) == {BLANK_LEVEL}
    window.clock.sleep(REPAINT_S)
    assert window.screen.capture().size == (900, 600)
    assert [mouse.swipe([(50, 50)], size, 30) for size in (GAME_SIZE, (900, 600))] == [False, True]


@on_both
def test_button_left_down_is_released_at_start(desktop):
    desktop.is_button_down = True
    open_game_with_mouse(desktop)
    assert (desktop.is_button_down, desktop.presses) == (False, [])


@on_both
def test_user_move_interrupts(desktop):
    _, mouse = open_game_with_mouse(desktop)
    assert mouse.swipe([(50, 50)], GAME_SIZE, 30)
    desktop.pointer = (900, 700)
    with pytest.raises(KeyboardInterrupt):
        mouse.swipe([(50, 50)], GAME_SIZE, 30)


@on_both
def test_random_windows_are_never_captured_or_clicked(desktop):
    window, mouse = open_game_with_mouse(desktop)
    generator, shown_count = random.Random(1), 0
    for _ in range(30):
        left, top = generator.randrange(50, 700), generator.randrange(50, 500)
        bounds = left, top, left + generator.randrange(1, 200), top + generator.randrange(1, 100)
        popup = desktop.add_window("", bounds, FOREIGN_LEVEL, layer=101)
        mouse.swipe([(left - 100, top - 100)], GAME_SIZE, 30)
        mouse.swipe([(5, 5)], GAME_SIZE, 30)
        levels = capture_levels(window)
        assert FOREIGN_LEVEL not in levels
        shown_count += GAME_LEVEL in levels
        desktop.stack.remove(popup)
        window.clock.sleep(REPAINT_S)
    assert shown_count > 10
    assert {target for target, _ in desktop.presses} == {desktop.game}


@on_windows
def test_cloaked_window_is_neither_listed_nor_an_occlusion(desktop):
    desktop.add_window("A game", GAME_AREA, is_cloaked=True)
    window = open_game(desktop)
    desktop.add_window("Settings", (100, 100, 400, 400), is_cloaked=True)
    assert capture_levels(window) == {GAME_LEVEL}


@on_windows
def test_unlisted_taskbar_is_neither_captured_nor_clicked(desktop):
    window, mouse = open_game_with_mouse(desktop)
    desktop.add_window("", (0, 452, 1440, 500), FOREIGN_LEVEL, is_listed=False)
    assert not mouse.swipe([(300, 380)], GAME_SIZE, 30)
    assert (capture_levels(window), desktop.presses) == ({BLANK_LEVEL}, [])


@on_windows
def test_swapped_buttons_press_the_primary_one(desktop):
    desktop.are_buttons_swapped = True
    assert open_game_with_mouse(desktop)[1].swipe([(50, 50)], GAME_SIZE, 30)
    assert desktop.presses == [(desktop.game, (150, 150))]


@on_macos
def test_sharing_indicator_does_not_pause(desktop):
    window, mouse = open_game_with_mouse(desktop)
    desktop.add_window("", (104, 104, 170, 124), FOREIGN_LEVEL)
    assert capture_levels(window) == {GAME_LEVEL, BLANK_LEVEL}
    assert mouse.swipe([(300, 300)], GAME_SIZE, 30)


@on_macos
def test_notification_in_a_transparent_window_is_neither_captured_nor_clicked(desktop):
    window, mouse = open_game_with_mouse(desktop)
    desktop.add_window("", SCREEN, FOREIGN_LEVEL, opaque_area=Area(600, 110, 944, 180), layer=23)
    assert not mouse.swipe([(550, 40)], GAME_SIZE, 30)
    assert (capture_levels(window), desktop.presses) == ({BLANK_LEVEL}, [])


@on_macos
def test_drag_has_deltas_and_intermediate_moves(desktop):
    assert open_game_with_mouse(desktop)[1].swipe([(50, 50), (50, 150)], GAME_SIZE, 30)
    drags = [event for event in desktop.events if event["kind"] == fake_macos.DRAGGED]
    assert [event["point"] for event in drags] == [(150, y) for y in (160, 170, 230, 240, 250)]
    assert [event[fake_macos.DELTA_Y] for event in drags] == [10, 10, 60, 10, 10]
    assert (desktop.events[-1]["kind"], desktop.events[-1]["point"]) == (fake_macos.UP, (150, 250))


@on_macos
def test_each_permission_is_required_only_when_used(desktop):
    desktop.permissions = {"Screen Recording"}
    window = open_game(desktop)
    assert capture_levels(window) == {GAME_LEVEL}
    with pytest.raises(DeviceError, match="not allowed Accessibility"):
        window.touch(TouchMethod.AUTO, lambda _: None)
    desktop.permissions = {"Accessibility"}
    with pytest.raises(DeviceError, match="not allowed Screen Recording"):
        open_game(desktop)
