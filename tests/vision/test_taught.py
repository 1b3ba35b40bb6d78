from pathlib import Path

import pytest
from msgspec import structs

from bot.errors import ProfileError
from bot.games.catalogue import Catalogue
from bot.games.look import Look
from bot.vision.cells.templates import GlyphTemplates, learn_glyphs
from bot.vision.reading import Layout
from tests.support.drawn_boards import draw, faces_of, rows_of, shape_reader
from tests.support.invented.paint import FONT_FOLDER

pytestmark = pytest.mark.slow

CYRILLIC = FONT_FOLDER / "scripts" / "m-plus-rounded-1c-cyrillic.woff"
KANA = FONT_FOLDER / "scripts" / "m-plus-rounded-1c-hiragana.woff"
RUSSIAN = "ДОМИ КАТЛ РЕБЯ СНПГ"
LAYOUT = Layout.in_box((40, 240, 400, 600), 4, 4)


def learn(shown, named, known=None, **style):
    return learn_glyphs(draw(shown, **style), LAYOUT, named.replace(" ", ""), known)


def taught_reader(monkeypatch, glyphs):
    return shape_reader(monkeypatch, structs.replace(Catalogue().get("boggle"), look=Look(glyphs=glyphs)))


@pytest.mark.parametrize("pitch", [61, 90, 107])
def test_a_taught_script_reads_at_other_sizes_and_places(monkeypatch, pitch):
    reader = taught_reader(monkeypatch, learn(RUSSIAN, RUSSIAN, font=CYRILLIC))
    reading = reader.read(draw("ГПНС ЯБЕР ЛТАК ИМОД", font=CYRILLIC, pitch=pitch, corner=(53.5, 211.5)))
    assert faces_of(reading) == rows_of("ГПНС ЯБЕР ЛТАК ИМОД")
    assert not reading.unsure


def test_untaught_letters_of_a_script_that_is_built_in_are_read_in_that_script(monkeypatch):
    reader = taught_reader(monkeypatch, learn(RUSSIAN, RUSSIAN, font=CYRILLIC))
    reading = reader.read(draw("ХОМИ КЖТЛ РЕБЯ СНПГ", font=CYRILLIC))
    assert (faces_of(reading), reading.unsure) == (rows_of("ХОМИ КЖТЛ РЕБЯ СНПГ"), set())


def test_untaught_letters_of_any_other_script_are_unsure(monkeypatch):
    taught = "あいうえ かきくけ なしすせ まみたん"
    reader = taught_reader(monkeypatch, learn(taught, taught, font=KANA))
    assert reader.read(draw("のいうえ かろくけ なしすせ まみたん", font=KANA)).unsure == {0, 5}


def test_teaching_some_latin_letters_does_not_spoil_their_look_alikes(monkeypatch):
    reader = taught_reader(monkeypatch, learn("OCEP ITAN OCEP ITAN", "OCEP ITAN OCEP ITAN"))
    assert faces_of(reader.read(draw("QGFR DBLM OCEP ITAN"))) == rows_of("QGFR DBLM OCEP ITAN")


def test_teaching_again_corrects_a_mistake():
    mistaken = learn("PERS LATG SINE TERS", "XERS LATG SINE TERS")
    corrected = learn("PERS LATG SINE TERS", "PERS LATG SINE TERS", mistaken)
    assert set(mistaken) - set(corrected) == {"X"}


@pytest.mark.parametrize("sample", ["", "1:abc", "2:" + "0" * 256])
def test_a_damaged_sample_names_its_remedy(sample):
    with pytest.raises(ProfileError, match="calibrate"):
        GlyphTemplates({"A": [sample]})


def test_a_board_is_read_with_the_samples_of_its_own_script(monkeypatch):
    english = "PERS LATG SINE TOCK"
    russian = learn(RUSSIAN, RUSSIAN, font=CYRILLIC)
    for glyphs in russian, learn(english, english, russian):
        reader = taught_reader(monkeypatch, glyphs)
        latin, cyrillic = reader.read(draw(english)), reader.read(draw(RUSSIAN, font=CYRILLIC))
        assert (faces_of(latin), faces_of(cyrillic)) == (rows_of(english), rows_of(RUSSIAN))
        assert not latin.unsure | cyrillic.unsure


def test_glyphs_that_the_first_release_taught_still_read(monkeypatch):
    profile = Catalogue().get(str(Path(__file__).parents[1] / "released" / "taught.toml"))
    shuffled = "ГПНС ЯБЕР ЛТАК ИМОД"
    reading = shape_reader(monkeypatch, profile).read(draw(shuffled, font=CYRILLIC))
    assert (faces_of(reading), reading.unsure) == (rows_of(shuffled), set())


def test_glyphs_that_the_second_release_taught_still_read(monkeypatch):
    """The network knows no kana, so only the samples can name them."""
    profile = Catalogue().get(str(Path(__file__).parents[1] / "released" / "taught-kana.toml"))
    shuffled = "えういあ けくきか せすしさ んたあい"
    reading = shape_reader(monkeypatch, profile).read(draw(shuffled, font=KANA))
    assert (faces_of(reading), reading.unsure) == (rows_of(shuffled), set())
