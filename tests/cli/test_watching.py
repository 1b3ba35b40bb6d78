import json
import os
import sys
import threading
from contextlib import ExitStack

import pytest

from bot.answers.solving import Request, solve_board
from bot.answers.sources import Source
from bot.answers.watching import HintPrompt
from bot.cli.options import notify
from bot.device.phone import Phone
from bot.games.catalogue import Catalogue
from bot.games.rules import Choices
from tests.support.trials import SPARSE, Trial, game_on


@pytest.fixture
def on_phone(wordswipe, monkeypatch):
    """Runs `solve` against a mock game, and checks that its referee saw no touch."""

    def run(game, *arguments):
        trial = Trial(game)
        with ExitStack() as stack:
            phone = Phone(stack.enter_context(trial.mock).link(), trial.clock)
            monkeypatch.setattr("bot.device.phone.connect", lambda *_: phone)
            outcome = wordswipe("solve", *arguments)
        assert (game.gestures, game.stray_touches) == ([], [])
        return outcome

    return run


def test_the_phones_board_is_solved_like_its_letters(on_phone, wordswipe, tmp_path):
    code, out, _ = on_phone(game_on(), "--phone", "--json", "--html", tmp_path / "page.html")
    typed = wordswipe("solve", "CATS OXEN WZJK BQVM", "--json").out
    assert (code, json.loads(out)["words"]) == (0, json.loads(typed)["words"])
    assert "data:image" in (tmp_path / "page.html").read_text("utf-8")


def test_watching_answers_each_board_once(on_phone):
    game = game_on(board=None, rounds=2, seconds=2, results_s=1)
    code, out, err = on_phone(game, "--watch", "--wait", 4, "--hint", "--json")
    boards = [json.loads(line)["board"]["rows"] for line in out.splitlines()]
    assert (code, boards) == (0, [referee.board.faces for referee in game.referees])
    assert "No new board came in 4 s" in err


def test_a_phone_with_no_board_is_an_error(on_phone):
    code, out, err = on_phone(game_on(lobby_s=60), "--watch", "--wait", 1)
    assert (code, out, "No playable board appeared" in err) == (1, "", True)


def test_the_phone_and_a_source_exclude_each_other_unless_a_setting_asked_for_it(wordswipe, home):
    assert wordswipe("solve", "cats", "--phone").code == 2
    (home / "config.toml").write_text("watch = true")
    assert "scat" in wordswipe("solve", "cats").out


def test_enter_asks_again_and_a_typed_word_is_scored(capsys, monkeypatch, tmp_path):
    (tmp_path / "list.txt").write_text("taxes\ncat\n")
    request = Request(Choices("boggle"), tmp_path / "list.txt", None, False, None, 1, None, None, True)
    reading_end, writing_end = os.pipe()
    os.write(writing_end, b"\nTaxes dog\n\n")
    os.close(writing_end)
    with os.fdopen(reading_end) as typed:
        monkeypatch.setattr(sys, "stdin", typed)
        HintPrompt(notify).begin(solve_board(Source(SPARSE), request, Catalogue(), notify))
        for listener in [thread for thread in threading.enumerate() if thread.name == "hints"]:
            listener.join()
    out, err = capsys.readouterr()
    hints = [(hint["hint"], hint.get("length")) for hint in map(json.loads, out.splitlines())]
    assert hints == [([0, 2], None), ([0, 2], 5), ([0, 0], None)]
    assert "TAXES earns 2 points. You have 2.\nDOG is not on the board" in err


def test_wheel_on_phone_has_slots(on_phone):
    game = game_on(board=None, game="wheel")
    slots = json.loads(on_phone(game, "--phone", "--json").out)["slots"]
    assert sorted(slot["length"] for slot in slots) == sorted(map(len, game.levels[0].slots))
