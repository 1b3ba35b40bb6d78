"""Exports an earlier commit, so that a benchmark can run it beside the current code."""

import io
import subprocess
import tarfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
RELEASE_COMMIT = "777fa66"

# A commit that requires another HEIF plugin can then import its reader.
HEIF_ALIAS = "from pillow_heif import register_heif_opener\n"


def export_commit(commit: str, output_directory: Path) -> None:
    command = ["git", "archive", commit, "bot", "calibration"]
    archive = subprocess.run(command, cwd=ROOT, stdout=subprocess.PIPE, check=True).stdout
    with tarfile.open(fileobj=io.BytesIO(archive)) as tar:
        tar.extractall(output_directory)
    (output_directory / "pi_heif.py").write_text(HEIF_ALIAS)
