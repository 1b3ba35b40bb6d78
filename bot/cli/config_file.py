"""Reads the user's config.toml, and says which of its settings hold for a command and a game."""

from collections.abc import Callable, Collection, Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from bot.errors import SettingsError
from bot.games.catalogue import Catalogue, name_key
from bot.games.toml_text import Table, parse_toml, read_toml_text
from bot.storage import user_folder
from bot.text import excerpt

FORMAT = 1

SHARING_COMMANDS = ("play", "demo", "solve", "serve", "check", "read", "calibrate", "doctor")
"""These take settings that name no command. To the others, `words` or `clear` means something else."""
OTHER_COMMANDS = ("replay", "report", "generate", "mock", "learned", "history")

SHARED_OPTIONS = frozenset(
    """
    adjacency annotate board bonus box clear clipboard common display dry-run dwell fail-on-refused fix found
    game hint html invented json junit keep-token lan language launch length letters lexica max-words
    min-length min-share mission name open-loop pattern phone pick port press record rounds seconds seed
    serial set size sort step submit target-score top total-time touch touch-test verbose wait watch window
    words
    """.split()  # noqa: SIM905
)
"""Their options. Asking the commands themselves would make each wait for all the others' imports."""


class Setting(NamedTuple):
    """`table` is the heading that it stands under, or empty. `command` and `game` are its scope."""

    option: str
    value: object
    table: str
    command: str | None = None
    game: str | None = None

    @property
    def label(self) -> str:
        return f"{self.option} in [{self.table}]" if self.table else self.option


class ConfigFile:
    """The settings that reach one `command`, which has these `options`."""

    def __init__(
        self, command: str, options: Collection[str], catalogue: Catalogue, notify: Callable[[str], None]
    ) -> None:
        self._command, self._options, self._catalogue, self._notify = command, options, catalogue, notify
        source = read_toml_text(self.path(), "settings file", SettingsError)
        table = parse_toml(source, self.path(), "settings file", SettingsError, FORMAT)
        if table.pop("format", FORMAT) != FORMAT:
            raise self.fault(f"format must be {FORMAT}, the version of the file's layout. Correct it.")
        self._settings = [setting for setting in self._read(table) if self._reaches(setting)]

    @staticmethod
    def path() -> Path:
        return user_folder() / "config.toml"

    @classmethod
    def fault(cls, problem: str) -> SettingsError:
        return SettingsError(f"In {cls.path()}, {problem}")

    @property
    def games(self) -> list[str]:
        """The games that have settings of their own."""
        return list(dict.fromkeys(setting.game for setting in self._settings if setting.game))

    def settings(self, game: str | None) -> dict[str, Setting]:
        """By option: a game's own settings, or with None those for all games. A command's table wins."""
        own = [each for each in self._settings if name_key(each.game or "") == name_key(game or "")]
        return {each.option: each for each in sorted(own, key=lambda each: each.command is not None)}

    def _reaches(self, setting: Setting) -> bool:
        is_shared = setting.command is None and self._command in SHARING_COMMANDS
        return setting.option in self._options and (is_shared or setting.command == self._command)

    def _read(
        self, table: Table, heading: str = "", command: str | None = None, game: str | None = None
    ) -> Iterator[Setting]:
        seen = set()
        for key, value in table.items():
            name = key.strip().lower().replace("_", "-").replace(" ", "-").lstrip("-")
            inner = f"{heading}.{key}".lstrip(".")
            if name in seen:
                raise self.fault(f"{inner} is set twice, in two spellings. Keep one.")
            seen.add(name)
            if not isinstance(value, dict):
                yield self._checked(Setting(name, value, heading, command, game))
            elif name == "games" and not heading:
                yield from self._read_games(value)
            elif not command and name in SHARING_COMMANDS + (() if game else OTHER_COMMANDS):
                yield from self._read(value, inner, name, game)
            else:
                commands = ", ".join(SHARING_COMMANDS + OTHER_COMMANDS)
                raise self.fault(
                    f"{excerpt(f'[{inner}]', 60)} is not a table. Write [COMMAND], [games.GAME] or "
                    f"[games.GAME.COMMAND]. The commands are {commands}."
                )

    def _read_games(self, games: Table) -> Iterator[Setting]:
        for name, table in games.items():
            if not isinstance(table, dict):
                raise self.fault(f"{excerpt(name)} in [games] needs a game. Put it under [games.GAME].")
            # Not an error: the profile may be named by its path, or be about to be installed.
            known = self._catalogue.knows(name)
            if not known:
                self._notify(f"Warning: {self.path()} has settings for {excerpt(name)}, which is not a game.")
            game = self._catalogue.file_of(name).stem if known else name
            yield from self._read(table, f"games.{name}", game=game)

    def _checked(self, setting: Setting) -> Setting:
        """Another command's table is checked when that command runs."""
        if setting.game and setting.option == "game":
            raise self.fault(f"{setting.label} can't choose a game. Move it above the first [table].")
        if setting.command not in (None, self._command):
            return setting
        known = self._options if setting.command else SHARED_OPTIONS
        if setting.option in known or self._reaches(setting):
            return setting
        where = f" in [{setting.table}]" if setting.table else ""
        raise self.fault(f"{excerpt(setting.option)}{where} is not a setting. {_remedy(setting, known)}")


def _remedy(setting: Setting, known: Iterable[str]) -> str:
    from difflib import get_close_matches  # Only a mistake needs it.

    if setting.command and setting.option in SHARED_OPTIONS:
        return f"{setting.command} has no such option. Move it above the first [table]."
    if close := get_close_matches(setting.option, known, n=1, cutoff=0.7):
        return f"Did you mean {close[0]}?"
    if setting.command:
        return f"`wordswipe {setting.command} --help` lists the options."
    return f"Use an option's name; one of {', '.join(OTHER_COMMANDS)} goes under that command's [table]."
