import os
import subprocess
import sys

import pytest

from bot.errors import StorageError
from bot.storage import write_atomically


def test_a_failed_write_keeps_the_old_file_and_leaves_nothing_behind(tmp_path, monkeypatch):
    def fail(_):
        raise OSError(28, "No space left on device")

    file = tmp_path / "new folder" / "file"
    write_atomically(file, b"old")
    monkeypatch.setattr("os.fsync", fail)
    with pytest.raises(StorageError, match="No space left"):
        write_atomically(file, b"new")
    assert [(each.name, each.read_bytes()) for each in file.parent.iterdir()] == [("file", b"old")]


def test_a_killed_writes_draft_is_deleted_once_it_is_old_and_nothing_else_is(tmp_path):
    def killed_write():
        before = set(tmp_path.iterdir())
        script = (
            "import os, pathlib, sys, bot.storage; os.fsync = lambda _: os._exit(9);"
            "bot.storage.write_atomically(pathlib.Path(sys.argv[1]), b'new')"
        )
        assert subprocess.run([sys.executable, "-c", script, tmp_path / "file"], check=False).returncode == 9
        (draft,) = set(tmp_path.iterdir()) - before
        return draft

    old, recent = killed_write(), killed_write()
    theirs = [tmp_path / name for name in ("notes.tmp", ".0123456789ab.tmp", ".wordswipe-notes.tmp")]
    for file in old, *theirs:
        file.touch()
        os.utime(file, (0, 0))
    write_atomically(tmp_path / "file", b"new")
    assert set(tmp_path.iterdir()) == {tmp_path / "file", recent, *theirs}


def test_a_folder_in_the_way_is_named(tmp_path):
    with pytest.raises(StorageError, match="Can't write"):
        write_atomically(tmp_path, b"")
