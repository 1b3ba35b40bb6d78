import json

from bot.mock.clock import SimulatedClock


def test_a_round_shorter_than_the_wait_for_its_board_is_still_played(wordswipe, monkeypatch, home):
    monkeypatch.setattr("bot.cli.demo.SystemClock", SimulatedClock)
    code, out, _ = wordswipe("demo", "--seconds", 0.01, "--json")
    assert (code, json.loads(out)["ending"]) == (0, "time_up")
    assert not (home / "history.jsonl").exists()
