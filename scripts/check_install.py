"""Installs wordswipe into an empty environment outside the checkout, and uses it there.

By default it installs a wheel built here. With `--git` it installs the last commit by its git URL.
"""

import argparse
import json
import shutil
import subprocess
import sys
import tempfile
import venv
from concurrent.futures import ThreadPoolExecutor
from os import cpu_count, environ
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
MAX_WHEEL_BYTES = 12_000_000

# Each board spells an inflected word and then a name. The largest lists come first, to compile side by side.
BOARDS = {
    "pl": ("DOMAMI/KRAKÓW", "domami", "kraków"),
    "fi": ("TALOISSA/HELSINKI", "taloissa", "helsinki"),
    "tr": ("EVLERİ/ANKARA", "evleri", "ankara"),
    "sv": ("BILARNA/SVERIGE", "bilarna", "sverige"),
    "pt": ("FALAMOS./PORTUGAL", "falamos", "portugal"),
    "da": ("BØGERNE/DANMARK", "bøgerne", "danmark"),
    "no": ("HUSENE/OSLO..", "husene", "oslo"),
    "it": ("PARLANO/FRANCIA", "parlano", "francia"),
    "en": ("HOUSES/LONDON", "houses", "london"),
    "de": ("HÄUSER/BERLIN", "haeuser", "berlin"),
    "fr": ("MAISONS./TOULOUSE", "maisons", "toulouse"),
    "es": ("NIÑOS./MADRID", "niños", "madrid"),
    "nl": ("HUIZEN./UTRECHT", "huizen", "utrecht"),
}


def build_wheel(folder: Path) -> Path:
    subprocess.run(
        [sys.executable, "-m", "build", "--outdir", folder, ROOT], check=True, stdout=subprocess.DEVNULL
    )
    (wheel,) = folder.glob("*.whl")
    size = wheel.stat().st_size
    require(size < MAX_WHEEL_BYTES, f"the wheel is {size / 1e6:.1f} MB, under {MAX_WHEEL_BYTES / 1e6:.0f} MB")
    return wheel


def require(holds: bool, claim: str) -> None:
    print(f"{'ok  ' if holds else 'FAIL'} {claim}", flush=True)
    if not holds:
        sys.exit(1)


def use(programs: Path, folder: Path) -> None:
    def wordswipe(*arguments: str) -> dict:
        environment = environ | {"WORDSWIPE_HOME": str(folder / "home"), "PYTHONPATH": ""}
        command = [programs / "wordswipe", *arguments, "--json"]
        return json.loads(
            subprocess.run(command, cwd=folder, env=environment, check=True, stdout=subprocess.PIPE).stdout
        )

    shutil.copy(ROOT / "fixtures/screenshots/classic.png", folder)
    require(wordswipe("solve", "classic.png", "--html", "words.html")["total"] > 0, "a screenshot is solved")
    with ThreadPoolExecutor(cpu_count()) as pool:
        solving = {
            language: pool.submit(wordswipe, "solve", board, "--game", "boggle", "--language", language)
            for language, (board, _, _) in BOARDS.items()
        }
        for language, (_, word, name) in BOARDS.items():
            found = {each["word"] for each in solving[language].result()["words"]}
            require(
                word in found and name not in found, f"a board in {language} gives {word}, but not {name}"
            )
    require(wordswipe("demo", "--seconds", "4")["awarded"] > 0, "the demo scores")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--git", action="store_true", help="install from git in place of a wheel")
    from_git = parser.parse_args().git
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        source = f"git+{ROOT.as_uri()}" if from_git else build_wheel(folder)
        venv.create(folder / "venv", with_pip=True)
        programs = folder / "venv" / ("Scripts" if sys.platform == "win32" else "bin")
        subprocess.run([programs / "python", "-m", "pip", "install", "--quiet", source], check=True)
        use(programs, folder)


if __name__ == "__main__":
    main()
