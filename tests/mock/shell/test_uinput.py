import json

import pytest

from tests.mock.bench import read_all

REGISTER = {
    "command": "register",
    "name": "pad",
    "bus": "usb",
    "configuration": [
        {"type": 100, "data": [3]},
        {"type": 103, "data": [53, 54, 57]},
        {"type": 110, "data": [1]},
    ],
    "abs_info": [{"code": code, "info": {"maximum": 99}} for code in (53, 54)],
}
DOWN = {"command": "inject", "events": [3, 57, 1, 3, 53, 50, 3, 54, 50, 0, 0, 0]}
DELAY = {"command": "delay", "duration": 500}


def send(phone, stream, *commands, wait_s=0.01):
    stream.send("".join(json.dumps({"id": 1, **command}) for command in commands).encode())
    phone.clock.sleep(wait_s)


def test_events_are_dropped_until_the_device_is_listed(bench):
    phone = bench(api=35)
    stream = phone.link.open("exec:uinput -")
    send(phone, stream, REGISTER, DOWN, wait_s=0.5)
    assert (phone.phone.finger_down, "pad" in phone.text("dumpsys input")) == (False, False)
    phone.clock.sleep(0.2)
    send(phone, stream, DOWN)
    assert (phone.phone.finger_down, "pad" in phone.text("dumpsys input")) == (True, True)
    stream.close()
    assert "pad" not in phone.text("sleep 0.01; dumpsys input")
    assert not phone.phone.finger_down


@pytest.mark.parametrize(
    ("api", "commands", "is_immediate"),
    [(34, [], False), (35, [], True), (36, [], True), (36, [{"command": "updateTimeBase"}], False)],
)
def test_delays_add_up_from_registration_in_android_15(bench, api, commands, is_immediate):
    phone = bench(api=api)
    stream = phone.link.open("exec:uinput -")
    send(phone, stream, REGISTER, wait_s=2)
    send(phone, stream, *commands, DELAY, DOWN)
    assert phone.phone.finger_down == is_immediate


@pytest.mark.parametrize(("api", "answer"), [(34, b""), (35, b'{"reason":"sync","id":1,"syncToken":"a"}')])
def test_an_unknown_command_ends_it_silently(bench, api, answer):
    phone = bench(api=api)
    stream = phone.link.open("exec:uinput -")
    send(phone, stream, REGISTER, {"command": "sync", "syncToken": "a"}, {"command": "updateTimeBase"})
    assert read_all(stream) == answer
