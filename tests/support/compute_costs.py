"""Charges simulated time for reading and inference, which would otherwise be free on a simulated clock."""

from contextlib import ExitStack, contextmanager
from unittest.mock import patch

from bot.play.driver import screen_reader
from bot.play.inference.estimator import GameEstimator
from bot.vision import changed_text
from bot.vision.hud import reader as hud_reader
from bot.vision.incremental import IncrementalReader
from bot.vision.reader import Reader

# Rounded CPU times for a phone's screen. They are constants, so that a seeded round is reproducible.
READ_BOARD_S = 0.16
REREAD_BOARD_S = 0.02
READ_TEXT_S = 0.15
READ_TEXT_BAND_S = 0.04
READ_HUD_S = 0.004
INFERENCE_S = 0.03


@contextmanager
def charge_compute_time(clock):
    """Within this context, each of these functions sleeps on `clock` before it runs."""
    costs = [
        (Reader, "analyse_boards", lambda *_: READ_BOARD_S),
        (IncrementalReader, "read", lambda *_: REREAD_BOARD_S),
        (hud_reader.HudReader, "read", lambda *_: READ_HUD_S),
        (hud_reader, "read_screen", lambda *_: READ_TEXT_S),
        (changed_text, "_read_band", lambda *_: READ_TEXT_BAND_S),
        *(
            (screen_reader, name, lambda *_: READ_TEXT_S)
            for name in ("list_labels", "read_results", "find_word_buttons", "find_button")
        ),
        (GameEstimator, "update", lambda *_: INFERENCE_S),
    ]
    with ExitStack() as patches:
        for owner, name, get_cost_s in costs:
            patches.enter_context(
                patch.object(owner, name, _add_delay(getattr(owner, name), get_cost_s, clock))
            )
        yield


def _add_delay(function, get_cost_s, clock):
    def delayed(*arguments, **keywords):
        clock.sleep(get_cost_s(*arguments))
        return function(*arguments, **keywords)

    return delayed
