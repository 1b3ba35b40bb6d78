import os
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest

from bot.cli.subcommands import COMMANDS

pytestmark = pytest.mark.slow


def run_python(*arguments, **environment):
    command = [sys.executable, *arguments]
    return subprocess.run(command, capture_output=True, text=True, env=os.environ | environment, check=True)


@pytest.mark.parametrize("command", COMMANDS)
def test_each_command_has_help(wordswipe, command):
    code, out, _ = wordswipe(command, "--help")
    assert code == 0
    assert f"Usage: wordswipe {command}" in out


def test_version(wordswipe):
    assert wordswipe("--version").out.startswith("wordswipe 0.")


def test_the_shell_completes_commands_and_options():
    def complete(words):
        environment = {"_WORDSWIPE_COMPLETE": "complete_bash", "COMP_WORDS": words}
        return run_python("-m", "bot", **environment, COMP_CWORD=str(words.count(" "))).stdout.split()

    assert complete("wordswipe do") == ["doctor"]
    assert complete("wordswipe play --dr") == ["--dry-run"]


def test_a_typed_board_is_solved_without_opencv():
    imports = run_python("-X", "importtime", "-m", "bot", "solve", "perslatgsineters").stderr
    assert "bot.words.solver" in imports
    assert not [name for name in ("cv2", "numpy", "ppadb") if name in imports]


@pytest.mark.parametrize("flag", ["--version", "--help"])
def test_top_level_flag_imports_no_subcommand(flag):
    imports = run_python("-X", "importtime", "-m", "bot", flag).stderr
    assert "bot.cli.main" in imports
    assert not [name for name in ("bot.board", "numpy", "msgspec") if name in imports]


@pytest.mark.skipif(os.name == "nt", reason="Windows has no pseudo-terminals")
def test_first_use_of_language_shows_progress_in_terminal(tmp_path):
    controller, terminal = os.openpty()
    command = [sys.executable, "-m", "bot", "solve", "casa", "--language", "it"]
    environment = os.environ | {"WORDSWIPE_CACHE": str(tmp_path), "TERM": "xterm"}
    with subprocess.Popen(command, env=environment, stdout=subprocess.DEVNULL, stderr=terminal):
        os.close(terminal)
        output = b""
        with suppress(OSError):  # Linux reports the end of a terminal as an error.
            while chunk := os.read(controller, 4096):
                output += chunk
    os.close(controller)
    assert b"100%" in output


def test_an_unforeseen_error_is_one_message(wordswipe, monkeypatch):
    monkeypatch.delenv("WORDSWIPE_DEBUG")
    monkeypatch.setattr("bot.cli.learned.LearnedStateStore", None)
    code, _, err = wordswipe("learned")
    assert code == 1
    assert err.count("\n") == 1
    assert "TypeError" in err
    assert "WORDSWIPE_DEBUG=1" in err


def test_a_piped_demo_prints_a_summary_and_no_animation(wordswipe):
    code, out, err = wordswipe("demo", "--seconds", 4)
    assert code == 0
    assert out.startswith("Round over")
    assert "\x1b" not in out + err
    assert len(err.splitlines()) < 12


def test_no_summary_in_the_list_of_commands_is_cut_short(wordswipe, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    lines = wordswipe("--help").out.partition("Commands:\n")[2].splitlines()
    assert len(lines) == len(COMMANDS)
    assert not [line for line in lines if line.endswith("...")]


@pytest.mark.parametrize("command", ["solve abcd", "check cab abcd", "read a.png", "generate", "demo"])
def test_an_unknown_game_is_bad_usage(wordswipe, command):
    code, _, err = wordswipe(*command.split(), "--game", "chess")
    assert code == 2
    assert "No game is called 'chess'" in err


def test_a_closed_stream_is_passed_over(wordswipe, monkeypatch):
    monkeypatch.setattr(sys, "stderr", None)
    code, out, _ = wordswipe("solve", "abcd", "--json")
    assert code == 0
    assert out.startswith("{")
    monkeypatch.setattr(sys, "stdout", None)
    assert wordswipe("solve", "abcd").code == 0


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="this system has no /dev/full")
def test_a_full_disk_is_named():
    with Path("/dev/full").open("w") as full:
        command = [sys.executable, "-m", "bot", "generate", "--dice", "--seed", "1"]
        ended = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True)
    assert ended.returncode == 1
    assert ended.stderr.count("\n") == 1
    assert "the disk is full" in ended.stderr


@pytest.mark.skipif(os.name == "nt", reason="Windows passes arguments as text")
@pytest.mark.parametrize("encoding", ["utf-8", "latin-1"])
def test_letters_are_understood_when_the_locale_does_not_match_the_terminal(wordswipe, encoding):
    word, row = (text.encode(encoding).decode("ascii", "surrogateescape") for text in ("año", "AÑ"))
    assert wordswipe("check", word, row, "OS").code == 0
    assert wordswipe("solve", f"{row} OS", "--mission", word).code == 0


@pytest.mark.parametrize("command", ["read", "calibrate"])
def test_an_empty_pipe_is_not_called_a_file(wordswipe, command):
    code, _, err = wordswipe(command, "-")
    assert code == 1
    assert err.startswith("Error: Nothing is piped to standard input.")
