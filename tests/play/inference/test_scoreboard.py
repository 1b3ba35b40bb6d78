import pytest

from bot.play.events import HudSampled
from bot.play.inference.countdown import Countdown
from bot.play.inference.scoreboard import Scoreboard
from bot.vision.hud.values import Hud, Number


def showing(*huds):
    display = Scoreboard()
    for at_s, hud in enumerate(huds):
        display.update(HudSampled(at_s + 0.3, at_s, hud))
    return display


def test_a_number_counts_from_before_it_was_known_for_the_score():
    first, later = Number(7, 0), Number(7, 30)
    display = showing(Hud((first,)), Hud((later,), score=later))
    assert [each.points for each in display.list_totals()] == [0, 30]
    assert (display.has_gained, display.score) == (True, 30)


def test_a_bare_number_that_never_moves_is_no_score():
    zero = Number(0, 0)
    assert showing(*[Hud((zero,), score=zero)] * 3).score is None


@pytest.mark.parametrize(("stays", "points"), [(False, [0, 30]), (True, [30])])
def test_an_earlier_number_was_the_score_only_if_the_score_replaced_it(stays, points):
    zero, score = Number(0, 0), Number(1, 30, is_labelled=True)
    display = showing(Hud((zero,), score=zero), Hud((zero, score) if stays else (score,), score=score))
    assert [each.points for each in display.list_totals()] == points


@pytest.mark.parametrize(
    ("frames", "bonus", "is_over"), [(2, False, True), (1, False, False), (2, True, False)]
)
def test_a_full_counter_ends_the_round_unless_there_are_bonus_words(frames, bonus, is_over):
    full = Number(0, 52, total=52)
    assert showing(*[Hud((full,), words=full, has_bonus_words=bonus)] * frames).shows_all_found is is_over


def ticking(countdown, shown):
    for at_s, seconds in enumerate(shown):
        countdown.update(HudSampled(at_s + 0.3, at_s, Hud(seconds_left=seconds)))
    return countdown


def test_the_games_clock_takes_over_once_it_ticks_and_one_misreading_is_ignored():
    assert ticking(Countdown(0, None, 120), [30, 29, 28, 27, 2]).end_s == pytest.approx(29.7)


def test_a_clock_that_stands_still_is_not_followed():
    assert ticking(Countdown(0, None, 120), [30, 30, 30]).end_s == 120


def test_seconds_that_the_user_gave_outrank_the_games_clock():
    assert ticking(Countdown(0, 10, 120), [30, 29, 28]).end_s == 10
