"""Each touch method, and the choice between them, against the mock's Android services."""

from contextlib import suppress
from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest

from bot.device.monkey import Monkey
from bot.errors import LinkError, TouchError
from bot.mock.app import Action, Window
from tests.device.handset import WORDS

SIZE = (360, 720)
EACH_METHOD = [("monkey", 34), ("input", 30), ("input", 35), ("uinput", 31), ("uinput", 35)]


class Glass:
    """An app that only notes what reaches it."""

    package = "com.example.glass"

    def __init__(self):
        self.touches, self.backs = [], 0

    def launch(self, size):
        self.size = size

    def window(self, at_s):
        return Window(self.package, self.size)

    def touch(self, touch):
        self.touches.append(touch)

    def render(self, at_s):
        return np.zeros((*self.size[::-1], 3), np.uint8)

    def back(self, at_s):
        self.backs += 1

    def is_running(self, at_s):
        return True

    def exits(self, at_s):
        return []


def swipe(made, touch, points, dwell_ms=34, **options):
    """What the app gets."""
    made.game.touches.clear()
    touch.prepare(dwell_ms)
    assert touch.swipe(points, made.game.size, dwell_ms, **options)
    made.mock.sync()
    return made.game.touches


@pytest.mark.parametrize(
    ("method", "settings", "used"),
    [
        ("auto", {"api": 21}, "monkey"),
        ("auto", {"api": 23, "override_size": (270, 540)}, "monkey"),
        ("auto", {"api": 28, "rotation": 1}, "monkey"),
        ("auto", {"api": 30}, "monkey"),
        ("auto", {"api": 30, "has_monkey": False}, "input"),
        ("auto", {"api": 31, "ignored_touch": ("monkey",)}, "uinput"),
        ("auto", {"api": 34}, "uinput"),
        ("auto", {"api": 34, "forbids_uinput": True, "override_size": (270, 540)}, "monkey"),
        ("auto", {"api": 34, "forbids_uinput": True, "automation_in_use": True}, "input"),
        ("auto", {"api": 34, "displays": 2}, "monkey"),
        ("auto", {"api": 35, "displays": 2}, "input"),
        ("auto", {"api": 35}, "uinput"),
        ("auto", {"api": 35, "refuses_injection": True}, "uinput"),
        ("auto", {"api": 35, "uinput_start_ms": 2500, "uinput_register_ms": 2000}, "uinput"),
        ("auto", {"api": 35, "link_mb_per_s": 5}, "uinput"),
        ("auto", {"api": 35, "forbids_uinput": True}, "input"),
        ("auto", {"api": 35, "uinput_register_ms": 60_000}, "input"),
        ("auto", {"api": 36, "rotation": 3}, "uinput"),
        ("input", {"api": 30}, "input"),
    ],
)
def test_words_land_and_the_phone_is_left_as_found(handset, method, settings, used):
    made = handset(poll_finger=True, **settings)
    before = dict(made.mock.android.system_settings)
    touch = made.touch(method)
    made.swipe_all(touch)
    touch.stop()
    assert (made.game.accepted, touch.method) == (list(WORDS), used)
    assert made.mock.android.system_settings == before
    assert not made.mock.android.processes
    assert not made.mock.android.input_devices
    assert not made.mock.outside_game


@pytest.mark.parametrize(("method", "api"), [("input", 34), ("monkey", 34), ("uinput", 31), ("uinput", 36)])
def test_the_dwell_includes_what_an_event_costs(handset, method, api):
    made = handset(api=api, input_ms=20, monkey_event_ms=8, jitter_ms=0, fps=1000)
    touch = made.touch(method)
    for _ in range(2):
        made.swipe_all(touch, dwell_ms=40)
    for gesture, following in pairwise(made.game.gestures[-4:]):
        took_s = following.started_s - gesture.started_s
        assert took_s == pytest.approx(0.04 * (len(gesture.path) + 1), abs=0.005)


def test_monkey_is_timed_rightly_when_its_first_answers_are_held_back(handset, monkeypatch):
    def send_late(monkey, lines, takes_s):
        first_s, *later_s = send(monkey, lines, takes_s)
        return [first_s, *(max(at_s, first_s + 0.04) for at_s in later_s)]

    send, made = Monkey.send, handset(game=Glass(), api=33, monkey_event_ms=4, jitter_ms=0, fps=1000)
    monkeypatch.setattr(Monkey, "send", send_late)
    touch = made.touch("monkey")
    touch.prepare(21)
    for _ in range(4):
        touch.swipe([(100, 100 + 20 * step) for step in range(6)], made.mock.android.settings.size, 21)
    made.clock.sleep(0.1)
    made.mock.sync()
    before, last = made.game.touches[-3:-1]
    assert last.at_s - before.at_s == pytest.approx(0.021, abs=0.0011)


@pytest.mark.parametrize(("api", "uinput_api"), [(31, None), (34, None), (34, 35), (35, None), (36, None)])
@pytest.mark.parametrize("idle_s", [0, 0.03, 3, 600])
def test_uinput_keeps_time_after_a_pause(handset, api, uinput_api, idle_s):
    made = handset(game=Glass(), api=api, uinput_api=uinput_api, fps=1000, jitter_ms=0)
    touch = made.touch("uinput")
    touch.prepare(34)
    for _ in range(2):
        made.clock.sleep(idle_s)
        asked_s = made.mock.now_s()
        touches = swipe(made, touch, [(100, 100), (200, 100), (200, 200)])
        assert [b.at_s - a.at_s for a, b in pairwise(touches)] == pytest.approx([0.034] * 3, abs=0.002)
        assert touches[0].at_s - asked_s < 0.075


@pytest.mark.parametrize("uinput_api", [34, 35])
@pytest.mark.parametrize("busy_s", [0.03, 0.11, 0.19, 0.42])
def test_uinput_keeps_time_on_a_busy_link(handset, uinput_api, busy_s):
    """Each reply waits behind a packet of a capture."""
    made = handset(game=Glass(), uinput_api=uinput_api, link_mb_per_s=1, fps=1000, jitter_ms=0)

    def hog():
        while not made.mock.android.switched_off.wait(made.mock.cable.book(busy_s * 1e6) - made.clock.now()):
            pass

    made.clock.spawn(hog, "captures")
    touch = made.touch("uinput")
    touch.prepare(34)
    for _ in range(12):
        touch.swipe([(100, 100), (200, 100), (200, 200)], SIZE, 34)
    made.clock.sleep(1)
    made.mock.sync()
    gaps_s = [b.at_s - a.at_s for a, b in pairwise(made.game.touches)]
    assert len(gaps_s) == 47
    assert min(gaps_s) > 0.025


def test_gestures_do_not_pile_up_behind_a_stalled_link(handset):
    made = handset(game=Glass(), api=35, link_mb_per_s=1)
    touch = made.touch()
    swipe(made, touch, [(100, 100)])
    made.mock.cable.book(5e6)
    swipe(made, touch, [(100, 100)])
    with pytest.raises(LinkError):
        swipe(made, touch, [(100, 100)])
    assert not made.game.touches


@pytest.mark.parametrize("rotation", range(4))
@pytest.mark.parametrize("override_size", [None, (180, 360), (300, 400), (200, 600)])
def test_uinput_follows_rotation_and_a_size_override(handset, rotation, override_size):
    made = handset(game=Glass(), api=35, rotation=rotation, override_size=override_size)
    down, move, _ = swipe(made, made.touch(), [(10, 30), (170, 120)])
    assert [down.x, down.y, move.x, move.y] == pytest.approx([10, 30, 170, 120], abs=1)


def test_uinput_follows_a_screen_that_turns(handset):
    made = handset(game=Glass(), api=35)
    touch = made.touch()
    for made.game.size in (SIZE, SIZE[::-1], SIZE):
        assert swipe(made, touch, [(50, 300)])[0][2:] == pytest.approx((50, 300), abs=1)


@pytest.mark.parametrize(("method", "api"), EACH_METHOD)
def test_one_point_is_a_tap_that_a_polling_game_sees(handset, method, api):
    made = handset(game=Glass(), api=api, poll_finger=True)
    touch = made.touch(method)
    for _ in range(2):
        touches = swipe(made, touch, [(5, 300)], slack_px=20)
        assert [(each.action, int(each.x), int(each.y)) for each in touches] == [
            (Action.DOWN, 5, 300),
            (Action.UP, 5, 300),
        ]


@pytest.mark.parametrize(("method", "api"), EACH_METHOD)
@pytest.mark.parametrize("comes_back", [False, True])
def test_a_lost_link_leaves_no_finger_down(handset, method, api, comes_back):
    made = handset(api=api)
    touch = made.touch(method)
    touch.prepare(100)
    made.later(0.35, made.mock.unplug)
    with pytest.raises(LinkError):
        touch.swipe(made.points(WORDS["plate"], SIZE), SIZE, 100)
    if comes_back:
        made.mock.plug_in()
        touch.restart()
        made.swipe_all(touch)
        assert sorted(made.game.accepted) == sorted(WORDS)
    else:
        with suppress(LinkError):
            touch.stop()
        made.clock.sleep(5)
        made.mock.sync()
        assert len(made.game.gestures) == 1
    assert not made.mock.finger_down


@pytest.mark.parametrize(("api", "first", "second"), [(30, "monkey", "input"), (35, "uinput", "input")])
def test_a_process_that_dies_is_launched_once_more(handset, api, first, second):
    made = handset(api=api)
    touch = made.touch()

    def swipe_and_kill():
        touch.prepare(100)
        made.later(0.15, next(iter(made.mock.android.processes.values())).kill)
        return touch.swipe(made.points(WORDS["plate"], SIZE), SIZE, 100)

    with pytest.raises(LinkError, match=f"{first} stopped"):
        swipe_and_kill()
    assert (swipe_and_kill(), touch.method) == (False, second)
    assert not made.mock.finger_down


@pytest.mark.parametrize(("x", "slack_px", "events"), [(25, 18, 3), (335, 18, 3), (10, 5, 4), (60, 18, 3)])
def test_a_swipe_from_an_edge_tile_is_not_taken_for_back(handset, x, slack_px, events):
    made = handset(game=Glass(), api=35, gesture_navigation=True)
    touch = made.touch()
    *start, _, up = swipe(made, touch, [(x, 300), (180, 300)], slack_px=slack_px)
    assert (up.action, made.game.backs, len(start) + 2) == (Action.UP, 0, events)
    assert all(abs(each.x - x) + abs(each.y - 300) <= slack_px + 1.1 for each in start)
    swipe(made, touch, [(x, 300), (180, 300)])
    assert made.game.backs == (x != 60)


@pytest.mark.parametrize(
    ("method", "settings", "remedy"),
    [
        ("auto", {"api": 30, "refuses_injection": True}, "Security settings"),
        ("auto", {"refuses_injection": True, "forbids_uinput": True}, "Security settings"),
        ("monkey", {"refuses_injection": True}, "Security settings"),
        ("monkey", {"api": 35}, "from Android 15. Use --touch uinput"),
        ("monkey", {"automation_in_use": True}, "Appium"),
        ("input", {"api": 28}, "--touch monkey"),
        ("uinput", {"displays": 2}, "external display"),
        ("uinput", {"api": 30}, "needs Android 12"),
        ("uinput", {"api": 33, "forbids_uinput": True}, "could not add a touchscreen"),
    ],
)
def test_a_method_that_cannot_work_names_the_remedy(handset, method, settings, remedy):
    made = handset(**settings)
    touch = made.touch(method)
    with pytest.raises(TouchError, match=remedy):
        made.swipe_all(touch)
    touch.stop()
    assert not made.mock.android.processes
    assert made.mock.android.system_settings["accelerometer_rotation"] == "0"
    assert not made.phone.touch_memory(print).failed()


@pytest.mark.parametrize(("method", "api"), [("monkey", 21), *EACH_METHOD])
def test_a_monkey_left_by_a_killed_run_is_ended(handset, method, api):
    made = handset(api=api)
    stray = made.mock.link().open("exec:monkey --port 1080")
    made.clock.sleep(1)
    stray.close()
    touch = made.touch(method)
    made.swipe_all(touch)
    touch.stop()
    assert made.game.accepted == list(WORDS)
    assert not made.mock.android.processes
    assert made.mock.android.system_settings["accelerometer_rotation"] == "0"


def test_a_finger_that_a_stray_monkey_holds_is_lifted(handset):
    made = handset(api=34)
    made.mock.link().open("exec:monkey --port 1080")
    made.clock.sleep(1)
    made.mock.link().open("tcp:1080").send(b"touch down 100 300\n")
    made.clock.sleep(0.1)
    assert made.mock.finger_down
    made.touch("uinput").prepare(34)
    assert not made.mock.finger_down


def test_a_refused_setting_is_reported(handset):
    made = handset(refuses_settings=True)
    touch = made.touch("monkey")
    made.swipe_all(touch)
    touch.stop()
    assert made.said("refuses `settings put`")


def test_uinput_gives_way_once_a_display_is_plugged_in(handset):
    made = handset(game=Glass(), api=35)
    touch, android = made.touch(), made.mock.android
    swipe(made, touch, [(100, 100)])
    android.settings = replace(android.settings, displays=2)
    made.clock.sleep(3)
    assert [touch.swipe([(100, 100)], SIZE, 34) for _ in range(2)] == [True, False]
    assert [each.receiver for each in made.mock.outside_game] == ["display 2"]
    assert (len(swipe(made, touch, [(100, 100)])), touch.method) == (2, "input")


@pytest.mark.parametrize("is_named", [True, False])
@pytest.mark.parametrize("api", [30, 35])
def test_touches_go_to_the_display_that_is_captured(handset, api, is_named):
    made = handset(api=api, displays=2, game_display=1, display=4619827259835644673 if is_named else None)
    touch = made.touch()
    touch.prepare(34)
    assert is_named or made.phone.screen.try_next_display()
    made.swipe_all(touch)
    assert (made.game.accepted, touch.method) == (list(WORDS), "input")
    assert not made.phone.touch_memory(print).failed()
