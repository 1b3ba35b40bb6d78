"""Runs a command with the user's settings as the defaults of its options."""

import functools
import os
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

import typer

from bot.cli.command import Command, grouped
from bot.cli.config_file import SHARING_COMMANDS, ConfigFile, Setting
from bot.cli.options import notify
from bot.errors import ProfileError, UsageError
from bot.games.catalogue import Catalogue

Arguments = dict[str, Any]
"""A command's arguments, by its function's parameters."""

_NEGATION = "--no-"
_ALL_SETTINGS = "config"


def options_for[Group](context: typer.Context, group: type[Group], game: str | None) -> Group:
    """The running command's options once it has recognised this game. With None, as it was called."""
    invocation: Invocation = context.obj
    return grouped(group, invocation.arguments(game))


def options_for_chosen_game[Group](context: typer.Context, group: type[Group], game: str) -> Group:
    """As `options_for`, for a `game` that the user chose later, and so wins over `--game`."""
    invocation: Invocation = context.obj
    return grouped(group, invocation.get_game_arguments(game) | {"game": game})


class Invocation:
    """One run of a command. Flags win over a game's settings, and those over the settings for all games.

    `typed` is what follows the command's name, less `--no-NAME` and `--no-config`, which drop settings.
    """

    def __init__(self, function: Callable[..., None], typed: Sequence[str]) -> None:
        self._function, self._name = function, function.__name__
        self.typed = list(typed)
        self._dropped: set[str] = set()
        self._catalogue = Catalogue()
        self._given: Arguments = {}
        self._game: str | None = None
        end = self.typed.index("--") if "--" in typed else len(typed)
        for word in self.typed[:end]:
            name = word.removeprefix(_NEGATION)
            if name != word and not self._is_flag(word) and name in (*self.options, _ALL_SETTINGS):
                self._dropped.add(name)
                self.typed.remove(word)

    def command(self) -> Callable[..., None]:
        """The function for Typer to call, once it has found the flags valid."""

        @functools.wraps(self._function)
        def run(**given: Any) -> None:
            self._given = given
            if self._config:
                for game in self._config.games:  # A mistake must not wait for its game to appear.
                    self._parse(self._settings(game))
            self._game = self._parse(self._settings(None)).get("game")
            arguments = self.arguments(None)
            try:
                self._function(**arguments)
            except UsageError as error:
                raise self._with_origin(error, arguments) from error

        return run

    def arguments(self, game: str | None) -> Arguments:
        return self.get_game_arguments(self._game or game)

    def get_game_arguments(self, game: str | None) -> Arguments:
        return self._parse(self._settings(game))

    @functools.cached_property
    def _parser(self) -> Any:
        """The command again, but returning its arguments: only Typer knows how to convert them."""
        app = typer.Typer(add_completion=False)
        app.command(cls=Command)(functools.wraps(self._function)(lambda **arguments: arguments))
        return typer.main.get_command(app)

    @functools.cached_property
    def options(self) -> dict[str, Any]:
        flags = ((flag, option) for option in self._parser.params for flag in option.opts)
        return {flag[2:]: option for flag, option in flags if flag.startswith("--")}

    def _is_flag(self, word: str) -> bool:
        """Some flags, such as `--no-key`, start with the negation themselves."""
        return any(word in (*option.opts, *option.secondary_opts) for option in self._parser.params)

    @functools.cached_property
    def _config(self) -> ConfigFile | None:
        if _ALL_SETTINGS in self._dropped or not ConfigFile.path().exists():
            return None
        return ConfigFile(self._name, self.options, self._catalogue, notify)

    def _settings(self, game: str | None) -> dict[str, Setting]:
        settings = self._config.settings(None) if self._config else {}
        if game and self._name in SHARING_COMMANDS:
            with suppress(ProfileError):  # The command itself reports a game that it can't load.
                profile = self._catalogue.get(game)
                game = profile.name
                if profile.language and "language" in self.options:
                    settings["language"] = Setting("language", profile.language, "")
            settings |= self._config.settings(game) if self._config else {}
        return {option: setting for option, setting in settings.items() if option not in self._dropped}

    def _parse(self, settings: dict[str, Setting]) -> Arguments:
        if not settings:
            return self._given
        by_parameter = {self.options[option].name: setting for option, setting in settings.items()}
        defaults = {name: self._default(setting) for name, setting in by_parameter.items()}
        try:
            with self._parser.make_context(
                self._name, [*self.typed], default_map=defaults, obj=self
            ) as context:
                arguments: Arguments = self._parser.invoke(context)
        except typer.BadParameter as error:
            setting = by_parameter[getattr(error.param, "name", None)]
            raise ConfigFile.fault(f"{setting.label} can't be used: {error.message}") from error
        return arguments

    def _default(self, setting: Setting) -> object:
        option, value = self.options[setting.option], setting.value
        if option.is_flag:
            if setting.option == "clear":
                raise ConfigFile.fault(f"{setting.label} would delete on every run. Use the flag instead.")
            if not isinstance(value, bool):
                raise ConfigFile.fault(f"{setting.label} must be true or false, with no quotes. Correct it.")
            return value
        values = value if isinstance(value, list) and option.multiple else [value]
        if any(isinstance(each, bool) or not isinstance(each, str | int | float) for each in values):
            several = ", or a list of them" * option.multiple
            raise ConfigFile.fault(
                f"{setting.label} must be a number or text in quotes{several}. Correct it."
            )
        texts = [_located(str(each)) for each in values]
        return texts if option.multiple else texts[0]

    def _with_origin(self, error: UsageError, arguments: Arguments) -> UsageError:
        """An error about an option that the user didn't type says where it came from."""
        labels = [
            setting.label
            for option, setting in self._settings(self._game).items()
            if arguments[name := self.options[option].name] != self._given[name]
            and (f"--{option}" in str(error) or repr(setting.value) in str(error))
        ]
        if not (labels and self._config):
            return error
        return UsageError(f"{error} {ConfigFile.path()} sets {' and '.join(labels)}.")


def _located(text: str) -> str:
    """No shell expands `~` here. A file beside config.toml may be named from there."""
    if text.startswith(("~/", "~\\")):
        return os.path.expanduser(text)  # noqa: PTH111 (pathlib's raises with no home folder)
    beside = ConfigFile.path().parent / text
    with suppress(OSError):
        return str(beside) if beside.is_file() else text
    return text
