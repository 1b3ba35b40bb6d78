import sys

import pytest

from bot.programs import find_program


@pytest.mark.parametrize(
    ("name", "variable", "folder"),
    [("adb", "ANDROID_HOME", "platform-tools"), ("tesseract", "ProgramFiles", "Tesseract-OCR")],
)
def test_a_program_off_the_path_is_found_where_its_installer_put_it(
    tmp_path, monkeypatch, name, variable, folder
):
    program = tmp_path / folder / (f"{name}.exe" if sys.platform == "win32" else name)
    program.parent.mkdir()
    program.touch(0o755)
    monkeypatch.setenv("PATH", "")
    monkeypatch.setenv(variable, str(tmp_path))
    assert program.samefile(find_program(name))
