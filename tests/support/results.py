"""A round's result, made without playing it."""

from bot.board.word import Word
from bot.play.result import Ending, Gesture, Outcome, RoundResult
from tests.support.invented.screens import Screen

SCREEN = Screen()
PIXELS = SCREEN.draw()
BOARD = SCREEN.reading.board
WORDS = (
    Word("train", 5, (0, 1, 2, 6, 5)),
    Word("pain", 3, (3, 2, 6, 5)),
    Word("löwe", 2, (8, 9, 10, 14), likelihood=0.5),
    Word("rain", 1, (1, 2, 6, 5)),
)


def result(**changes):
    """Of 11 points, 10 are played and 5 awarded: one word lands, one is dropped and one is refused."""
    fields = {
        "game": "boggle",
        "language": "en",
        "pixels": PIXELS,
        "last_pixels": PIXELS,
        "reading": SCREEN.reading,
        "ending": Ending.TIME_UP,
        "touch": "monkey",
        "dwell_ms": 33,
        "words": WORDS,
        "gestures": tuple(Gesture(((0, 0),), word, at, at + 0.5, 33) for at, word in enumerate(WORDS[:3])),
        "outcomes": {"train": Outcome.LANDED, "pain": Outcome.DROPPED, "löwe": Outcome.REFUSED},
        "scores": ((0.0, 0), (1.0, 5)),
        "awarded": 5,
        "seconds": 3.0,
    }
    return RoundResult(**fields | changes)


def all_words(outcome, **changes):
    return result(**{"outcomes": {word.text: outcome for word in WORDS}, "awarded": 11} | changes)
