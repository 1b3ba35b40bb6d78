"""Redraws the pictures in fixtures/puzzles/: levels of the mock's games, as the manual's examples use them.

python -m scripts.render_puzzles
"""

from pathlib import Path

from PIL import Image

from bot.mock.games import build_game

FOLDER = Path(__file__).parents[1] / "fixtures" / "puzzles"
SIZE = (540, 1080)


def main() -> None:
    for name in ("wordsearch", "cascade", "wheel"):
        game = build_game(name, seed=2)
        game.launch(SIZE)
        Image.fromarray(game.render(0)[..., ::-1]).save(FOLDER / f"{name}.png", optimize=True)


if __name__ == "__main__":
    main()
