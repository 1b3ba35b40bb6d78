"""Where the word lists that the user has installed are kept: one for a language, or for a game in it."""

from pathlib import Path

from bot.storage import user_folder


def list_file(language: str, game: str | None = None) -> Path:
    """The place for a list, which may not exist."""
    return user_folder() / "words" / (game or "") / f"{language}.txt"


def installed_list(language: str, game: str | None = None) -> Path | None:
    """The game's own list in this language, else the language's, if either is installed."""
    return next((file for file in (list_file(language, game), list_file(language)) if file.is_file()), None)


def installed_lists() -> list[tuple[str, str | None, Path]]:
    """Each list's language, game and file."""
    folder = user_folder() / "words"
    files = sorted(folder.glob("*.txt")) + sorted(folder.glob("*/*.txt"))
    return [(file.stem, None if file.parent == folder else file.parent.name, file) for file in files]
