"""What is remembered of touch methods that failed on a phone."""

import time

import pytest

from tests.device.handset import WORDS


def first_method(handset, method="auto", api=35):
    return handset(api=api).touch(method).method


def test_a_forbidden_method_is_passed_over_for_a_week(handset, monkeypatch):
    handset(api=35, forbids_uinput=True).touch().prepare(34)
    assert (first_method(handset), first_method(handset, api=36)) == ("input", "uinput")
    assert handset(api=35).touch(remember=False).method == "uinput"
    later_s = time.time() + 8 * 86_400
    monkeypatch.setattr("bot.device.touch_memory.time.time", lambda: later_s)
    assert first_method(handset) == "uinput"


def test_a_method_whose_touches_do_not_register_is_passed_over_until_it_works(handset):
    made = handset(api=35, ignored_touch=("uinput",))
    touch = made.touch()
    made.swipe_all(touch)
    assert touch.switch()
    made.swipe_all(touch)
    touch.confirm()
    assert made.game.accepted == list(WORDS)
    assert first_method(handset) == "input"
    handset(api=35).touch("uinput").confirm()
    assert first_method(handset) == "uinput"


def test_nothing_is_remembered_when_no_method_registers(handset):
    touch = handset(api=34).touch()
    for has_another in (True, True, False):
        assert touch.switch() == has_another
        assert first_method(handset, api=34) == "uinput"


def test_appium_is_not_held_against_monkey(handset):
    handset(api=30, automation_in_use=True).touch().prepare(34)
    assert first_method(handset, api=30) == "monkey"


@pytest.mark.parametrize("content", [b"", b"\xff\xfe{", b'{"failed_at": {"a": 1}}'])
def test_a_damaged_memory_is_set_aside(handset, home, content):
    (home / "touch.json").write_bytes(content)
    made = handset(api=35)
    touch = made.touch()
    assert touch.switch()
    touch.confirm()
    assert made.said("set aside")
    assert (home / "touch.json.damaged-1").read_bytes() == content
    assert first_method(handset) == "input"


def test_a_newer_memory_is_left_alone(handset, home):
    (home / "touch.json").write_text('{"format": 2}')
    made = handset(api=35)
    touch = made.touch()
    assert touch.switch()
    touch.confirm()
    assert made.said("from a newer wordswipe")
    assert (home / "touch.json").read_text() == '{"format": 2}'
