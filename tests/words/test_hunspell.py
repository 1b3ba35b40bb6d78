import pytest

from bot.words import wordfile
from bot.words.wordfile import read_words


@pytest.fixture
def expand(tmp_path):
    def run(stems, rules, encoding="utf-8"):
        (tmp_path / "xx.dic").write_text(f"9\n{stems}\n", encoding)
        if rules is not None:
            (tmp_path / "xx.aff").write_text(rules.replace("; ", "\n"), encoding)
        notices = []
        return " ".join(sorted(read_words(tmp_path / "xx.dic", "und", notices.append))), " ".join(notices)

    return run


PLURAL = "SFX S Y 2; SFX S y ies [^aeiou]y; SFX S 0 s [^y]"


@pytest.mark.parametrize(
    ("stems", "rules", "words"),
    [
        ("fly/S\ncat/S po:noun\nthe", PLURAL, "cat cats flies fly the"),
        ("do/US", f"{PLURAL}; PFX U Y 1; PFX U 0 un .", "do dos undo undos"),
        ("do/US", f"{PLURAL}; PFX U N 1; PFX U 0 un .", "do dos undo"),
        ("read/R", f"{PLURAL}; SFX R Y 1; SFX R 0 er/S .", "read reader readers"),
        ("cat/AaBb", "FLAG long; SFX Aa Y 1; SFX Aa 0 s .", "cat cats"),
        ("cat/1,12\ndog/1,2", "FLAG num; SFX 12 Y 1; SFX 12 0 s .", "cat cats dog"),
        ("cat/2\ndog/1", f"AF 2; AF X; AF S; {PLURAL}", "cat cats dog"),
        ("scissor/SN\nteh/F\nfoo/C", f"NEEDAFFIX N; FORBIDDENWORD F; ONLYINCOMPOUND C; {PLURAL}", "scissors"),
        ("mach/T", "CIRCUMFIX X; PFX G Y 1; PFX G 0 ge/X .; SFX T Y 1; SFX T 0 t/GX .", "gemacht mach"),
        ("cat/S", "SFX S Y 2; SFX S 0 s [t; SFX S 0 ty t", "cat catty"),
    ],
)
def test_stems_are_expanded(expand, stems, rules, words):
    assert expand(stems, rules)[0] == words


def test_the_stated_encoding_is_obeyed(expand):
    words, notice = expand("łąka/S", "SET ISO8859-2; SFX S Y 1; SFX S a ę a", "iso8859-2")
    assert words == "łąka łąkę"
    assert "Windows-1252" not in notice


@pytest.mark.parametrize(("rules", "why"), [(None, "missing"), ("SET X-9", "encoding"), (PLURAL, "over 3")])
def test_the_user_is_told_when_there_are_only_stems(expand, monkeypatch, rules, why):
    monkeypatch.setattr(wordfile, "MAX_LINES", 3)
    words, notice = expand("cat/S\nfly/S", rules)
    assert words == "cat fly"
    assert "only stems" in notice
    assert why in notice
