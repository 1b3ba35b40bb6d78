import numpy as np

from bot.board.typed import parse_board
from bot.games.missions import Tool
from bot.mock.app import Action, Touch
from bot.mock.apps.level_game import FALL_S
from bot.mock.apps.timeline import Screen
from bot.mock.games import build_game

SIZE = (270, 600)


def launch(name, typed, mission, **options):
    game = build_game(name, board=parse_board(typed), mission=mission.split(), words={"tax"}, **options)
    game.launch(SIZE)
    return game


def touch(game, at_s, *points):
    for index, point in enumerate(points):
        game.touch(Touch(at_s, Action.MOVE if index else Action.DOWN, *point))
    game.touch(Touch(at_s, Action.UP, *points[-1]))


def swipe(game, at_s, *cells):
    touch(game, at_s, *map(game.geometry(at_s).centre, cells))


def press(game, at_s, tool):
    touch(game, at_s, game.rules.profile.tools[tool].point(*SIZE))


def board_pixels(game, at_s):
    left, top, right, bottom = map(round, game.geometry().box)
    return game.render(at_s)[top:bottom, left:right]


def test_a_word_search_takes_listed_words_from_first_letter_to_last():
    game = launch("wordsearch", "CAT XOA GXW", "cat cow")
    swipe(game, 1, 0, 7)
    swipe(game, 2, 2, 0)
    swipe(game, 3, 0, 2)
    assert game.accepted == ["cat"]
    swipe(game, 4, 0, 8)
    assert game.outcome == "The level is complete: 2 of 2 words found."
    assert game.timeline.at(10).screen is Screen.RESULTS


def test_tiles_are_seen_to_fall_and_take_no_touch_meanwhile():
    game = launch("cascade", "DOG XYZ CAT", "cat dog")
    swipe(game, 1, 6, 7, 8)
    frames = [board_pixels(game, 1 + FALL_S * share)[:100] for share in (0.5, 0.8)]
    assert not np.array_equal(*frames)
    swipe(game, 1 + FALL_S * 0.9, 3, 4, 5)
    assert (game.accepted, len(game.stray_touches)) == (["cat"], 1)
    assert np.array_equal(board_pixels(game, 2), board_pixels(game, 3))
    swipe(game, 3, 3, 4, 5)
    assert game.accepted == ["cat", "dog"]


def test_each_tool_works_from_its_button():
    game = launch("cascade", "DOG XYZ CAT", "cat dog")
    level, before = game.levels[0], board_pixels(game, 0)
    press(game, 1, Tool.HINT)
    assert not np.array_equal(board_pixels(game, 1.5), before)
    press(game, 2, Tool.DESTROY)
    swipe(game, 2.2, 4)
    assert level.board.tiles[4].face == "O"
    press(game, 3, Tool.DOUBLE)
    swipe(game, 3.2, 6, 7, 8)
    assert game.score == 10
    press(game, 4, Tool.RESHUFFLE)
    press(game, 5, Tool.RESHUFFLE)
    assert game.tools_used == [Tool.HINT, Tool.DESTROY, Tool.DOUBLE, Tool.RESHUFFLE]


def test_the_next_round_follows_a_level_won_early():
    game = launch("cascade-clear", "CAT/", "cat", rounds=2)
    swipe(game, 1, 0, 1, 2)
    swipe(game, 10, 0, 1, 2)
    assert [(gesture.round, gesture.verdict) for gesture in game.gestures] == [
        (0, "accepted"),
        (1, "accepted"),
    ]


def test_a_word_that_is_asked_for_is_never_too_short():
    game = launch("wordsearch", "OXA BCD EFG", "ox")
    swipe(game, 1, 0, 1)
    assert game.accepted == ["ox"]


def test_a_language_with_no_everyday_words_still_gets_a_level():
    game = build_game("wordsearch", language="es", words=["playa", "niño", "arena"])
    assert game.levels[0].mission == ("arena", "niño", "playa")
