import random
from dataclasses import replace

import pytest
from msgspec import structs

from bot.board.tile import Bonus
from bot.games.catalogue import Catalogue
from bot.games.look import Place, Theme
from bot.vision.attributes.reader import read_marks
from bot.vision.recognise import Features, SeenBadge, recognise_game, recognise_language
from tests.support.invented.games import draw, random_board, random_style

pytestmark = pytest.mark.slow

STRANGE = Theme("#303050", "#ffe0a0", "#a02020", "#a02020", 0.43, 0.1)


@pytest.fixture
def profiles():
    return Catalogue().profiles()


def features(game, language="en", letters="aebdghkmpsuv"):
    """What a board of the game shows, by its own profile."""
    profile = Catalogue().get(game)
    look, values = profile.look, profile.values_in(language)
    printed = (
        {} if look.values[0] is Place.NONE else {face: values[face] for face in letters if face in values}
    )
    return Features(look.themes[0], (4, 4), look.values[0], printed, ())


def name_of(seen, profiles):
    game = recognise_game(seen, profiles)
    return game and game.name


@pytest.mark.parametrize("game", ["ruzzle", "scramble", "wordblitz", "wordament", "wordhunt", "lexica"])
def test_no_two_games_are_confused(game, profiles):
    assert name_of(features(game), profiles) == game


def test_a_game_is_known_under_a_veil(profiles):
    veiled = Theme("#5e5e5e", "#161616", "#1e3d52", "#1a374c", 0.36, 0.14)
    assert name_of(replace(features("ruzzle"), theme=veiled), profiles) == "ruzzle"


@pytest.mark.parametrize("gains", [(0.7, 0.7, 0.7), (1, 0.8, 0.55), (0.7, 0.55, 0.35)])
@pytest.mark.parametrize("game", ["ruzzle", "scramble", "wordblitz", "wordhunt", "lexica"])
def test_a_game_is_known_when_dimmed_or_under_a_night_tint(game, gains, profiles):
    def filtered(colour):
        return "#" + bytes(round(a * b) for a, b in zip(bytes.fromhex(colour[1:]), gains, strict=True)).hex()

    seen = features(game)
    colours = {name: filtered(c) for name, c in structs.asdict(seen.theme).items() if isinstance(c, str)}
    assert name_of(replace(seen, theme=structs.replace(seen.theme, **colours)), profiles) == game


def test_a_camera_may_change_the_colours_but_a_screenshot_may_not(profiles):
    seen = replace(features("ruzzle"), theme=Theme("#ffffff", "#000020", "#0050ff", "#0020f0", 0.36, 0.14))
    assert name_of(seen, profiles) is None
    assert name_of(replace(seen, photographed=True), profiles) == "ruzzle"


def test_a_game_of_many_skins_is_known_by_its_values(profiles):
    seen = replace(features("wordament"), theme=STRANGE)
    assert name_of(seen, profiles) == "wordament"
    assert name_of(replace(seen, printed=features("wordblitz").printed), profiles) is None


@pytest.mark.parametrize(
    "change",
    [
        {"size": (7, 7)},
        {"values": Place.BOTTOM_LEFT},
        {"badges": (SeenBadge(Place.TOP_RIGHT, "#eac588", True, Bonus.DW, "DW"),)},
        {"theme": STRANGE},
    ],
)
def test_a_look_alike_stays_unknown(change, profiles):
    assert name_of(replace(features("wordhunt"), **change), profiles) is None


def test_invented_games_stay_unknown(profiles):
    rng = random.Random(2)
    for _ in range(15):
        board = random_board(rng, values=rng.random() < 0.6)
        pixels, layout = draw(board, replace(random_style(rng), pitch=90))
        assert read_marks(pixels, layout, [tile.face for tile in board.tiles], profiles).game is None


def test_a_calibrated_profile_wins_over_the_game_that_it_resembles(profiles):
    ruzzle = Catalogue().get("ruzzle")
    mine = structs.replace(ruzzle, name="mine", look=structs.replace(ruzzle.look, size=(4, 4)))
    assert name_of(features("ruzzle"), [*profiles, mine]) == "mine"


@pytest.mark.parametrize("language", ["en", "de", "fr", "es", "nl", "it", "sv"])
def test_printed_values_tell_the_language(language, profiles):
    seen = features("ruzzle", language)
    assert recognise_language(seen, list(seen.printed), Catalogue().get("ruzzle"), profiles) == language


def test_values_that_several_languages_share_tell_nothing(profiles):
    seen = features("ruzzle", letters="aeinrst")
    assert recognise_language(seen, list("AEINRST"), Catalogue().get("ruzzle"), profiles) is None


def test_a_letter_outranks_values_that_happen_to_be_englishs(profiles):
    seen, game = features("wordblitz"), Catalogue().get("wordblitz")
    assert recognise_language(seen, [*seen.printed, "N"], game, profiles) == "en"
    assert recognise_language(seen, [*seen.printed, "Ñ"], game, profiles) == "es"


def test_a_wrongly_named_game_does_not_change_the_language(profiles):
    seen = features("wordblitz")  # Its English values are Ruzzle's Spanish ones, K apart.
    assert recognise_language(seen, list(seen.printed), Catalogue().get("ruzzle"), profiles) in (None, "en")


def test_badges_and_letters_tell_the_language(profiles):
    bare = features("wordhunt")
    mot = replace(bare, badges=(SeenBadge(Place.TOP_LEFT, "#ff0000", True, Bonus.DW, "2M"),))
    assert recognise_language(mot, list("ABCD"), None, profiles) == "fr"
    assert recognise_language(bare, list("AÑOS"), None, profiles) == "es"
    assert recognise_language(bare, list("ABCD"), None, profiles) is None
