"""The invented games, driven by bare touches."""

import random
from itertools import pairwise

import numpy as np
import pytest

from bot.games.controls import BACK, Entry
from bot.mock.app import Action, Touch
from bot.mock.apps.presses import Target
from bot.mock.apps.timeline import Interruption, Screen
from bot.mock.apps.traits import deal_traits
from bot.mock.drawing.screens import close_button, poster_button, results_button
from bot.mock.games import invented_game, lexica_game
from tests.mock.bench import BOARD, PATHS, SIZE

NO_WORD = (0, 1, 2)


def middle(box):
    return (box[0] + box[2]) / 2, (box[1] + box[3]) / 2


class Player:
    """Each event takes 10 ms."""

    def __init__(self, game=None, **traits):
        self.game = game or invented_game(0, plain=True, **{"board": BOARD, "words": set(PATHS), **traits})
        self.game.launch(SIZE)
        self.now_s = 0.0

    @property
    def screen(self):
        return self.game.timeline.at(self.now_s).screen

    def stroke(self, first, *others):
        events = [(Action.DOWN, first), *((Action.MOVE, point) for point in others)]
        for action, point in [*events, (Action.UP, events[-1][1])]:
            self.now_s += 0.01
            self.game.touch(Touch(self.now_s, action, *point))

    def swipe(self, path):
        self.stroke(*map(self.game.geometry(self.now_s).centre, path))

    def tap(self, path):
        for cell in path:
            self.swipe([cell])

    def press(self, target):
        self.stroke(middle(self.game.buttons(self.now_s)[target]))

    def enter(self, path, entry):
        (self.swipe if entry.startswith("swipe") else self.tap)(path)
        if entry is Entry.TAP_TWICE:
            self.tap(path[-1:])
        elif entry is not Entry.SWIPE and Target.SUBMIT in self.game.buttons(self.now_s):
            self.press(Target.SUBMIT)


@pytest.mark.parametrize(
    ("scoring", "points"),
    [
        ("boggle", [1, 1, 2, 3]),
        ("hundreds", [100, 400, 800, 1400]),
        ("tens", [20, 30, 50, 80]),
        ("length", [3, 4, 5, 6]),
        ("squares", [4, 9, 16, 25]),
        ("one", [1, 1, 1, 1]),
        ("letters", [5, 6, 7, 7]),
    ],
)
def test_each_scoring_pays_by_its_own_table(scoring, points):
    player = Player(scoring=scoring)
    for word in ("pet", "pear", "plate", "singer"):
        player.swipe(PATHS[word])
    assert [gesture.points for gesture in player.game.gestures] == points
    assert player.game.shown(player.now_s) == (sum(points), 4)


def test_lengths_and_lacking_words_are_refused():
    player = Player(min_length=4, max_length=5, lacks={"pear"})
    for word in ("pet", "pear", "singer", "lane"):
        player.swipe(PATHS[word])
    verdicts = [gesture.verdict for gesture in player.game.gestures]
    assert verdicts == ["too short", "not a word", "not a word", "accepted"]
    assert list(filter(player.game.rounds[0].takes, ("pet", "pear", "lane", "zebra"))) == ["lane"]


def test_word_lists_are_parts_of_the_bundled_one():
    lists = {
        name: invented_game(0, plain=True, board=BOARD, word_list=name).rounds[0].paths.keys()
        for name in ("all", "likely", "share", "no plurals")
    }
    assert lists["likely"] < lists["all"]
    assert len(lists["share"] & lists["all"]) / len(lists["all"]) == pytest.approx(0.7, abs=0.05)
    assert {"plate", "plates"} & lists["no plurals"] == {"plate"}


@pytest.mark.parametrize("seed", range(12))
def test_any_game_takes_its_own_words_under_its_own_controls(seed):
    player = Player(game := invented_game(seed, any_controls=True, shifts=(), notification_s=0))
    referee = game.rounds[0]
    words = sorted(referee.paths)[:8]
    for word in words:
        player.enter(referee.paths[word], game.traits.entry)
        player.now_s += game.traits.lock_s
    assert (game.accepted, game.score) == (words, sum(referee.solutions[word] for word in words))
    assert not any(press.astray for press in game.presses)
    assert game.render(player.now_s).shape == (*SIZE[::-1], 3)


def test_a_seed_deals_the_same_rules_under_all_controls():
    for seed in range(50):
        swiped, tapped = deal_traits(seed), deal_traits(seed, Entry.TAP_TWICE)
        assert swiped == deal_traits(seed)
        assert (swiped.scoring, swiped.theme, swiped.shifts) == (tapped.scoring, tapped.theme, tapped.shifts)
    assert {deal_traits(seed, any_controls=True).entry for seed in range(50)} == set(Entry)


@pytest.mark.parametrize("entry", Entry)
def test_only_a_games_own_controls_enter_a_word(entry):
    def works(tried):
        player = Player(entry=entry)
        player.enter(PATHS["plate"], tried)
        return player.game.accepted == ["plate"]

    harmless = {Entry.SWIPE_SUBMIT} if entry is Entry.SWIPE else set()  # It finds no button to press.
    assert set(filter(works, Entry)) == {entry} | harmless


def test_a_refused_word_stays_until_clear():
    player = Player(entry=Entry.TAP_SUBMIT, keeps_refused=True)
    player.enter(NO_WORD, Entry.TAP_SUBMIT)
    player.enter(PATHS["liner"], Entry.TAP_SUBMIT)
    assert player.game.accepted == []
    player.press(Target.CLEAR)
    player.enter(PATHS["liner"], Entry.TAP_SUBMIT)
    assert player.game.accepted == ["liner"]


def test_touches_are_ignored_in_the_pause_after_a_word():
    player = Player(lock_s=0.5)
    for word, pause_s in (("pet", 0.4), ("pear", 0.1), ("lane", 0)):
        player.swipe(PATHS[word])
        player.now_s += pause_s
    assert player.game.accepted == ["pet", "lane"]


@pytest.mark.parametrize(("path", "rows"), [((12, 8, 4), 2), ((4, 5, 6), 0)])
def test_a_vertical_swipe_scrolls_a_tap_game(path, rows):
    player = Player(entry=Entry.TAP_SUBMIT, scrolls=True)
    player.swipe(path)
    assert player.game.scrolled_rows == pytest.approx(rows)


@pytest.mark.parametrize(("dp", "scrolled_rows", "reloads"), [(130, 0, 1), (120, 0, 0), (130, 1, 0)])
def test_a_long_drag_down_from_the_top_reloads_the_page(dp, scrolled_rows, reloads):
    player = Player(entry=Entry.TAP_SUBMIT, scrolls=True, pull_to_refresh=True, rounds=2)
    player.game.scrolled_rows = scrolled_rows
    player.stroke((100, 300), (100, 300 + dp * SIZE[0] / 360))
    assert (player.game.reloads, player.game.timeline.at(player.now_s).round) == (reloads, reloads)


def test_the_display_lags_and_counts_up():
    player = Player(scoring="hundreds", lag_s=1, count_up_s=0.4)
    player.swipe(PATHS["plate"])
    shown = [player.game.shown(player.now_s + later_s) for later_s in (0.9, 1.1001, 1.5)]
    assert shown == [(0, 0), (200, 1), (800, 1)]


def test_a_shifted_board_is_drawn_and_touched_where_it_now_is():
    player = Player(shifts=((5, 1),))
    before = player.game.geometry(4)
    player.now_s = 5
    player.stroke(*map(before.centre, (4, 5, 10)))
    assert player.game.accepted == ["pet"]
    (x, y), (_, lower) = (map(round, player.game.geometry(at_s).centre(15)) for at_s in (4, 6))
    first, later = player.game.render(4), player.game.render(6)
    assert np.array_equal(
        first[y - 15 : y + 15, x - 15 : x + 15], later[lower - 15 : lower + 15, x - 15 : x + 15]
    )


def test_a_notification_takes_the_touches_on_the_top_row():
    player = Player(notification_s=2)
    player.swipe(PATHS["pet"])
    player.swipe(PATHS["lane"])
    player.now_s = 2
    player.swipe(PATHS["pear"])
    assert player.game.accepted == ["lane", "pear"]
    assert [press.target for press in player.game.presses] == ["notification", "tile", "tile"]


def test_rounds_wait_for_their_buttons_and_every_press_is_logged():
    player = Player(rounds=2, seconds=10, start_button="Start", again_button="Again", ad_s=3)
    seen = []
    for at_s, box in ((50, results_button), (60, poster_button), (71, close_button), (99, results_button)):
        player.now_s = at_s
        player.stroke(middle(box(SIZE)))
        seen.append(player.screen)
    assert seen == ["lobby", "board", "ad", "lobby"]
    assert [(press.target, press.astray) for press in player.game.presses] == [
        (Target.ELSEWHERE, True),
        (Target.START, False),
        (Target.AD_CLOSE, True),
        (Target.AGAIN, False),
    ]


def test_a_crash_loses_the_round_and_lasts_until_the_app_is_started():
    game = Player(rounds=2, crash_at_s=5).game
    assert (game.is_running(4), game.is_running(500)) == (True, False)
    assert game.window(500).package == "com.android.launcher3"
    game.start(500)
    assert (game.is_running(501), game.window(501).package) == (True, game.package)
    assert (game.timeline.at(501).round, game.timeline.at(501).screen) == (1, Screen.BOARD)


def test_lexica_ends_when_all_is_found_and_goes_back_to_its_menu():
    game = lexica_game("beginner", menu=True, rounds=2, board=BOARD, words={"pet", "pear"})
    player = Player(game)
    player.press(Target.START)
    assert game.rounds[0].words_left_by_tile()[:7] == (2, 2, 1, 0, 0, 1, 1)
    player.swipe(PATHS["pet"])
    assert game.rounds[0].words_left_by_tile()[:7] == (1, 1, 1, 0, 0, 1, 0)
    player.swipe(PATHS["pear"])
    player.now_s += 999
    assert (player.screen, game.buttons(player.now_s)) == ("results", {})
    game.back(player.now_s)
    assert (player.screen, game.presses[-1].astray) == ("lobby", False)
    game.back(player.now_s + 1)
    assert (game.window(player.now_s + 2).package, game.presses[-1].astray) == ("com.android.launcher3", True)


@pytest.mark.parametrize(
    ("mode", "side", "shortest"), [("sprint", 4, 3), ("letter-points", 5, 4), ("marathon", 6, 5)]
)
def test_lexicas_modes_have_their_lengths(mode, side, shortest):
    referee = lexica_game(mode, 1).rounds[0]
    lengths = [len(word) for word in referee.paths]
    assert (referee.board.rows, min(lengths)) == (side, shortest)
    assert max(lengths) <= 9


@pytest.mark.parametrize("seed", range(20))
def test_random_touches_keys_and_starts_keep_the_logs_consistent(seed):
    rng = random.Random(seed)
    breaks = tuple(Interruption(screen, rng.uniform(0, 30), 1) for screen in rng.sample(list(Screen), 4))
    flow = {"start_button": rng.choice((None, "Go")), "again_button": rng.choice((None, "Again", BACK))}
    flow |= {"crash_to": rng.choice(("home", "restart", "dialog")), "pull_to_refresh": seed % 4 == 0}
    game = invented_game(
        seed, any_controls=True, rounds=3, seconds=8, crash_at_s=20, ad_s=1, interruptions=breaks, **flow
    )
    player = Player(game)
    for _ in range(200):
        player.now_s += rng.uniform(0, 0.4)
        referee = game.rounds[game.timeline.at(player.now_s).round]
        if (chance := rng.random()) < 0.3:
            player.swipe(rng.choice(list(referee.paths.values())))
        elif chance < 0.6 and (buttons := game.buttons(player.now_s)):
            player.press(rng.choice(list(buttons)))
        elif chance < 0.62:
            game.back(player.now_s)
        else:
            player.stroke(*((rng.uniform(0, 600), rng.uniform(0, 600)) for _ in range(rng.randint(1, 3))))
        if rng.random() < 0.1:
            game.start(player.now_s)
            assert game.render(player.now_s).shape[1::-1] == game.window(player.now_s).size
    assert len(game.presses) == 200
    assert game.score == sum(gesture.points for gesture in game.gestures)
    assert all(one.end_s == later.start_s for one, later in pairwise(game.timeline.phases))
