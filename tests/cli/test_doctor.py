import json

import pytest

from bot.device.phone import Phone
from bot.errors import LinkError
from bot.mock.settings import VideoSettings
from bot.programs import find_program
from tests.support.trials import Trial, game_on

pytestmark = pytest.mark.slow


@pytest.fixture
def examine(wordswipe, monkeypatch):
    def examine(**settings):
        trial = Trial(game_on(), **settings)
        monkeypatch.setattr("bot.device.phone.connect", lambda *_: Phone(trial.mock.link(), trial.clock))
        with trial.mock:
            code, out, _ = wordswipe("doctor", "--json")
            assert not trial.mock.android.processes
        assert not trial.game.gestures
        assert trial.mock.android.system_settings["accelerometer_rotation"] == "0"
        return code, {check["check"]: check for check in json.loads(out)["checks"]}

    return examine


@pytest.mark.parametrize("api", [23, 30, 34, 36])
def test_a_sound_phone_passes_undisturbed(examine, api):
    code, checks = examine(api=api)
    assert code == 0
    assert checks["capture"]["detail"].startswith("360×720, raw")
    assert checks["board"]["detail"] == "CATS OXEN WZJK BQVM"


@pytest.mark.parametrize(
    ("settings", "check", "fix"),
    [
        ({"refuses_injection": True}, "touch", "Security settings"),
        ({"refuses_injection": True, "api": 28}, "touch", "Security settings"),
        ({"refuses_injection": True, "api": 29}, "touch", "Security settings"),
        ({"refuses_injection": True, "api": 31}, "touch", "Security settings"),
        ({"refuses_shell": True}, "phone", "BlueStacks"),
        ({"secure": "black"}, "capture", "FLAG_SECURE"),
        ({"asleep": True}, "capture", "Wake it"),
    ],
)
def test_each_failure_has_its_fix(examine, settings, check, fix):
    code, checks = examine(**settings)
    assert (code, checks[check]["verdict"]) == (1, "failed")
    assert fix in checks[check]["detail"]


@pytest.mark.parametrize(
    ("settings", "verdict", "detail"),
    [
        ({"api": 35}, "ok", "ready in 800 ms"),
        ({"api": 35, "forbids_uinput": True}, "warning", "could not add a touchscreen"),
        ({"api": 33, "forbids_uinput": True}, "ok", "turns to monkey"),
        ({"api": 35, "displays": 2}, "warning", "external display"),
    ],
)
def test_uinput_is_tried_and_timed(examine, settings, verdict, detail):
    code, checks = examine(**settings)
    assert (code, checks["uinput"]["verdict"]) == (0, verdict)
    assert detail in checks["uinput"]["detail"]


def test_video_is_tried(examine):
    assert examine(video=VideoSettings())[1]["video"]["verdict"] == "ok"
    code, checks = examine(video=None)
    assert (code, checks["video"]["verdict"]) == (0, "warning")
    assert "no screenrecord" in checks["video"]["detail"]


@pytest.mark.skipif(not find_program("tesseract"), reason="Tesseract is not installed")
def test_a_tesseract_without_english_is_noticed(examine, monkeypatch, tmp_path):
    assert examine(asleep=True)[1]["tesseract"]["verdict"] == "ok"
    monkeypatch.setenv("TESSDATA_PREFIX", str(tmp_path))
    found = examine(asleep=True)[1]["tesseract"]
    assert (found["verdict"], "tesseract-ocr-eng" in found["detail"]) == ("warning", True)


def test_missing_programs_and_phone_are_all_reported(wordswipe, monkeypatch):
    def fail(*_):
        raise LinkError("No phone is connected.")

    monkeypatch.setattr("bot.device.phone.connect", fail)
    monkeypatch.setenv("WORDSWIPE_TESSERACT", "no-such-tesseract")
    monkeypatch.setenv("WORDSWIPE_ADB", "no-such-adb")
    code, out, _ = wordswipe("doctor")
    assert code == 1
    assert all(text in out for text in ("install tesseract-ocr", "install adb", "No phone is connected"))
