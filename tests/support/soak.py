"""A round with random faults, and what may be wrong with its verdicts."""

import os
import random
import tempfile
import traceback
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from unittest.mock import patch

from bot.errors import WordswipeError
from bot.mock.apps.timeline import Interruption, Screen
from bot.mock.games import invented_game
from bot.mock.settings import VideoSettings
from bot.play.result import Outcome
from bot.play.storage.learned_state import LearnedStateStore
from tests.support.trials import Trial

ROUNDS_A_GAME = 2
ROUND_S = 30
BETWEEN_S = {"lobby_s": 1, "opening_s": 0.5, "results_s": 4}
BREAKS = (Screen.AD, Screen.AD, Screen.DIALOG, Screen.DIALOG, Screen.ROTATED, Screen.OTHER_APP)
USED_TILES = (*["stay"] * 9, "replaced", "fall and refill", "stay", "replaced", "fall", "fall and refill")
WAIT_S = 60
VIDEO_EVERY = 8
"""One phone in this many has `screenrecord`. The rest are much quicker to run."""

MUST_BE_NONE = (
    "false landed",
    "false dropped",
    "false refused",
    "good word remembered as refused",
    "finger left down",
    "unforeseen exception",
)


@dataclass
class Report:
    """`findings` are (kind, seed, what)."""

    counts: Counter = field(default_factory=Counter)
    findings: list = field(default_factory=list)

    def __add__(self, other):
        return Report(self.counts + other.counts, self.findings + other.findings)

    @property
    def failures(self):
        return [finding for finding in self.findings if finding[0] in MUST_BE_NONE]

    @property
    def judged(self):
        return self.counts["played"] - self.counts[Outcome.UNCONFIRMED]


class SoakTrial(Trial):
    """`numbers` has the game's round for each result. The link goes soon after gesture `cut_after`."""

    def __init__(self, seed, seconds=ROUND_S, rounds=ROUNDS_A_GAME):
        rng = random.Random(f"faults {seed}")
        run_s = rounds * (seconds + sum(BETWEEN_S.values()))
        breaks = [
            Interruption(rng.choice(BREAKS), rng.uniform(2, run_s), rng.uniform(1, 5), rng.random() < 0.5)
            for _ in range(rng.randint(0, 2 * rounds))
        ]
        game = invented_game(
            seed,
            any_controls=rng.random() < 0.5,
            rounds=rounds,
            seconds=seconds,
            drop_share=rng.choice((0, 0, 0.05, 0.15)),
            interruptions=tuple(breaks),
            used_tiles=USED_TILES[seed % len(USED_TILES)],
            **BETWEEN_S,
        )
        phone = {
            "api": rng.choice((31, 34, 35)),
            "fps": rng.choice((30, 60, 60)),
            "poll_finger": rng.random() < 0.5,
        }
        has_video = seed % VIDEO_EVERY == VIDEO_EVERY - 1
        super().__init__(game, seed=seed, video=VideoSettings() if has_video else None, **phone)
        self.seed, self.numbers, self.error = seed, [], None
        self.began_with_finger_down = False
        self.cut_after = rng.randint(1, 40) if rng.random() < 0.4 else None
        self._cut_s = (rng.uniform(0, 0.3), rng.uniform(0.8, 4))

    def round_began(self, reading, rules):
        self.numbers.append(self.game.timeline.at(self.mock.now_s()).round)
        self.began_with_finger_down |= self.mock.finger_down

    def round_abandoned(self):
        self.numbers.pop()

    def progressed(self, progress):
        if self.cut_after and progress.gestures_made >= self.cut_after:
            self.cut_after = None
            for after_s, action in zip(self._cut_s, (self.mock.unplug, self.mock.plug_in), strict=True):
                self.later(after_s, action)

    def run(self):
        with tempfile.TemporaryDirectory() as home, patch.dict(os.environ, WORDSWIPE_HOME=home):
            memory = LearnedStateStore(self.notify, Path(home))
            try:
                self.play(memory, rounds=len(self.game.rounds), wait_s=WAIT_S)
            except WordswipeError as error:
                self.error = ("run ended by an error", str(error))
            except Exception:
                self.error = ("unforeseen exception", traceback.format_exc(-3))
            by_game = memory.load().refused.values()
        self.remembered = {word for languages in by_game for words in languages.values() for word in words}
        return self


def is_false(outcome, word, referee):
    return {
        Outcome.LANDED: word not in referee.found,
        Outcome.DROPPED: word in referee.found,
        Outcome.REFUSED: referee.takes(word),
        Outcome.UNCONFIRMED: False,
    }[outcome]


def judge(trial):
    game, counts, found = trial.game, Counter(), []
    for number, result in zip(trial.numbers, trial.results, strict=False):  # An exception may lose one.
        referee = game.rounds[number]
        counts.update(result.outcomes.values(), played=len(result.outcomes))
        found += [
            (f"false {outcome}", f"{word} in round {number + 1}")
            for word, outcome in result.outcomes.items()
            if is_false(outcome, word, referee)
        ]
        if result.awarded is not None and trial.numbers.count(number) == 1:
            counts["final scores"] += 1
            if result.awarded != referee.score:
                found.append(
                    ("wrong final score", f"{result.awarded} for {referee.score} in round {number + 1}")
                )
    found += [
        ("good word remembered as refused", word)
        for word in filter(game.rounds[0].takes, sorted(trial.remembered))
    ]
    found += [("round not played", str(n + 1)) for n in range(len(game.rounds)) if n not in trial.numbers]
    if trial.began_with_finger_down:
        found.append(("finger left down", "between rounds"))
    if not trial.left_clean:
        found.append(("finger left down", "or a program left running, at the end"))
    if trial.error:
        found.append(trial.error)
    counts.update(
        rounds=len(game.rounds),
        remembered=len(trial.remembered),
        astray=sum(press.astray for press in game.presses),
        shares=sum(min(1, referee.score / referee.possible) for referee in game.rounds),
    )
    return Report(counts, [(kind, trial.seed, what) for kind, what in found])
