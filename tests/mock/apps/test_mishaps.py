"""Crashes, hangs, and what may come in front of the game."""

import numpy as np
import pytest

from bot.mock.apps.timeline import Interruption, Screen
from bot.mock.apps.word_game import OWN_PACKAGE, GameOptions
from tests.mock.bench import PATHS

# The lobby lasts until 4 s, the round until 8.5 s, and then the results stay.
FLOW = {"lobby_s": 4, "seconds": 4.5}
MOMENTS_S = [1, 5, 9]


@pytest.mark.parametrize("at_s", MOMENTS_S)
@pytest.mark.parametrize(
    ("crash_to", "title", "pid"),
    [
        ("home", "com.android.launcher3/", ""),
        ("restart", f"{OWN_PACKAGE}/", "3901\n"),
        ("dialog", f"Application Error: {OWN_PACKAGE}}}", "3900\n"),
    ],
)
def test_each_kind_of_crash_at_any_time(bench, at_s, crash_to, title, pid):
    phone = bench(GameOptions(crash_at_s=at_s, crash_to=crash_to, **FLOW))
    assert "pid=" not in phone.text(f"dumpsys activity exit-info {OWN_PACKAGE}")
    phone.clock.sleep(at_s)
    assert f" u0 {title}" in phone.text("dumpsys window | grep mCurrentFocus")
    assert phone.text(f"pidof {OWN_PACKAGE}") == pid
    exits = phone.text(f"dumpsys activity exit-info {OWN_PACKAGE}")
    assert "pid=3900 " in exits
    assert " reason=4 " in exits
    assert phone.capture().any()


def test_a_crashed_process_starts_nothing_until_its_dialog_has_gone(bench):
    phone = bench(GameOptions(crash_at_s=0, crash_to="dialog"))
    for wait_s, pid in ((1, "3900\n"), (300, "3901\n")):
        phone.clock.sleep(wait_s)
        assert (
            phone.text(f"am start -n '{OWN_PACKAGE}/.Main$Launcher' >/dev/null; pidof {OWN_PACKAGE}") == pid
        )


@pytest.mark.parametrize("at_s", MOMENTS_S)
@pytest.mark.parametrize(
    ("screen", "receiver"),
    [
        (Screen.HUNG, None),
        (Screen.POPUP, None),
        (Screen.SHADE, "NotificationShade"),
        (Screen.NOT_RESPONDING, f"Application Not Responding: {OWN_PACKAGE}"),
        (Screen.OTHER_GRID, "com.example.othergrid"),
    ],
)
def test_an_interruption_takes_touches_and_keys_at_any_time(bench, at_s, screen, receiver):
    phone = bench(GameOptions(interruptions=(Interruption(screen, at_s, 2),), **FLOW))
    before = phone.game.render(at_s - 1e-6).copy()
    phone.clock.sleep(at_s)
    phone.swipe(PATHS["pet"])
    phone.run("input keyevent 4; sleep 1")
    assert np.array_equal(phone.capture(), before) == (screen is Screen.HUNG)
    expected = [("touch", receiver), ("back", receiver)] if receiver else []
    assert [(each.kind, each.receiver) for each in phone.phone.outside_game] == expected
    assert not phone.game.gestures
    assert phone.game.timeline.at(at_s + 2.5).screen is phone.game.timeline.at(at_s - 0.5).screen


def test_the_lock_screen_takes_touches_and_keys(bench):
    phone = bench(locked=True)
    phone.run("input tap 9 9; input keyevent 4")
    assert ([each.kind for each in phone.phone.outside_game], phone.game.presses) == (["touch", "back"], [])


def test_two_launcher_activities_resolve_to_the_chooser(bench):
    phone = bench(second_launcher=True)
    assert "ResolverActivity" in phone.text(f"cmd package resolve-activity --brief {OWN_PACKAGE}")
    assert phone.text(f"cmd package query-activities --brief {OWN_PACKAGE}").count(f"    {OWN_PACKAGE}/") == 2
