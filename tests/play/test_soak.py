from types import SimpleNamespace

import pytest

from bot.mock.games import invented_game
from bot.play.result import Outcome
from tests.support.soak import SoakTrial, judge
from tests.support.trials import DENSEST, Trial

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("seed", [0, 1, 17], ids=["a dialog", "a lock and Submit", "drops and a lost link"])
def test_verdicts_are_true_through_mixed_faults(seed):
    report = judge(SoakTrial(seed, seconds=12, rounds=1).run())
    assert report.findings == []
    assert report.judged > 0


@pytest.mark.parametrize("seed", [56, 212, 252])
def test_verdicts_are_true_where_the_score_suggests_other_words(seed):
    report = judge(SoakTrial(seed).run())
    assert report.findings == []
    assert report.judged > 0


def test_the_soak_catches_each_kind_of_untruth():
    game = invented_game(0, plain=True, board=DENSEST, words={"pet", "pear", "lane", "plate"})
    for path in ((0, 1, 6), (0, 1, 5, 2)):
        game.rounds[0].judge(path)
    outcomes = {
        "pet": Outcome.LANDED,
        "per": Outcome.REFUSED,
        "lane": Outcome.LANDED,
        "pear": Outcome.DROPPED,
        "plate": Outcome.REFUSED,
        "late": Outcome.UNCONFIRMED,
    }
    trial = SimpleNamespace(
        game=game,
        seed=0,
        numbers=[0],
        results=[SimpleNamespace(outcomes=outcomes, awarded=3)],
        remembered={"per", "plate"},
        began_with_finger_down=True,
        left_clean=True,
        error=None,
    )
    report = judge(trial)
    assert [(kind, what) for kind, _, what in report.findings] == [
        ("false landed", "lane in round 1"),
        ("false dropped", "pear in round 1"),
        ("false refused", "plate in round 1"),
        ("wrong final score", "3 for 2 in round 1"),
        ("good word remembered as refused", "plate"),
        ("finger left down", "between rounds"),
    ]
    assert (report.judged, len(report.failures)) == (5, 5)


def test_the_small_copy_of_the_board_on_a_results_screen_is_not_played():
    game = invented_game(0, plain=True, board=DENSEST, seconds=3, show_clock=False)
    result = Trial(game).play().result
    assert max(press.at_s for press in game.presses) < 3.6
    assert result.awarded == game.score > 0
