import pytest

from bot.board.tile import Bonus, Tile


@pytest.mark.parametrize(
    ("face", "spellings", "is_prefix", "is_suffix"),
    [
        ("A", ("a",), False, False),
        ("Qu", ("qu",), False, False),
        ("U/M", ("u", "m"), False, False),
        ("SUB-", ("sub",), True, False),
        ("-ER", ("er",), False, True),
        ("", (), False, False),
    ],
)
def test_faces(face, spellings, is_prefix, is_suffix):
    tile = Tile(face)
    assert (tile.spellings, tile.is_prefix, tile.is_suffix) == (spellings, is_prefix, is_suffix)


def test_a_bonus_multiplies_the_letter_or_the_word_but_never_both():
    factors = {bonus.value: (bonus.letter_factor, bonus.word_factor) for bonus in Bonus}
    assert factors == {
        "DL": (2, 1), "TL": (3, 1), "QL": (4, 1), "DW": (1, 2), "TW": (1, 3), "QW": (1, 4), "EX": (1, 1),
    }  # fmt: skip
