"""A window on a real X server, with nothing imitated."""

import json
import signal
import threading
from contextlib import closing, suppress

import pytest

from bot.clock import SystemClock
from bot.device.desktop.window import open_window
from bot.device.desktop.x11 import X11
from bot.device.touch import TouchMethod
from bot.errors import DeviceError
from tests.support.adb_server import PATIENCE_S, wait_until
from tests.support.desktop import Desktop, X, program

pytestmark = pytest.mark.slow

RED, GREEN = 0xFF0000, 0x00FF00


@pytest.fixture
def desktop(tmp_path, monkeypatch):
    with Desktop(tmp_path) as desktop:
        monkeypatch.setenv("DISPLAY", desktop.environment["DISPLAY"])
        monkeypatch.delenv("XDG_SESSION_TYPE", raising=False)
        yield desktop


def connect_window(desktop, title):
    window = open_window(title, SystemClock(), lambda _: None)
    desktop.callback(window.close)
    return window, window.touch(TouchMethod.AUTO, lambda _: None)


def colours(window):
    return {tuple(pixel) for pixel in window.screen.capture().pixels.reshape(-1, 3).tolist()}


def test_tanglet_takes_every_word_and_no_verdict_is_false(desktop):
    words = ["frog", "fro", "frow", "row", "wog", "work"]
    with desktop.tanglet("FROGZXWRVQZKJVXZ") as taken:
        play = desktop.wordswipe("play", "--window", "tanglet", "--words", ",".join(words), "--json")
        out, err = play.communicate(timeout=120)
    assert taken == set(words), err
    summary = json.loads(out)
    assert summary["awarded"] == len(taken)
    verdicts = {(word["outcome"], word["word"] in taken) for word in summary["words"]}
    assert not verdicts & {("landed", False), ("dropped", True), ("refused", True)}


def test_only_the_window_is_captured_and_clicked_wherever_it_goes(desktop):
    game = desktop.window("A game", (0, 0, 300, 200), GREEN)
    desktop.window("Mail", (0, 0, 1200, 900), RED)
    window, mouse = connect_window(desktop, "game")
    for x, y in (100, 100), (700, 500):
        game.configure(x=x, y=y)
        wait_until(lambda x=x: abs(desktop.root.translate_coords(game, 0, 0).x - x) < 10, "the move")
        assert colours(window) == {(0, 255, 0)}
        assert [mouse.swipe([point], (300, 200), 1) for point in ((0, 0), (299, 199), (300, 9))] == [
            True,
            True,
            False,
        ]
        assert mouse.swipe([(250, 150)], (300, 200), 20)
        assert desktop.clicks() == [(game, 0, 0), (game, 299, 199), (game, 250, 150)]


@pytest.mark.parametrize("is_popup", [True, False])
def test_nothing_is_captured_or_clicked_while_it_is_covered_or_not_in_front(desktop, is_popup):
    game = desktop.window("A game", (0, 0, 300, 200), GREEN)
    window, mouse = connect_window(desktop, "game")
    corner = desktop.root.translate_coords(game, 0, 0)
    other = desktop.window("Mail", (corner.x + 250, corner.y + 150, 80, 80), RED, is_popup)
    assert (colours(window), window.foreground_package()) == ({(40, 40, 40)}, None)
    assert not mouse.swipe([(270, 170)], (300, 200), 1)
    other.destroy()
    desktop.x.sync()
    wait_until(lambda: mouse.swipe([(270, 170)], (300, 200), 20), "the window to be back")
    assert desktop.clicks() == [(game, 270, 170)]


@pytest.mark.parametrize("cause", ["mouse", "ctrl-c"])
def test_play_stops_with_the_button_up(desktop, cause):
    with desktop.tanglet("FROGZXJWVQZKJVXZ"):
        play = desktop.wordswipe("play", "--window", "Tanglet", "--dwell", 500, "--json")
        wait_until(desktop.is_button_down, "a press")
        if cause == "mouse":
            desktop.root.warp_pointer(5, 5)
            desktop.x.sync()
        else:
            play.send_signal(signal.SIGINT)
        out, err = play.communicate(timeout=PATIENCE_S)
        assert (json.loads(out)["ending"], desktop.is_button_down()) == ("interrupted", False)
    assert ("The mouse was moved" in err) == (cause == "mouse")


def test_no_match_or_several_lists_the_windows(desktop):
    for title in "Words one", "Words two", "wordswipe play --window one":
        desktop.window(title, (0, 0, 100, 100))
    for title, problem in ("words", "Several windows have"), ("chess", "No window has"):
        with pytest.raises(DeviceError, match=f"(?s){problem}.*\n  'Words one'\n  'Words two'$"):
            connect_window(desktop, title)
    assert connect_window(desktop, "ONE")[0].title == "Words one"


def test_a_closed_window_is_an_error(desktop):
    game = desktop.window("A game", (0, 0, 300, 200))
    window, _ = connect_window(desktop, "game")
    game.destroy()
    wait_until(lambda: not desktop.property(desktop.root, "_NET_CLIENT_LIST"), "it to close")
    with pytest.raises(DeviceError, match="'A game' was closed"):
        window.screen.capture()


def test_solve_calibrate_and_doctor_take_a_window(desktop, wordswipe):
    with desktop.tanglet("FROGZXJWVQZKJVXZ") as taken:
        assert "frog" in wordswipe("solve", "--window", "tanglet").out
        assert "F  R  O  G" in wordswipe("calibrate", "--window", "tanglet", "--dry-run").out
        assert "FROG ZXJW" in wordswipe("doctor", "--window", "tanglet").out
    assert not taken


def test_a_copied_picture_is_solved(desktop, wordswipe):
    xclip = program("xclip")
    assert "holds no picture" in wordswipe("solve", "--clipboard").err
    desktop.start(
        xclip, "-quiet", "-selection", "clipboard", "-t", "image/png", "fixtures/screenshots/classic.png"
    )
    wait_until(lambda: desktop.x.get_selection_owner(desktop.x.get_atom("CLIPBOARD")), "the copy")
    assert wordswipe("solve", "--clipboard", "--top", 0).out == wordswipe("solve", "PERS LATG SINE TERS").out


def test_wayland_without_x_server_names_the_remedy(wordswipe, monkeypatch):
    monkeypatch.setenv("XDG_SESSION_TYPE", "wayland")
    monkeypatch.delenv("DISPLAY", raising=False)
    assert "nested X server" in wordswipe("play", "--window", "game").err


def test_wayland_session_accepts_a_nested_x_server(desktop, monkeypatch):
    monkeypatch.setenv("XDG_SESSION_TYPE", "wayland")
    desktop.window("A game", (0, 0, 300, 200), GREEN)
    assert colours(connect_window(desktop, "game")[0]) == {(0, 255, 0)}


def test_foreign_tooltip_is_masked_and_not_clicked(desktop):
    game = desktop.window("A game", (0, 0, 300, 200), GREEN)
    window, mouse = connect_window(desktop, "game")
    corner = desktop.root.translate_coords(game, 0, 0)
    desktop.show_tooltip((corner.x + 100, corner.y + 100, 60, 20), RED)
    assert colours(window) == {(0, 255, 0), (40, 40, 40)}
    assert [mouse.swipe([point], (300, 200), 50) for point in ((110, 110), (20, 20))] == [False, True]
    assert desktop.clicks() == [(game, 20, 20)]


def test_press_reaches_no_other_window_if_the_game_moves_after_the_hit_test(desktop):
    desktop.window("Mail", (0, 0, 1200, 900), RED)
    game = desktop.window("A game", (0, 0, 300, 200), GREEN)
    game.configure(x=100, y=100)
    wait_until(lambda: 100 <= desktop.root.translate_coords(game, 0, 0).y < 150, "the placement")
    corner = desktop.root.translate_coords(game, 0, 0)
    point = corner.x + 20, corner.y + 20
    with closing(X11()) as system:
        system.activate(game.id)
        system.move_pointer(point)
        assert system.get_window_at(point) == game.id
        game.configure(x=700, y=300)
        wait_until(lambda: desktop.root.translate_coords(game, 0, 0).x >= 700, "the move")
        system.press_button(game.id, point)
        system.release_button()
        inside = system.get_area(game.id).centre
        system.move_pointer(inside)
        system.press_button(game.id, inside)
        system.release_button()
        clicks = []
        wait_until(lambda: clicks.extend(desktop.clicks()) or (game, 150, 100) in clicks, "the second press")
    assert clicks == [(game, 150, 100)]


def test_interrupt_at_any_moment_leaves_the_mouse_usable(desktop):
    desktop.window("A game", (0, 0, 300, 200), GREEN)
    _, mouse = connect_window(desktop, "game")
    for delay_ms in range(5, 20):
        timer = threading.Timer(delay_ms / 1000, signal.pthread_kill, [threading.get_ident(), signal.SIGINT])
        with suppress(KeyboardInterrupt):
            timer.start()
            mouse.swipe([(20, 20)] * 10_000, (300, 200), 0)
        mouse.stop()
        wait_until(lambda: not desktop.is_button_down(), "the release")


def test_button_left_down_is_released_at_start(desktop):
    desktop.window("A game", (0, 0, 300, 200), GREEN)
    desktop.x.xtest_fake_input(X.ButtonPress, 1)
    wait_until(desktop.is_button_down, "the press")
    connect_window(desktop, "game")
    wait_until(lambda: not desktop.is_button_down(), "the release")
