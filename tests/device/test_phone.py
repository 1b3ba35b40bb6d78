"""Capture, and the phone's apps, against the mock's Android services."""

import numpy as np
import pytest

from bot.errors import CaptureError, DeviceError, LinkError, UsageError
from bot.mock.apps.timeline import Interruption, Screen
from tests.support.trials import game_on


@pytest.mark.parametrize(
    "settings", [{"api": 21}, {"api": 23}, {"api": 28}, {"displays": 2}, {"rotation": 1}]
)
def test_a_capture_is_the_screen(handset, settings):
    made = handset(**settings)
    assert np.array_equal(made.phone.screen.capture().pixels, made.game.render(0.01))


def test_truncated_frames_are_retried(handset):
    made = handset()
    made.mock.faults.truncated_captures = 2
    assert made.phone.screen.capture().size == (360, 720)
    made.mock.faults.truncated_captures = 100
    with pytest.raises(CaptureError, match="can't be decoded"):
        made.phone.screen.capture()


def test_a_hung_capture_times_out(handset):
    made = handset()
    made.mock.faults.hung_captures = 1
    with pytest.raises(LinkError):
        made.phone.screen.capture()


@pytest.mark.parametrize(("link_mb_per_s", "method"), [(None, "raw"), (1, "gzip")])
def test_the_fastest_capture_method_is_kept(handset, link_mb_per_s, method):
    screen = handset(link_mb_per_s=link_mb_per_s).phone.screen
    for _ in range(4):
        screen.capture()
    assert screen.method == method
    assert screen.capture_s < 0.4


def test_secure_screens(handset):
    with pytest.raises(CaptureError, match="FLAG_SECURE"):
        handset(secure="refused").phone.screen.capture()
    assert handset(secure="black").phone.screen.capture().is_black
    assert not handset().phone.screen.capture().is_black


@pytest.mark.parametrize("api", [23, 28, 29, 35])
def test_an_app_that_hung_earlier_is_not_the_foreground(handset, api):
    made = handset(api=api, hung_app="com.example.mail", displays=2)
    assert made.phone.foreground_package() == made.game.package


@pytest.mark.parametrize(
    ("api", "known"), [(28, "0 or 1"), (34, "4619827259835644672 or 4619827259835644673")]
)
def test_an_unknown_display_is_refused_with_the_known_ones(handset, api, known):
    with pytest.raises(DeviceError, match=f"no display 7. Pass --display {known}"):
        handset(api=api, displays=2, display=7)


def test_a_phone_that_runs_no_commands(handset):
    with pytest.raises(DeviceError, match="BlueStacks"):
        handset(refuses_shell=True)


@pytest.mark.parametrize("api", [28, 29, 34])
@pytest.mark.parametrize(
    ("screen", "package"),
    [
        (Screen.POPUP, "org.wordswipe.mock"),
        (Screen.HUNG, "org.wordswipe.mock"),
        (Screen.OTHER_GRID, "com.example.othergrid"),
        (Screen.SHADE, None),
        (Screen.NOT_RESPONDING, None),
    ],
)
def test_what_is_in_front_under_an_interruption(handset, api, screen, package):
    made = handset(game=game_on(interruptions=(Interruption(screen, 0, 5),)), api=api)
    assert made.phone.foreground_package() == package


@pytest.mark.parametrize(("override_size", "density"), [(None, 3), ((720, 1600), 2)])
def test_the_density_follows_an_override(handset, override_size, density):
    assert handset(size=(1080, 2400), override_size=override_size).phone.density() == density


@pytest.mark.parametrize(("api", "second_launcher"), [(21, False), (25, False), (35, False), (35, True)])
def test_an_app_is_launched(handset, api, second_launcher):
    made = handset(game=game_on(launched=False), api=api, second_launcher=second_launcher)
    phone, package = made.phone, made.game.package
    assert not phone.is_running(package)
    phone.launch(package)
    assert (phone.is_running(package), phone.foreground_package()) == (True, package)
    assert not phone.is_running(package[:-1])
    assert made.mock.android.system_settings["accelerometer_rotation"] == "0"
    with pytest.raises(DeviceError, match="not installed"):
        phone.launch("com.example.absent")


@pytest.mark.parametrize("name", ["", "my game", "a.b;echo", "-p", "a.b\n"])
def test_only_a_package_name_is_launched(handset, name):
    with pytest.raises(UsageError, match="not a package name"):
        handset().phone.launch(name)


def test_back_reaches_the_app(handset, monkeypatch):
    made, presses = handset(), []
    monkeypatch.setattr(made.game, "back", presses.append)
    made.phone.press_back()
    assert len(presses) == 1
