import codecs

import pytest

from bot.text import counted, decode_text, excerpt, is_binary

TEXT = "bär\nniño\n"


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "latin-1", "cp1252"]
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_every_way_of_saving_gives_the_same_text(encoding, line_end):
    assert decode_text(TEXT.replace("\n", line_end).encode(encoding)) == TEXT


def test_accents_are_composed_and_stray_marks_dropped():
    assert decode_text("a\u0308\n".encode() + codecs.BOM_UTF8 + b"b\x1a") == "ä\nb"


def test_short_files_are_not_taken_for_another_script():
    assert decode_text("дом\nкот".encode("utf-16-le")) == "дом\nкот"
    for text in ("", "NIÑO", "ÄÖÜß", "é\nè\nà\n", "Ä,Ö,Ü\nß,É,È\n"):
        for encoding in ("utf-8", "cp1252", "utf-16-le", "utf-16-be"):
            assert decode_text(text.encode(encoding)) == text, encoding
    assert decode_text("ねこ\nいぬ".encode()) == "ねこ\nいぬ"


def test_bytes_that_windows_leaves_undefined_still_decode():
    assert decode_text(b"\x81\xe4") == "\x81ä"


@pytest.mark.parametrize(
    "start", [b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", b"\xff\xd8\xff\xe0\0\x10JFIF\0\1\1\0\0\1"]
)
def test_pictures_are_binary_and_text_is_not(start):
    assert is_binary(decode_text(start))
    assert not is_binary(decode_text("a\tb\r\n".encode("utf-16")))


def test_excerpts_are_short_and_cannot_drive_the_terminal():
    assert excerpt("\x1b[2J" + "x" * 99, 6) == "'\\x1b[2Jxx…'"


def test_counted():
    assert [counted(number, "word") for number in (0, 1, 1045)] == ["0 words", "1 word", "1,045 words"]
