"""Records the rounds in fixtures/recordings/ on the mock phone, and animates one for the README."""

import shutil
import tempfile
from pathlib import Path

from bot.board.typed import parse_board
from bot.games.rules import Choices
from bot.mock.apps.timeline import Interruption, Screen
from bot.mock.games import build_game
from bot.play.storage.recording import open_recording
from bot.report.animation import save_gif
from bot.words.wordlists import common_words
from tests.support.trials import SPARSE, Trial, game_on

ROOT = Path(__file__).resolve().parent.parent
RECORDINGS = ROOT / "fixtures" / "recordings"
GIF_BOARD = "S:DL=1 W=4 A=1 T=1 / P=4 I=1 R:TL=1 E=1 / E=1 D=2 O=1 N:DW=1 / R:TW=1 L=1 A=1 G=3"


def record(game, folder, size, **wishes):
    with tempfile.TemporaryDirectory() as scratch:
        Trial(game, size=size).play(record=Path(scratch), **wishes)
        shutil.rmtree(folder, ignore_errors=True)
        return Path(shutil.copytree(Path(scratch) / "round-001", folder))


def main():
    advert = Interruption(Screen.AD, at_s=2, seconds=1)
    record(game_on(SPARSE, interruptions=(advert,)), RECORDINGS / "advert", (360, 720), seconds=3)
    record(build_game("ruzzle", seed=11), RECORDINGS / "bonuses", (540, 1080), seconds=1)
    falling = build_game("cascade", seed=1)
    record(falling, RECORDINGS / "cascade", (540, 1080), seconds=2, choices=Choices("cascade"))
    with tempfile.TemporaryDirectory() as scratch:
        words = Path(scratch) / "everyday.txt"
        words.write_text("\n".join(common_words()), encoding="utf-8")
        game = build_game("ruzzle", board=parse_board(GIF_BOARD))
        shown = record(game, Path(scratch) / "round", (720, 1280), words=words, seconds=8)
        save_gif(open_recording(shown), ROOT / "docs" / "pictures" / "demo.gif")


if __name__ == "__main__":
    main()
