"""The bot's `Phone` on a mock that hosts a board of four words."""

from bot.device.phone import Phone
from bot.device.touch import TouchMethod
from bot.mock.games import build_game
from tests.support.trials import DENSEST, Trial

WORDS = {"plate": (0, 4, 5, 6, 11), "pear": (0, 1, 5, 2), "liner": (4, 9, 10, 13, 14), "pet": (0, 1, 6)}


class Handset(Trial):
    def __init__(self, game=None, display=None, **settings):
        super().__init__(game or build_game(board=DENSEST, words=set(WORDS)), **settings)
        self.phone = Phone(self.mock.link(), self.clock, display)

    def touch(self, method="auto", **options):
        return self.phone.touch(TouchMethod(method), self.notify, **options)

    def points(self, path, frame):
        scale = frame[0] / self.mock.android.window().size[0]
        return [(round(x * scale), round(y * scale)) for x, y in map(self.game.geometry().centre, path)]

    def swipe_all(self, touch, dwell_ms=34):
        frame = self.phone.screen.capture().size
        for path in WORDS.values():
            touch.prepare(dwell_ms)
            while not touch.swipe(self.points(path, frame), frame, dwell_ms):
                touch.prepare(dwell_ms)
        self.mock.sync()
