import gzip
import re

import cv2
import numpy as np
import pytest

from bot.errors import LinkError
from bot.mock.apps.timeline import Interruption, Screen
from bot.mock.apps.word_game import GameOptions
from tests.mock.bench import decode_raw, read_all

NO_CLOCK = GameOptions(show_clock=False)
RAW_BYTES = 16 + 270 * 600 * 4


@pytest.mark.parametrize(("api", "header_size"), [(23, 12), (28, 16), (34, 16)])
def test_raw_and_png_hold_the_same_pixels(bench, api, header_size):
    phone = bench(NO_CLOCK, api=api)
    screen = phone.game.render(0)
    assert np.array_equal(decode_raw(phone.run("screencap"), header_size), screen)
    png = np.frombuffer(phone.run("screencap -p"), np.uint8)
    assert np.array_equal(cv2.imdecode(png, cv2.IMREAD_COLOR), screen)


def test_gzip_is_only_on_newer_phones(bench):
    phone = bench(NO_CLOCK)
    assert gzip.decompress(phone.run("screencap | gzip -1")) == phone.run("screencap")
    assert bench(api=23).text("screencap | gzip -1") == "/system/bin/sh: gzip: not found\n"


def test_a_frame_is_already_old_when_it_arrives(bench):
    phone = bench(GameOptions(show_clock=False, interruptions=(Interruption(Screen.AD, 0.1, 5),)))
    board = phone.game.render(0)
    assert np.array_equal(phone.capture(), board)
    assert phone.clock.now() == pytest.approx(0.3)
    assert not np.array_equal(phone.capture(), board)
    assert phone.seconds_for("screencap -p") == pytest.approx(0.6)


@pytest.mark.parametrize(("api", "shape"), [(28, (270, 600, 3)), (30, (135, 300, 3))])
def test_only_newer_captures_follow_an_override(bench, api, shape):
    assert bench(api=api, override_size=(135, 300), rotation=1).capture().shape == shape


def test_several_displays_warn_unless_one_is_named(bench):
    phone = bench(displays=2)
    assert phone.run("screencap").startswith(b"[Warning] Multiple displays were found")
    assert len(phone.run("screencap 2>/dev/null")) == RAW_BYTES
    main, other = re.findall(r"Display (\d+)", phone.text("dumpsys SurfaceFlinger --display-id"))
    assert decode_raw(phone.run(f"screencap -d {main}")).any()
    assert not decode_raw(phone.run(f"screencap -d {other}")).any()
    assert "Invalid display" in phone.text("screencap -d 0")


def test_a_secure_screen_is_refused_or_black(bench):
    assert bench(secure="refused").run("screencap") == b""
    assert not bench(secure="black").capture().any()


def test_faults_spoil_as_many_captures_as_asked(bench):
    phone = bench()
    phone.phone.faults.hung_captures = phone.phone.faults.truncated_captures = 1
    with pytest.raises(LinkError):
        phone.run("screencap")
    assert 0 < len(phone.run("screencap")) < RAW_BYTES
    assert len(phone.run("screencap")) == RAW_BYTES


def test_a_slow_link_delays_a_reply_by_one_packet_at_most(bench):
    phone = bench(size=(1080, 2400), link_mb_per_s=15)
    _, port = phone.start_monkey()
    started = phone.clock.now()
    capture = phone.link.open("exec:screencap")
    phone.clock.sleep(0.31)
    port.send(b"touch down 1 1\n")
    phone.clock.sleep(0.003)
    assert phone.phone.finger_down
    assert port.receive(1) == b"OK\n"
    assert phone.clock.now() - started == pytest.approx(0.3 + 2**20 / 15e6, abs=0.001)
    size = len(read_all(capture))
    assert phone.clock.now() - started == pytest.approx(0.3 + size / 15e6, abs=0.001)
