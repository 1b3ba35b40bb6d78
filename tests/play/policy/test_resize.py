import pytest

from bot.play import commands, events
from tests.support.simulated_round import SimulatedRound, build_plain_game
from tests.support.trials import FEW_WORDS

RESIZE_S = 3


class ResizedRound(SimulatedRound):
    """From `RESIZE_S`, the board is read with `likely_faces`, and is lost until it is tracked anew."""

    def __init__(self, likely_faces):
        self._is_lost = False
        super().__init__(build_plain_game())

        def resize():
            self._is_lost, self._misread = True, likely_faces

        self._schedule(RESIZE_S, resize)

    def execute(self, command):
        self._is_lost &= not isinstance(command, commands.TrackBoard)
        return [
            events.BoardLost(event.at_s) if self._is_lost and isinstance(event, events.BoardSeen) else event
            for event in super().execute(command)
        ]


@pytest.mark.parametrize(
    ("likely_faces", "resumes"),
    [({8: ("W", "M"), 15: ("M", "W")}, True), ({8: ("H",), 15: ("N",)}, False)],
)
def test_play_resumes_if_uncertain_tiles_are_read_as_before(likely_faces, resumes):
    simulated = ResizedRound(likely_faces).play(words=FEW_WORDS)
    assert (set(simulated.game.accepted) >= set(FEW_WORDS)) == resumes
