"""Finds the outside programs that wordswipe runs: Tesseract and adb."""

import os
import shutil
from pathlib import Path

_HOMEBREW = ("/opt/homebrew/bin", "/usr/local/bin")

# Installers on Windows and the Android SDK leave PATH alone, so look where they put things.
_USUAL_FOLDERS = {
    "tesseract": (
        "${ProgramFiles}/Tesseract-OCR",
        "${ProgramFiles(x86)}/Tesseract-OCR",
        "${LOCALAPPDATA}/Programs/Tesseract-OCR",
        "${LOCALAPPDATA}/Tesseract-OCR",
        *_HOMEBREW,
    ),
    "adb": (
        "${ANDROID_HOME}/platform-tools",
        "${ANDROID_SDK_ROOT}/platform-tools",
        "${LOCALAPPDATA}/Android/Sdk/platform-tools",
        "~/Library/Android/sdk/platform-tools",
        "~/Android/Sdk/platform-tools",
        *_HOMEBREW,
    ),
}


def find_program(name: str) -> str | None:
    """The path of `tesseract` or `adb`. WORDSWIPE_TESSERACT and WORDSWIPE_ADB override the search."""
    if chosen := os.environ.get(f"WORDSWIPE_{name.upper()}"):
        return shutil.which(chosen)
    folders = (str(Path(os.path.expandvars(folder)).expanduser()) for folder in _USUAL_FOLDERS[name])
    return shutil.which(name) or shutil.which(name, path=os.pathsep.join(folders))
