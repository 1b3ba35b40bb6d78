"""A small phone on simulated time, driven with raw commands and none of the bot's code."""

import struct

import numpy as np

from bot.board.grid import Board
from bot.mock.apps.word_game import GameOptions
from bot.mock.clock import SimulatedClock
from bot.mock.games import build_game
from bot.mock.phone import MockPhone
from bot.mock.settings import PhoneSettings

SIZE = (270, 600)
BOARD = Board.from_faces(["PERS", "LATG", "SINE", "TERS"])
PATHS = {
    "plate": (0, 4, 5, 6, 11),
    "pear": (0, 1, 5, 2),
    "tears": (6, 1, 5, 2, 3),
    "stare": (3, 6, 5, 2, 1),
    "liner": (4, 9, 10, 13, 14),
    "singer": (8, 9, 10, 7, 11, 14),
    "pet": (0, 1, 6),
    "lane": (4, 5, 10, 11),
}


def read_all(stream, timeout_s=10):
    return b"".join(iter(lambda: stream.receive(timeout_s), b""))


def decode_raw(data, header_size=16):
    """Blue, green and red, like the game's own frames."""
    width, height = struct.unpack_from("<2I", data)
    return np.frombuffer(data, np.uint8, offset=header_size).reshape(height, width, 4)[..., 2::-1]


class Bench:
    def __init__(self, options=None, game=None, **settings):
        self.clock = SimulatedClock()
        self.game = game or build_game(board=BOARD, words=set(PATHS), options=options or GameOptions())
        self.phone = MockPhone(self.game, self.clock, PhoneSettings(**{"size": SIZE, **settings}))
        self.link = self.phone.link()

    def run(self, command, service="exec"):
        return read_all(self.link.open(f"{service}:{command}"))

    def text(self, command):
        return self.run(command).decode()

    def capture(self):
        return decode_raw(self.run("screencap"))

    def seconds_for(self, command):
        started = self.clock.now()
        self.run(command)
        return self.clock.now() - started

    def events(self, path, off_centre_cells=0.0):
        geometry = self.game.geometry(self.phone.now_s())
        points = [
            (round(x + off_centre_cells * geometry.pitch[0]), round(y)) for x, y in map(geometry.centre, path)
        ]
        return [("down", *points[0]), *(("move", *point) for point in points[1:]), ("up", *points[-1])]

    def chain(self, path, dwell_s=0.03, **aim):
        events = self.events(path, **aim)
        return "".join(
            f"input motionevent {action.upper()} {x} {y}; sleep {dwell_s}; " for action, x, y in events
        )

    def swipe(self, path, **how):
        output = self.text(self.chain(path, **how))
        self.phone.sync()
        return output

    def start_monkey(self):
        """The stream of its output, and a connection to its port."""
        output = self.link.open("exec:monkey --port 1080")
        self.clock.sleep(1)
        return output, self.link.open("tcp:1080")

    def swipe_with_monkey(self, paths, dwell_ms):
        _, port = self.start_monkey()
        for path in paths:
            port.send(
                "".join(f"touch {a} {x} {y}\nsleep {dwell_ms}\n" for a, x, y in self.events(path)).encode()
            )
        port.send(b"quit\n")
        read_all(port)
        self.phone.sync()
