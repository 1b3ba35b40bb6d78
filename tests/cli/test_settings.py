import json
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.cli.config_file import OTHER_COMMANDS, SHARED_OPTIONS, SHARING_COMMANDS, ConfigFile
from bot.cli.settings import Invocation
from bot.cli.subcommands import COMMANDS, load_command
from bot.errors import SettingsError
from bot.games.catalogue import Catalogue

BOARD = "PERS LATG SINE TERS"
RUZZLE_BOARD = json.dumps({"rows": BOARD.split(), "game": "ruzzle"})


@pytest.fixture
def config(home):
    return lambda text, encoding="utf-8": (home / "config.toml").write_bytes(text.encode(encoding))


@pytest.fixture
def solved(wordswipe):
    return lambda *arguments: json.loads(wordswipe("solve", "--json", *arguments).out)


def test_the_listed_commands_and_options_are_the_real_ones():
    assert {*SHARING_COMMANDS, *OTHER_COMMANDS, "games"} == set(COMMANDS)
    real = {option for name in SHARING_COMMANDS for option in Invocation(load_command(name), []).options}
    assert real == SHARED_OPTIONS


@pytest.mark.parametrize(
    ("text", "flags", "count"),
    [
        ("top = 1", (), 1),
        ("top = 1\n[solve]\ntop = 2", (), 2),
        ("[solve]\ntop = 2\n[games.Ruzzle]\ntop = 3", (), 3),
        ("[games.ruzzle.solve]\ntop = 4\n[games.ruzzle]\ntop = 3", (), 4),
        ("top = 1\n[games.ruzzle]\ntop = 3", ("--top", 5), 5),
        ("top = 1\n[games.ruzzle]\ntop = 3", ("--game", "boggle"), 1),
        ('game = "boggle"\n[games.ruzzle]\ntop = 3\n[games.boggle]\ntop = 2', (), 2),
        ("[games.wordstreak]\ntop = 3", ("--game", "scramble"), 3),
        ("top = 1\nmin_length = 11", ("--no-top", "--min-length", 10), 11),
        ("nonsense", ("--no-config", "--min-length", 10), 11),
    ],
)
def test_flags_win_and_then_the_narrowest_setting(config, solved, text, flags, count):
    config(text)
    assert len(solved(RUZZLE_BOARD, *flags)["words"]) == count


def test_a_game_recognised_in_a_picture_gets_its_settings(config, solved, wordswipe):
    picture = Path(__file__).parents[2] / "fixtures" / "screenshots" / "classic.png"
    wordswipe("calibrate", picture, "--name", "tide")
    config('[games.tide]\nlanguage = "German"')
    assert (solved(picture)["language"], solved(BOARD)["language"]) == ("de", "en")


def test_a_profiles_language_yields_only_to_a_flag_or_the_games_settings(config, solved, home):
    (home / "profiles").mkdir()
    (home / "profiles" / "mots.toml").write_text('extends = "boggle"\nlanguage = "fr"')
    assert solved("abcd", "--game", "mots")["language"] == "fr"
    config('language = "de"')
    assert solved('{"rows": ["AB", "CD"], "game": "mots"}')["language"] == "fr"
    assert solved("abcd", "--game", "mots", "--language", "nl")["language"] == "nl"
    config('[games.mots]\nlanguage = "es"')
    assert solved("abcd", "--game", "mots")["language"] == "es"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_beside_the_settings_is_found_from_anywhere(config, wordswipe, home, encoding):
    (home / "mine.txt").write_text("tac\n")
    config("JSON = true\r\nwords = 'mine.txt'\r\n", encoding)
    assert json.loads(wordswipe("check", "tac", "cats").out)["listed"] is True
    assert wordswipe("check", "tac", "cats", "--no-json").out.startswith("C(3)")


def test_shared_settings_pass_by_the_commands_that_mean_something_else(config, wordswipe, home):
    config('clear = "Reset"\nwords = "missing.txt"\n[generate]\njson = true')
    assert len(json.loads(wordswipe("generate", "--dice").out)["rows"]) == 4
    assert wordswipe("learned").code == 0
    config("[learned]\nclear = true")
    assert "would delete on every run" in wordswipe("learned").err


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("targt_score = 3", "'targt-score' is not a setting. Did you mean target-score?"),
        ("[games.ruzzle]\ncolour = 1", "'colour' in [games.ruzzle] is not a setting"),
        ("[solve]\ndwell = 9", "solve has no such option"),
        ("[ruzzle]\ntop = 1", "'[ruzzle]' is not a table. Write [COMMAND], [games.GAME]"),
        ('[games.ruzzle]\ngame = "boggle"', "can't choose a game"),
        ("min-length = 3\nmin_length = 4", "set twice"),
        ('[games.ruzzle]\ntop = "few"', "top in [games.ruzzle] can't be used: it must be a whole number."),
        ("top = -1", "top can't be used: it must be at least 0."),
        ('json = "yes"', "json must be true or false"),
        ("top = [1]", "top must be a number or text in quotes"),
        ('game = "chess"', "config.toml sets game."),
        ("language = de", "at line 1, 'language = de'"),
        (r'words = "C:\Users\me.txt"', "single quotes"),
        ("format = 2", "Upgrade wordswipe"),
    ],
)
def test_a_mistake_is_named(config, wordswipe, text, message):
    config(text)
    code, out, err = wordswipe("solve", "abcd")
    assert (code, out) == (2, "")
    assert message in err
    assert "config.toml" in err
    assert wordswipe("solve", "--help").code == 0


def test_settings_for_an_unknown_game_are_warned_of(config, wordswipe):
    config("[games.ruzle]\ntop = 1")
    code, _, err = wordswipe("solve", "abcd")
    assert (code, "settings for 'ruzle', which is not a game" in err) == (0, True)


_keys = st.lists(st.sampled_from(["games", "ruzzle", "solve", "top", "format", '""']), min_size=1, max_size=4)


@given(lines=st.dictionaries(_keys.map(".".join), st.sampled_from(["1", "[]", "{}", "[{}]"]), max_size=2))
def test_any_layout_gives_known_options_or_a_message(lines):
    ConfigFile.path().write_text("\n".join(f"{key} = {value}" for key, value in lines.items()))
    with suppress(SettingsError):
        config = ConfigFile("solve", ["top"], Catalogue(), lambda message: None)
        assert {*config.settings(None), *config.settings("ruzzle")} <= {"top"}
