"""Rebuilds the mock's font: the Latin letters of Roboto Medium (Apache-2.0), from Debian's package.

    pip install fonttools
    python -m scripts.build_mock_font

Needs apt-get and dpkg. Pillow's own font won't do, as it has no accented letters.
"""

import subprocess
import tempfile
from pathlib import Path

from fontTools import subset

from bot.mock.drawing.sprites import FONT_FILE

PACKAGE = "fonts-roboto-unhinted"
LATIN = "20-7E,A1-17F,1E9E"


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        subprocess.run(["apt-get", "download", PACKAGE], cwd=folder, check=True)
        subprocess.run(["dpkg", "-x", next(folder.glob("*.deb")), folder], check=True)
        source = next(folder.rglob("Roboto-Medium.ttf"))
        keep_notices = "--name-IDs=*"
        subset.main(
            [
                str(source),
                f"--unicodes={LATIN}",
                "--layout-features=",
                keep_notices,
                f"--output-file={FONT_FILE}",
            ]
        )


if __name__ == "__main__":
    main()
