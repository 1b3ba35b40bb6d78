import pytest

from bot.errors import LinkError, RefusedError
from bot.mock.apps.referee import Verdict
from bot.mock.clock import SimulatedSignal
from tests.mock.bench import PATHS, read_all

PIDOF = "pidof com.android.commands.monkey"
ROTATION = "settings get system accelerometer_rotation; settings get system user_rotation"


@pytest.mark.parametrize(
    ("api", "command", "error"),
    [
        (28, "input motionevent DOWN 1 1", "Error: Unknown command: motionevent"),
        (30, "input motionevent CANCEL 1 1", "Error: Invalid arguments"),
        (34, "input motionevent DOWN 1", "Exception occurred while executing 'motionevent':"),
    ],
)
def test_input_fails_as_each_version_does(bench, api, command, error):
    assert error in bench(api=api).text(command)


@pytest.mark.parametrize(("api", "seconds"), [(30, 0.3), (31, 0.02)])
def test_input_is_slow_before_android_12(bench, api, seconds):
    assert bench(api=api).seconds_for("input tap 1 1") == pytest.approx(seconds)


def test_input_swipe_draws_a_straight_line(bench):
    phone = bench()
    (_, x0, y0), (_, x1, y1), _ = phone.events((0, 15))
    assert phone.text(f"input swipe {x0} {y0} {x1} {y1} 400") == ""
    phone.phone.sync()
    assert phone.game.gestures[0].path == (0, 5, 10, 15)


def test_hanging_up_leaves_the_finger_down_until_it_is_cancelled(bench):
    phone = bench()
    stream = phone.link.open("exec:" + phone.chain(PATHS["plate"]))
    phone.clock.sleep(0.08)
    stream.close()
    phone.clock.sleep(2)
    assert phone.phone.finger_down
    assert phone.text("input motionevent CANCEL") == ""
    phone.phone.sync()
    assert [(each.text, each.verdict) for each in phone.game.gestures] == [("pl", Verdict.CANCELLED)]


@pytest.mark.parametrize(
    ("api", "text"), [(30, "Injecting to another application"), (34, "Injecting input events")]
)
def test_without_permission_input_complains_and_monkey_dies_after_its_ok(bench, api, text):
    phone = bench(api=api, refuses_injection=True)
    assert f"java.lang.SecurityException: {text}" in phone.text("input tap 1 1")
    output, port = phone.start_monkey()
    port.send(b"touch down 1 1\nsleep 0\n")
    assert read_all(port) == b"OK\n"
    assert b"INJECT_EVENTS" in read_all(output)


def test_an_ignored_method_fails_silently_and_the_other_works(bench):
    phone = bench(ignored_touch=("input",))
    assert phone.swipe(PATHS["pet"]) == ""
    phone.swipe_with_monkey([PATHS["pear"]], 34)
    assert phone.game.accepted == ["pear"]


def test_monkey_may_be_absent(bench):
    assert "not found" in bench(has_monkey=False).text("monkey --port 1080")


def test_monkey_answers_each_kind_of_line(bench):
    _, port = bench().start_monkey()
    port.send(b"getvar display.width\r\n\n# note\nfrob\ntouch down 1.5 2\ntap 1")
    port.send(b" 2\nsleep x\ndone\nsleep 0\n")
    assert read_all(port) == b"OK:270\nERROR:Invalid Argument\nOK\nERROR:Invalid Argument\n"


def test_monkey_says_ok_before_it_acts(bench):
    phone = bench()
    _, port = phone.start_monkey()
    port.send(b"touch down 1 1\nsleep 100\nsleep 0\n")
    assert (port.receive(1), phone.phone.finger_down) == (b"OK\n", False)
    assert (port.receive(1), phone.phone.finger_down) == (b"OK\n", True)
    assert (port.receive(1), phone.clock.now()) == (b"OK\n", pytest.approx(1.102))


def test_the_port_opens_late_and_only_for_one_monkey(bench):
    phone = bench()
    phone.link.open("exec:monkey --port 1080")
    with pytest.raises(RefusedError):
        phone.link.open("tcp:1080")
    assert phone.text("monkey --port 1080") == "Error binding to network socket.\n"
    assert len(phone.text(PIDOF).split()) == 1


def test_monkey_survives_hang_ups_but_not_a_second_connection(bench):
    phone = bench()
    output, port = phone.start_monkey()
    port.send(b"touch down 1 1\n")
    port.close()
    output.close()
    phone.clock.sleep(1)
    assert phone.phone.finger_down
    assert phone.text(PIDOF).strip() in phone.text("ps -A | grep monkey").split()
    assert phone.text("ps | grep monkey") == ""
    assert read_all(phone.link.open("tcp:1080")) == b""
    assert phone.text(PIDOF) == ""


def test_a_second_client_waits_while_the_first_is_served(bench):
    phone = bench()
    phone.start_monkey()
    second = phone.link.open("tcp:1080")
    second.send(b"sleep 0\n")
    with pytest.raises(LinkError):
        second.receive(1)


def test_monkey_wakes_the_screen_and_its_exit_resets_rotation(bench):
    phone = bench(rotation=1, asleep=True)
    output, port = phone.start_monkey()
    port.send(b"quit\n")
    assert port.receive(1) == b"OK\n"
    assert phone.text(ROTATION) == "0\n1\n"
    assert b"System appears to have crashed" in read_all(output)
    assert phone.text(ROTATION) == "1\n0\n"
    assert "=Awake" in phone.text("dumpsys power")


def test_exec_gives_monkey_the_shells_pid(bench):
    phone = bench()
    output = phone.link.open("exec:echo $$; exec monkey --port 1080")
    pid = int(output.receive(1))
    assert phone.text(f"sleep 1; kill -HUP {pid}; {PIDOF}") == f"{pid}\n"
    assert phone.text(f"kill {pid}; {PIDOF}") == ""
    assert read_all(output) == b""


def test_monkey_keeps_its_pace_when_our_computer_wakes_it_late(bench, monkeypatch):
    phone = bench()
    wait = SimulatedSignal.wait
    monkeypatch.setattr(
        SimulatedSignal, "wait", lambda self, timeout=None: wait(self, timeout and timeout + 0.007)
    )
    phone.swipe_with_monkey([PATHS["plate"]], 28)
    (gesture,) = phone.game.gestures
    assert gesture.ended_s - gesture.started_s == pytest.approx(5 * 0.03)


def test_keys_need_the_permission_too_and_one_wakes_the_screen(bench):
    assert "INJECT_EVENTS" in bench(api=28, refuses_injection=True).text("input keyevent 0")
    output = bench(asleep=True).text("input keyevent KEYCODE_WAKEUP; dumpsys power | grep Wakef")
    assert output == "  mWakefulness=Awake\n"


def test_monkey_dies_as_a_client_connects_from_android_15(bench):
    phone = bench(api=35)
    output, port = phone.start_monkey()
    assert (read_all(port), read_all(output), phone.text(PIDOF)) == (b"", b"", "")


@pytest.mark.parametrize(("api", "is_checked"), [(29, False), (32, False), (33, True)])
def test_a_stray_move_skips_the_permission_check_on_android_10_to_12(bench, api, is_checked):
    output = bench(api=api, refuses_injection=True).text("input motionevent MOVE 0 0")
    assert ("INJECT_EVENTS" in output) == is_checked


def test_the_whole_window_dump_begins_with_the_last_hang(bench):
    phone = bench(hung_app="com.example.mail")
    assert "com.example.mail" in phone.text("dumpsys window | grep -m 1 mCurrentFocus")
    assert "com.example.mail" not in phone.text("dumpsys window displays")
