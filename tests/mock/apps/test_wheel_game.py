from bot.board.typed import parse_board
from bot.mock.app import Action, Touch
from bot.mock.apps.timeline import Screen
from bot.mock.games import build_game

LETTERS = "tac"


def swipe_word(game, at_s, text):
    points = [game.geometry(at_s).centre(LETTERS.index(letter)) for letter in text]
    for index, point in enumerate(points):
        game.touch(Touch(at_s, Action.MOVE if index else Action.DOWN, *point))
    game.touch(Touch(at_s, Action.UP, *points[-1]))


def launch_game():
    """CAT is the only everyday word, so TAC is a bonus word."""
    game = build_game("wheel", board=parse_board(f"wheel: {LETTERS}"), words={"cat", "tac"})
    game.launch((270, 600))
    return game


def test_only_bonus_word_earns_points():
    game = launch_game()
    swipe_word(game, 1, "tac")
    swipe_word(game, 2, "cat")
    assert [(gesture.text, gesture.points) for gesture in game.gestures] == [("tac", 3), ("cat", 0)]


def test_last_slot_locks_input_and_ends_level():
    game = launch_game()
    swipe_word(game, 1, "cat")
    swipe_word(game, 1.5, "tac")
    assert (game.accepted, game.timeline.at(3).screen) == (["cat"], Screen.RESULTS)
