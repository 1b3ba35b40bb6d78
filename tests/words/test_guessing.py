import pytest

import bot
from bot.board.typed import parse_board
from bot.games.catalogue import Catalogue
from bot.games.rules import Choices
from bot.testing import mock_game
from bot.words.guessing import rules_with_language


@pytest.fixture(scope="module")
def guess():
    catalogue = Catalogue()

    def run(board, game="boggle", chosen=None, **options):
        notices = []
        choices = Choices(game, chosen)
        rules = rules_with_language(catalogue, choices, parse_board(board), notify=notices.append, **options)
        return rules.language, " ".join(notices)

    return run


@pytest.mark.parametrize(
    ("board", "language", "notice"),
    [
        ("AÑ/BC", "es", "is in Spanish"),
        ("ÄÖ/BC", "de", "could be Swedish or Finnish"),
        ("ÅÖ/BC", "sv", "could be Finnish"),
        ("ØA/BC", "da", "could be Norwegian"),
        ("ÉA/BC", "fr", "could be Spanish"),
        ("ŁĄ/BC", "pl", "is in Polish"),
        ("İA/BC", "tr", "is in Turkish"),
        ("ÇÃ/BC", "pt", "is in Portuguese"),
        ("ЯР/КО", "ru", "is in Russian"),
        ("ЇЖ/АК", "uk", "is in Ukrainian"),
    ],
)
def test_letters_tell_the_language_with_a_notice(guess, board, language, notice):
    guessed, said = guess(board)
    assert guessed == language
    assert notice in said


def test_english_needs_no_notice_and_an_unknown_script_is_not_english(guess):
    assert guess("AB/CD") == ("en", "")
    assert guess("ねこ/いぬ")[0] == "und"


def test_printed_values_tell_the_language(guess):
    swedish = "E=1 P=4 H=3 I=1; L=2 S=1 K=3 V=3"
    assert guess(swedish, "ruzzle") == (
        "sv",
        "By its values, the board is in Swedish. If not, pass --language.",
    )
    assert guess("E=1 P=4 H=4 I=1; L=1 U=2 K=5 G=3", "ruzzle") == ("en", "")
    language, notice = guess("A=1 E=1 N=1; R=1 S=1 T=1", "ruzzle")
    assert language == "en"
    assert "could be German" in notice


def test_a_game_that_has_the_tile_in_one_language_favours_it(guess):
    assert guess("EPEA/ÖHIR", "ruzzle")[0] == "sv"


def test_a_choice_wins_over_what_was_recognised_and_that_over_a_guess(guess):
    assert guess("ÄÖ/BC", chosen="Finnish", language="sv") == ("fi", "")
    assert guess("ÄÖ/BC", language="sv") == ("sv", "")


def test_the_users_own_words_are_not_folded_on_a_guess(guess):
    assert [guess(board, own_words=True)[0] for board in ("ÄÖ/BC", "ÉA/BC", "ÑA/BC")] == ["und", "und", "es"]


def test_a_game_with_no_values_for_the_language_says_so(guess):
    assert "no letter values for Polish" in guess("AB/CD", "ruzzle", "pl")[1]
    assert guess("A=1 B=3; C=2 D=2", "ruzzle", "pl") == ("pl", "")
    assert guess("AB/CD", "ruzzle", "sv") == ("sv", "")


def test_play_guesses_as_solve_does(tmp_path):
    (tmp_path / "words.txt").write_text("niño\ncasa\n", "utf-8")
    board = "NIÑO CASA XZWQ KJBV"
    with mock_game(board, language="es", words=["niño", "casa"]) as game:
        result = bot.play_round(game.phone, words=tmp_path / "words.txt", seconds=3)
    assert result.language == "es"
    assert set(game.accepted) == {word.text for word in bot.solve(board, words=["niño", "casa"])}
    assert len(game.accepted) == 2
