import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.errors import LinkError, RefusedError
from tests.mock.bench import PATHS, Bench, read_all


@pytest.mark.parametrize(
    ("command", "output"),
    [
        ("echo a;echo 'b;  c' && echo \"d  $?\"", "a\nb;  c\nd  0\n"),
        ("frob && echo no || echo $?", "/system/bin/sh: frob: inaccessible or not found\n127\n"),
        ("frob 2>/dev/null; echo a >/dev/null; echo b", "b\n"),
        ("frob 2>&1 | grep -v found", ""),
        ("exec echo a; echo b", "a\n"),
        ("echo api$(getprop ro.build.version.sdk)", "api34\n"),
        ("getprop no.such.thing", "\n"),
        ("echo 'a|b' | grep 'b|c'; echo b | grep -E 'b|c'", "b\n"),
        ("echo a;; echo b", "/system/bin/sh: syntax error: unexpected ';'\n"),
        ("echo a &&", "/system/bin/sh: syntax error: unexpected EOF\n"),
        ("settings put system a 2; settings get system a; settings get system b", "2\nnull\n"),
        ("dumpsys power | grep Wakef", "  mWakefulness=Awake\n"),
        ("kill 1", "/system/bin/sh: kill: 1: No such process\n"),
    ],
)
def test_command_lines(bench, command, output):
    assert bench().text(command) == output


WORDS = """echo sleep input motionevent DOWN tap swipe grep -m -E kill ps wm size settings get system dumpsys
    window getprop exec gzip pidof monkey 1 0.5 -1 nan ; | && || & $$ $( ) ' " [ 2>/dev/null é"""


@given(st.lists(st.sampled_from(WORDS.split()), min_size=1, max_size=6))
@pytest.mark.filterwarnings("error::pytest.PytestUnhandledThreadExceptionWarning")
def test_any_command_line_ends_and_leaves_the_phone_working(words):
    bench = Bench()
    with bench.phone:
        bench.run(" ".join(words))
        assert bench.text("echo alive") == "alive\n"


def test_sleep_takes_fractions(bench):
    assert bench().seconds_for("sleep 0.25; sleep .5") == pytest.approx(0.75)


@pytest.mark.parametrize(
    ("api", "service", "end"), [(23, "shell", b"\r\n"), (23, "exec", b"\n"), (28, "shell", b"\n")]
)
def test_only_an_old_shell_adds_returns(bench, api, service, end):
    assert bench(api=api).run("echo a", service) == b"a" + end


def test_wm_reports_both_sizes_unrotated(bench):
    output = bench(override_size=(135, 300), rotation=1).text("wm size")
    assert output == "Physical size: 270x600\nOverride size: 135x300\n"


@pytest.mark.parametrize(("api", "field"), [(28, "mResumedActivity: "), (34, "topResumedActivity=")])
def test_the_foreground_app_is_reported_as_each_version_does(bench, api, field):
    phone = bench(api=api)
    assert "u0 org.wordswipe.mock/" in phone.text("dumpsys window | grep mCurrentFocus")
    assert ("mCurrentFocus" in phone.text("dumpsys window windows")) == (api < 29)
    assert field in phone.text("dumpsys activity activities")


@pytest.mark.parametrize(
    ("state", "command", "sign"),
    [
        ("asleep", "dumpsys power", "mWakefulness=Asleep"),
        ("locked", "dumpsys window policy", "mIsShowing=true"),
    ],
)
def test_a_sleeping_or_locked_phone_hides_the_game(bench, state, command, sign):
    phone = bench(**{state: True})
    phone.swipe(PATHS["pet"])
    assert sign in phone.text(command)
    assert not phone.game.gestures
    assert (phone.capture() != bench().capture()).mean() > 0.9


@pytest.mark.parametrize(
    "service", ["sync:", "tcp:1080", "tcp:x", "exec:", "exec:" + "true;" * 900], ids=range(5)
)
def test_unknown_services_dead_ports_and_oversized_requests_are_refused(bench, service):
    with pytest.raises(RefusedError):
        bench(api=23).link.open(service)


def test_a_lost_link_ends_streams_and_comes_back(bench):
    phone = bench()
    stream = phone.link.open("exec:echo a; sleep 5; echo b")
    phone.clock.sleep(1)
    phone.phone.unplug()
    assert read_all(stream) == b"a\n"
    for attempt in (phone.link.reconnect, lambda: phone.run("true"), lambda: stream.send(b"x")):
        with pytest.raises(LinkError):
            attempt()
    phone.phone.plug_in()
    assert phone.text("echo c") == "c\n"
