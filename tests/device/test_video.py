"""Watching through `screenrecord`, against the mock on simulated time."""

from itertools import pairwise

import cv2
import numpy as np
import pytest

from bot.device.phone import Phone
from bot.device.video import source
from bot.device.video.recording import Fault
from bot.mock.app import Window
from bot.mock.clock import SimulatedClock
from bot.mock.phone import MockPhone
from bot.mock.settings import PhoneSettings, VideoSettings
from bot.mock.shell import screenrecord

SIZE = (180, 400)
BITS = 12


class Counter:
    """An app that shows, in binary, how many ticks have passed. It stands still from `stops_s`."""

    def __init__(self, tick_s=0.1, stops_s=np.inf, turned=(0, 0), black=(0, 0)):
        self.tick_s, self.stops_s, self.turned, self.black = tick_s, stops_s, turned, black

    def launch(self, size):
        self.size = size

    def window(self, at_s):
        return Window("counter", self.size[::-1] if self.turned[0] <= at_s < self.turned[1] else self.size)

    def touch(self, touch):
        pass

    def count(self, at_s):
        return int(min(at_s, self.stops_s) / self.tick_s)

    def render(self, at_s):
        plan = np.full((20, 20, 3), (150, 90, 30), np.uint8)
        plan[10:14, 2:8], plan[10:14, 12:18] = (20, 220, 20), (30, 30, 230)
        plan[4, 4 : 4 + BITS] = [[255 * (self.count(at_s) >> bit & 1)] for bit in range(BITS)]
        plan *= not self.black[0] <= at_s < self.black[1]
        return cv2.resize(plan, self.window(at_s).size, interpolation=cv2.INTER_NEAREST)


def count_in(frame):
    width, height = frame.size
    lamps = (frame.pixels[int(4.5 * height / 20), int((4.5 + bit) * width / 20), 1] for bit in range(BITS))
    return sum(int(lamp > 128) << bit for bit, lamp in enumerate(lamps))


class Watching:
    def __init__(self, app, display=None, **settings):
        self.app, self.clock = app, SimulatedClock()
        settings = {"size": SIZE, "capture_ms": 500, "video": VideoSettings(fps=20), **settings}
        self.mock = MockPhone(app, self.clock, PhoneSettings(**settings))
        self.phone = Phone(self.mock.link(), self.clock, display)
        self.source = self.phone.frames(print)
        self.frames = []
        self.source.observe(self._keep)

    def _keep(self, frame):
        self.frames.append((frame.started_s, frame.ended_s, frame.is_exact, frame.size, count_in(frame)))

    def until(self, at_s):
        self.clock.sleep(at_s - self.clock.now())
        return self

    def untruthful(self, from_s=0):
        """The frames whose picture was on the screen at no moment between their times."""
        count = self.app.count
        return [
            (started_s, ended_s, shown)
            for started_s, ended_s, _, _, shown in self.frames
            if started_s >= from_s and not count(started_s) <= shown <= count(ended_s)
        ]

    def oldest_s(self, from_s):
        """The greatest age that the newest frame reached."""
        return max(later[1] - one[0] for one, later in pairwise(self.frames) if one[1] >= from_s)


@pytest.fixture
def watch():
    made = []
    yield lambda app=None, **settings: made.append(Watching(app or Counter(), **settings)) or made[-1]
    for each in made:
        each.source.stop()
        each.source.join(1)
        each.clock.sleep(0.1)
        assert not each.mock.android.processes
        each.mock.close()


@pytest.mark.parametrize("api", [21, 29, 35])
def test_video_takes_over_from_captures_and_its_times_are_true(watch, api):
    watching = watch(api=api)
    assert watching.source.await_video(2.5)
    watching.until(5)
    assert watching.frames[0][2]
    assert not any(is_exact for _, ended_s, is_exact, _, _ in watching.frames if ended_s > 2.5)
    assert watching.source.interval_s < 0.1
    assert watching.oldest_s(2.5) < 0.3
    assert not watching.untruthful()


def test_the_last_picture_before_a_silence_is_shown_at_once(watch):
    watching = watch(Counter(tick_s=1, stops_s=3)).until(4)
    first_s = next(ended_s for _, ended_s, _, _, shown in watching.frames if shown == 3)
    assert first_s < 3.19


def test_a_still_screen_goes_on_giving_fresh_frames(watch):
    watching = watch(Counter(stops_s=2)).until(15)
    assert watching.source.is_video
    assert watching.oldest_s(2.5) < watching.source.fresh_for_s
    assert not watching.untruthful()


@pytest.mark.parametrize("stall_s", [0.33, 0.62, 1])
def test_a_stalled_link_is_not_taken_for_a_still_screen(watch, stall_s):
    watching = watch(link_mb_per_s=20).until(3)
    watching.mock.cable.book(round(stall_s * 20e6))
    assert watching.until(3 + 0.9 * stall_s).source.frame.started_s < 3
    assert watching.until(5).source.is_video
    assert not watching.untruthful()


@pytest.mark.parametrize("is_bt709", [False, True])
def test_video_has_the_colours_of_a_capture(watch, is_bt709):
    watching = watch(Counter(stops_s=0), video=VideoSettings(is_bt709=is_bt709)).until(3)
    frame, exact = watching.source.frame, watching.phone.screen.capture()
    assert not frame.is_exact
    for y, x in ((20, 20), (240, 45), (240, 135)):
        assert np.abs(frame.pixels[y, x].astype(int) - exact.pixels[y, x]).max() <= 3


@pytest.mark.parametrize(("size", "largest_side_px"), [((1100, 1200), 2160), ((760, 800), 720)])
def test_a_smaller_video_is_given_at_the_size_of_a_capture(watch, size, largest_side_px):
    video = VideoSettings(fps=10, latency_ms=20, largest_side_px=largest_side_px)
    watching = watch(Counter(tick_s=1), size=size, video=video).until(2.5)
    assert watching.source.is_video
    assert {frame[3] for frame in watching.frames} == {size}
    assert not watching.untruthful()


def test_a_screen_between_bars_is_cut_out(watch, monkeypatch):
    monkeypatch.setattr(source, "_SHORTER_SIDES_PX", (None,))
    video = VideoSettings(fps=10, latency_ms=20, largest_side_px=720)
    watching = watch(Counter(tick_s=1), size=(730, 1640), video=video).until(2.5)
    frame = watching.source.frame
    assert (frame.is_exact, frame.size) == (False, (730, 1640))
    assert frame.pixels[800, 3, 0] == pytest.approx(150, abs=4)
    assert not watching.untruthful()


def test_a_turned_screen_gets_a_new_video(watch):
    watching = watch(Counter(turned=(4, 8)))
    for at_s, size in ((7.9, SIZE[::-1]), (12, SIZE)):
        frame = watching.until(at_s).source.frame
        assert (frame.is_exact, frame.size) == (False, size)
    # One picture between bars is let through at each turn, to show that the board has gone.
    assert [round(ended_s) for _, ended_s, _ in watching.untruthful()] == [4, 8]


def test_frames_from_before_a_complete_change_are_stale_while_it_is_looked_at(watch):
    watching = watch(Counter(black=(3, 9))).until(2.5)
    source, overdue_s = watching.source, {}

    def look(frame):
        overdue_s.setdefault(
            frame.is_black, watching.clock.now() - source.frame.started_s - source.fresh_for_s
        )

    source.observe(look)
    watching.until(3.2)
    assert overdue_s[False] < 0 < overdue_s[True]


def test_a_dark_screen_is_not_recorded_until_it_shows_something(watch):
    watching = watch(Counter(black=(0, 4)))
    assert not watching.until(3.9).mock.android.processes
    assert watching.source.await_video(4)


def test_video_resumes_after_a_black_screen(watch):
    watching = watch(Counter(black=(3, 9)))
    assert watching.until(8).source.frame.is_exact
    assert watching.until(11).source.is_video


@pytest.mark.parametrize(("api", "encoders", "longest_s"), [(33, 2, 0.35), (33, 1, 0.9), (34, 1, 0.35)])
def test_watching_outlasts_the_time_limit(watch, api, encoders, longest_s, monkeypatch):
    monkeypatch.setattr(screenrecord, "_LONGEST_S", screenrecord._LONGEST_S - 165)
    monkeypatch.setattr(source, "_RENEW_AFTER_S", source._RENEW_AFTER_S - 165)
    video = VideoSettings(fps=10, latency_ms=20, encoders=encoders)
    watching = watch(Counter(tick_s=0.4), api=api, size=(80, 120), video=video).until(18)
    assert watching.source.is_video
    assert watching.oldest_s(3) < longest_s
    assert not watching.untruthful()


def test_a_damaged_picture_is_never_shown(watch):
    watching = watch().until(3)
    watching.mock.faults.damaged_video_frames = 1
    assert not watching.until(3.3).source.is_video
    assert watching.until(6).source.is_video
    assert not watching.untruthful()


def test_video_is_tried_again_some_time_after_a_run_of_damage(watch, monkeypatch):
    monkeypatch.setattr(source, "_RETRY_AFTER_S", 5)
    watching = watch().until(3)
    watching.mock.faults.damaged_video_frames = 1000
    assert watching.until(6).source.video.why_not is Fault.DAMAGED
    watching.mock.faults.damaged_video_frames = 0
    assert not watching.until(8).mock.android.processes
    assert watching.until(13).source.is_video


def test_pictures_that_arrive_in_pieces_are_waited_for(watch):
    watching = watch(video=VideoSettings(fps=20, latency_ms=20, split_ms=25)).until(6)
    assert watching.source.is_video
    assert not watching.untruthful()


def test_a_dead_stream_is_found_out_by_a_capture(watch):
    watching = watch().until(5)
    watching.mock.faults.is_video_frozen = True
    assert watching.until(6.6).source.is_video is False
    assert watching.until(25).source.frame.is_exact
    assert not watching.untruthful(from_s=6.6)


def test_an_encoder_that_holds_a_frame_back_is_given_up(watch):
    watching = watch(Counter(tick_s=4), video=VideoSettings(fps=10, holds_a_frame=True)).until(30)
    assert watching.source.video.why_not is Fault.DIFFERENT
    assert not watching.untruthful(from_s=25)


def test_video_of_another_display_is_never_trusted(watch):
    watching = watch(api=29, displays=2, display=4619827259835644673).until(6)
    assert all(frame[2] for frame in watching.frames)


def test_video_returns_after_any_number_of_lost_links(watch):
    watching = watch()
    for at_s in range(3, 18, 3):
        assert watching.until(at_s).source.is_video
        watching.mock.unplug()
        watching.until(at_s + 0.5).mock.plug_in()
    assert not watching.untruthful()


def test_without_screenrecord_frames_are_just_those_of_captures(watch):
    no_program = watch(video=None).until(4)
    assert not no_program.source.await_video(60)
    assert no_program.clock.now() == 4
    assert no_program.source.video.why_not is Fault.NO_PICTURE
    assert len(no_program.frames) >= 9
    no_program.source.raise_any_error()


def test_an_observers_error_reaches_the_caller(watch):
    watching = watch().until(3)
    watching.source.observe(lambda _: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        watching.until(3.2).source.raise_any_error()
