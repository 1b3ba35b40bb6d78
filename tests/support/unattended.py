"""Unattended runs of the real command, against games that make trouble."""

import io
import json
import random
from contextlib import redirect_stderr, redirect_stdout
from typing import NamedTuple
from unittest.mock import patch

from bot.cli.main import main as wordswipe
from bot.device.phone import Phone
from bot.mock.apps.timeline import Interruption, Screen
from bot.mock.clock import SimulatedClock
from bot.mock.games import invented_game
from bot.mock.phone import MockPhone
from bot.mock.settings import PhoneSettings
from tests.support.compute_costs import charge_compute_time
from tests.support.trials import SMALL_SCREEN

ROUND_S = 10
START, AGAIN = "Start Game", "New Game"
REACTION_S = {"video": 0.15, "screencap": 0.6}
"""A touch this soon after the board went was on its way before any picture could show that.

The mock's captures take 0.3 s, and one that has just begun still shows the board.
"""


class Run(NamedTuple):
    """`rounds` are the command's JSON lines."""

    code: int
    rounds: list
    messages: str


class _Lines(io.StringIO):
    def __init__(self, after_line):
        super().__init__()
        self._after_line = after_line

    def write(self, text):
        if "\n" in text:
            self._after_line()
        return super().write(text)


def play(game, *arguments, after_round=lambda: None, **settings):
    """The whole command, on a mock phone that hosts `game`."""
    clock, out, err = SimulatedClock(), _Lines(after_round), io.StringIO()
    with (
        MockPhone(game, clock, PhoneSettings(**{"size": SMALL_SCREEN, **settings})) as mock,
        patch("bot.device.phone.connect", lambda *_: Phone(mock.link(), clock)),
        charge_compute_time(clock),
        redirect_stdout(out),
        redirect_stderr(err),
    ):
        try:
            wordswipe(["play", "--json", *map(str, arguments)])
        except SystemExit as stop:
            code = stop.code or 0
    return Run(code, [json.loads(line) for line in out.getvalue().splitlines()], err.getvalue())


def troubled_game(seed, rounds, seconds=ROUND_S, **traits):
    """It has an ad after every third round, about one break in two rounds, and a crash near the middle."""
    rng = random.Random(f"troubles {seed}")
    run_s = rounds * (seconds + 4)
    breaks = tuple(
        Interruption(rng.choice((Screen.AD, Screen.DIALOG)), rng.uniform(5, run_s), rng.uniform(1, 4), True)
        for _ in range(rounds * 2 // 3)
    )
    troubles = {
        "ad_s": 5,
        "ad_every": 3,
        "interruptions": breaks,
        "crash_at_s": run_s * rng.uniform(0.4, 0.6),
    }
    return invented_game(
        seed,
        rounds=rounds + 1,  # The crash can take a round before it is seen.
        seconds=seconds,
        launched=False,
        start_button=START,
        again_button=AGAIN,
        **troubles | traits,
    )


def unattended_flags(game, rounds):
    return "--rounds", rounds, "--launch", game.package, "--press", AGAIN, "--press", START, "--wait", 60


def astray_presses(game, source="screencap"):
    """Those that could not have been held back, and the others."""
    gone_s = [end_s for _, end_s in game.board_spans]
    astray = [press for press in game.presses if press.astray]
    unavoidable = [
        press for press in astray if any(0 <= press.at_s - s <= REACTION_S[source] for s in gone_s)
    ]
    return unavoidable, [press for press in astray if press not in unavoidable]
