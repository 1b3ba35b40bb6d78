"""Plays the real bot against the in-process mock on simulated time, for tests and benchmarks."""

import json

from bot.board.grid import Board
from bot.device.phone import Phone
from bot.library.words import Words
from bot.mock.apps.referee import Verdict
from bot.mock.apps.word_game import GameOptions
from bot.mock.clock import SimulatedClock
from bot.mock.drawing.skins import ScreenshotSkin
from bot.mock.games import build_game
from bot.mock.phone import MockPhone
from bot.mock.settings import PhoneSettings
from bot.play.options import Listener, PlayOptions
from bot.play.session import Session
from bot.vision.pictures import load_picture
from tests.support.compute_costs import charge_compute_time

SMALL_SCREEN = (360, 720)
DENSEST = Board.from_faces(["PERS", "LATG", "SINE", "TERS"])
SPARSE = Board.from_faces(["CATS", "OXEN", "WZJK", "BQVM"])
"""About ninety words, which take under twenty seconds to play."""
FEW_WORDS = (
    "cat",
    "cow",
    "eat",
    "net",
    "sea",
    "tax",
    "ten",
    "jet",
    "coat",
    "next",
    "oxen",
    "cats",
    "taxes",
    "coats",
)
"""Common words of `SPARSE`."""


def game_on(board=SPARSE, game="boggle", words=None, rounds=1, skin=None, **options):
    options = GameOptions(**{"seconds": 60, **options})
    return build_game(game, board=board, words=words, rounds=rounds, skin=skin, options=options)


def labels(shared):
    lines = (shared / "screenshots" / "labels.jsonl").read_text(encoding="utf-8").splitlines()
    return {label["file"]: label for label in map(json.loads, lines)}


def game_on_screenshot(shared, name, **options):
    """The mock shows a real picture. Where that has no board to play, the whole screen stands for one."""
    label, pixels = labels(shared)[name], load_picture(shared / "screenshots" / name)
    board = Board.from_faces(label["rows"]) if label["rows"] else SPARSE
    box = label["box"] or (0, 0, pixels.shape[1], pixels.shape[0])
    return game_on(
        board, label["game"].replace("other", "boggle"), skin=ScreenshotSkin(pixels, box), **options
    )


class Trial(Listener):
    """`after_gesture(trial, count)` is called as the bot plays, to inject a fault at a chosen point."""

    def __init__(self, game, after_gesture=None, **settings):
        self.game = game
        self.clock = SimulatedClock()
        self.mock = MockPhone(game, self.clock, PhoneSettings(**{"size": SMALL_SCREEN, **settings}))
        self.notices = []
        self.results = []
        self._after_gesture = after_gesture

    @property
    def result(self):
        return self.results[-1]

    @property
    def won_everything(self):
        return 0 < self.game.score == sum(result.possible for result in self.results)

    @property
    def early_repeats(self):
        """How many words were entered again while others had yet to be won."""
        verdicts = [gesture.verdict for gesture in self.game.gestures]
        return verdicts[: -verdicts[::-1].index(Verdict.ACCEPTED) - 1].count(Verdict.REPEATED)

    def said(self, text):
        return any(text in notice for notice in self.notices)

    def later(self, seconds, action):
        self.clock.spawn(lambda: (self.clock.sleep(seconds), action()), "fault")

    def play(self, memory=None, **options):
        """`options` are those of `PlayOptions`. `words` may be a tuple."""
        if isinstance(options.get("words"), tuple):
            options["words"] = Words(options["words"])
        with self.mock, charge_compute_time(self.clock):
            try:
                Session(PlayOptions(**options), self, memory).play(Phone(self.mock.link(), self.clock))
            finally:
                self.clock.sleep(0.2)
                self.mock.sync()
                self.left_clean = not self.mock.finger_down and not self.mock.android.processes
        return self

    def notify(self, message):
        self.notices.append(message)

    def progressed(self, progress):
        if self._after_gesture:
            self._after_gesture(self, progress.gestures_made)

    def round_ended(self, result):
        self.results.append(result)
