"""The touch test against the mock phone, on simulated time."""

import json
from types import SimpleNamespace

import pytest

from bot.device.phone import Phone
from bot.errors import LinkError
from bot.mock.app import Action
from bot.mock.settings import VideoSettings
from tests.support.trials import Trial
from tests.touch_test.fake_browser import FakeBrowser

pytestmark = pytest.mark.slow


@pytest.fixture
def run_touch_test(wordswipe, monkeypatch):
    """Also checks the clean-up, the time limit and that the report has no serial."""

    def run(browser=None, prepare=FakeBrowser.install, **settings):
        browser = browser or FakeBrowser()
        trial = Trial(browser, **{"video": None} | settings)
        android = trial.mock.android
        prepare(browser, android)
        phone = Phone(trial.mock.link(), trial.clock)
        monkeypatch.setattr("bot.device.phone.connect", lambda *_: phone)
        monkeypatch.setattr("bot.cli.doctor.SystemClock", lambda: trial.clock)
        with trial.mock:
            code, out, _ = wordswipe("doctor", "--touch-test", "--json")
            assert trial.clock.now() < 38
            trial.clock.sleep(0.2)
            assert (android.reverse_ports, android.processes, trial.mock.finger_down) == ({}, {}, False)
        assert android.system_settings["accelerometer_rotation"] == "0"
        assert phone.serial not in out
        report = json.loads(out or "{}")
        return SimpleNamespace(
            code=code,
            report=report,
            methods={result["method"]: result for result in report.get("methods", ())},
            summary=report and report["checks"][-1]["detail"],
            hints=phone.touch_memory(print).load_hints(),
        )

    return run


def test_sound_phone_passes_and_stores_hints(run_touch_test, wordswipe):
    run = run_touch_test(api=34, video=VideoSettings(latency_ms=200), jitter_ms=0)
    assert (run.code, run.report["letters_correct"], run.report["capture_latency_ms"]) == (0, True, 300)
    assert [result["status"] for result in run.methods.values()] == ["works"] * 3
    # At 60 Hz, a dwell under 16.7 ms loses tiles.
    assert [trial["lost_count"] > 0 for trial in run.methods["uinput"]["trials"]] == [
        False,
        False,
        False,
        True,
    ]
    assert (run.hints.method, run.hints.dwell_ms) == ("uinput", 18)
    assert 200 <= run.hints.video_latency_ms <= 260
    assert "chose uinput at 18 ms" in wordswipe("learned", "--clear").out
    assert "Nothing is remembered" in wordswipe("learned").out


def test_low_frame_rate_needs_a_longer_dwell(run_touch_test):
    run = run_touch_test(api=28, fps=22)
    assert (run.code, run.hints.method, run.hints.dwell_ms) == (0, "monkey", 52)


def test_slow_input_fits_the_time_limit(run_touch_test):
    run = run_touch_test(api=29, input_ms=1100, ignored_touch=("monkey",))
    assert (run.code, run.methods["monkey"]["status"]) == (0, "no_touches")
    assert (run.hints.method, run.hints.is_monkey_untested) == ("input", True)


def test_offset_fails_after_one_tap(run_touch_test):
    browser = FakeBrowser(offset_px=(0, 60))
    run = run_touch_test(browser, api=28)
    assert (run.code, run.methods["monkey"]["offset_px"], run.hints) == (1, [0, 60], None)
    assert run.summary.startswith("Touches land off their tiles. Turn off magnification")
    assert [touch.action for touch in browser.touches] == [Action.DOWN, Action.UP]


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ({"api": 35, "ignored_touch": ("uinput", "input")}, "no touch arrives. In Developer options"),
        ({"api": 30, "refuses_injection": True}, "refuses injected touches"),
        ({"api": 28, "fps": 3}, "swipes lose tiles"),
    ],
)
def test_no_working_method_names_the_remedy(run_touch_test, settings, expected):
    run = run_touch_test(**settings)
    assert (run.code, run.hints) == (1, None)
    assert expected in run.summary


@pytest.mark.parametrize("cover", ["shade", "dialog", "tab"])
def test_no_touch_starts_while_the_page_is_covered(run_touch_test, cover):
    browser, covered_s = FakeBrowser(), 3.5

    def cover_later(browser, android):
        browser.install(android)
        android.clock.spawn(
            lambda: (android.clock.sleep(covered_s), setattr(browser, "cover", cover)), "cover"
        )

    run = run_touch_test(browser, cover_later, api=28)
    assert (run.code, run.summary.startswith("The page's board is not in front")) == (1, True)
    # A capture takes 0.3 s to show the cover.
    assert max(touch.at_s for touch in browser.touches if touch.action is Action.DOWN) < covered_s + 0.6


def test_interrupt_cleans_up(run_touch_test, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr("bot.touch_test.methods.count_lost_tiles", interrupt)
    assert run_touch_test(api=28).code == 130


def test_phone_without_browser_is_not_touched(run_touch_test):
    browser = FakeBrowser()
    run = run_touch_test(browser, lambda *_: None)
    assert (run.code, browser.touches) == (1, [])
    assert "opened no browser" in run.summary


def test_connection_error_keeps_serials_out_of_the_report(wordswipe, monkeypatch):
    def fail(*_):
        raise LinkError("Several phones are connected: R58M12ABC, R58M34DEF.")

    monkeypatch.setattr("bot.device.phone.connect", fail)
    code, out, err = wordswipe("doctor", "--touch-test", "--json")
    assert (code, json.loads(out)["ok"], "R58M" in out, "R58M12ABC" in err) == (1, False, False, True)
