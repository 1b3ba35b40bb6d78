from dataclasses import replace

import pytest

from bot.board.typed import parse_board
from bot.mock.drawing.skins import DrawnSkin, Scene
from bot.mock.drawing.themes import THEMES
from bot.vision.reading import Layout, Reading
from bot.vision.walls import find_walls

pytestmark = pytest.mark.slow

OPEN = "A B C D E\nF G:DW H:DW I J\nK L # N O\nP Q R S:EX T\nU V W X Y:DW"
WALLS = frozenset({(1, 2), (6, 7), (7, 12), (12, 13), (17, 18), (22, 23)})


@pytest.mark.parametrize("theme", THEMES)
@pytest.mark.parametrize("walls", [WALLS, frozenset()], ids=["walled", "open"])
def test_walls_are_told_from_gaps_rocks_and_bonus_frames(theme, walls):
    plain, skin, size = parse_board(OPEN), DrawnSkin(THEMES[theme]), (540, 1080)
    board = replace(plain, walls=walls)
    geometry = skin.geometry(board, size)
    centres = tuple((round(x), round(y)) for x, y in map(geometry.centre, range(25)))
    reading = Reading(plain, Layout(5, 5, centres, geometry.pitch), (1.0,) * 25)
    assert find_walls(skin.render(Scene(board=board), size), reading) == walls
