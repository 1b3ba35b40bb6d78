"""Android 16 lists the virtual display of `screenrecord` beside the physical ones."""

import pytest

from tests.support.trials import FEW_WORDS, Trial, game_on

BLACK_DURATION_S = 5


def test_try_next_display_skips_virtual_display(handset):
    made = handset(api=36)
    frames = made.phone.frames(print)
    assert frames.await_video(5)
    assert "(Virtual display)" in made.phone.shell.run("dumpsys SurfaceFlinger --display-id")
    assert not made.phone.screen.try_next_display()
    frames.stop()


@pytest.mark.slow
@pytest.mark.parametrize("start_s", [2, 6], ids=["before_board", "during_round"])
def test_round_survives_black_screen(start_s):
    trial = Trial(game_on(words=set(FEW_WORDS), lobby_s=3), api=36)
    faults = trial.mock.faults
    trial.later(start_s, lambda: setattr(faults, "is_screen_black", True))
    trial.later(start_s + BLACK_DURATION_S, lambda: setattr(faults, "is_screen_black", False))
    trial.play(words=FEW_WORDS)
    assert trial.won_everything
    assert trial.game.gestures[-1].ended_s > start_s + BLACK_DURATION_S
