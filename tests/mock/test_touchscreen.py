import re

from hypothesis import given
from hypothesis import strategies as st

from bot.mock.app import Action, Touch
from bot.mock.touchscreen import Frames, Touchscreen

DOWN, MOVE, UP, CANCEL = Action


def seen(events, polled=False):
    """Events are (milliseconds, action, x), with a frame every 10 ms."""
    screen = Touchscreen(Frames(100, 0, 0), polled)
    for at_ms, action, x in events:
        screen.inject(Touch(at_ms / 1000, action, x, 0))
    return [(round(touch.at_s * 1000), touch.action, touch.x) for touch in screen.deliver(1)]


def test_moves_within_a_frame_merge_and_a_lift_flushes_the_last():
    events = [(1, DOWN, 0), (2, MOVE, 1), (8, MOVE, 2), (12, MOVE, 3), (13, UP, 4)]
    assert seen(events) == [(1, DOWN, 0), (10, MOVE, 2), (13, MOVE, 3), (13, UP, 4)]


def test_a_polling_game_misses_first_and_last_tiles_and_short_lifts():
    events = [
        (1, DOWN, 0),
        (2, MOVE, 1),
        (12, MOVE, 2),
        (13, UP, 2),
        (14, DOWN, 3),
        (22, MOVE, 4),
        (23, UP, 4),
    ]
    assert seen(events, polled=True) == [(10, DOWN, 1), (20, MOVE, 3), (30, UP, 4)]


def test_a_second_down_cancels_the_gesture_and_a_move_without_one_is_dropped():
    assert seen([(1, MOVE, 9), (2, DOWN, 0), (3, DOWN, 1)]) == [(2, DOWN, 0), (3, CANCEL, 1), (3, DOWN, 1)]


def test_frames_jitter_within_bounds_by_seed():
    def starts(seed):
        return [Frames(60, 3, seed).next_after((number - 0.5) / 60) - number / 60 for number in range(1, 20)]

    assert 0.002 < max(map(abs, starts(1))) <= 0.003
    assert starts(1) == starts(1) != starts(2)


@given(st.lists(st.tuples(st.integers(0, 25), st.sampled_from(Action)), max_size=30), st.booleans())
def test_the_game_gets_whole_gestures_in_order_however_often_it_is_asked(steps, polled):
    frames = Frames(60, 3, 0)
    eager, lazy = Touchscreen(frames, polled), Touchscreen(frames, polled)
    at_s, delivered = 0, []
    for gap_ms, action in steps:
        at_s += gap_ms / 1000
        for screen in (eager, lazy):
            screen.inject(Touch(at_s, action, at_s, 0))
        delivered += eager.deliver(at_s)
    delivered += eager.deliver(9)
    assert delivered == list(lazy.deliver(9)) == sorted(delivered, key=lambda touch: touch.at_s)
    assert re.fullmatch("(DM*[UC])*(DM*)?", "".join(touch.action[0] for touch in delivered))
