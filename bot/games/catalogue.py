"""Finds and loads profiles: the bundled ones, the user's, and files named on the command line."""

import os
import re
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from bot.board.shape import Shape
from bot.errors import ProfileError, UnknownGameError
from bot.games.profile import Profile
from bot.games.profile_file import extend, format_table, parse_table, read_source, to_profile
from bot.games.toml_text import CONTROL_CHARACTERS, Table
from bot.storage import user_folder, write_atomically
from bot.text import excerpt

FALLBACK_GAME = "boggle"
WHEEL_GAME = "wheel"
MAX_EXTENDS = 20

# Most browsers have a part that ends in "browser". The others are known by how their package begins.
_BROWSER = re.compile(
    r"(.*browser|(google.)?chrom(e|ium)|firefox.*|safari|(microsoft.|ms)edge|brave|opera|vivaldi.*|arc"
    r"|com\.android\.chrome|com\.google\.android\.apps\.chrome|com\.microsoft\.emmx"
    r"|com\.(chrome|opera|duckduckgo|ecosia|UCMobile)|org\.(chromium|mozilla|bromite|cromite)"
    r"|com\.amazon\.cloud9|com\.tencent\.mtt|org\.lineageos\.jelly)([._]|$)"
)


def get_fallback_game(shape: Shape) -> str:
    """Return the game whose rules apply to a board of this `shape` when its own game is unknown."""
    return WHEEL_GAME if shape is Shape.WHEEL else FALLBACK_GAME


def bundled_folder() -> Path:
    """Inside the package once installed; beside it in a checkout."""
    package = Path(__file__).parent.parent
    installed = package / "calibration"
    return installed if installed.is_dir() else package.parent / "calibration"


def user_profiles_folder() -> Path:
    return user_folder() / "profiles"


def name_key(name: str) -> str:
    """`Word Blitz`, `word-blitz` and `wordblitz` are one name."""
    return re.sub(r"[\s_-]", "", CONTROL_CHARACTERS.sub("", name)).casefold()


def is_browser(package: str) -> bool:
    """Whether an app is a web browser, which says nothing of the game that it shows."""
    return bool(_BROWSER.match(package))


def _files_in(folder: Path) -> dict[str, Path]:
    try:
        files = sorted(folder.iterdir())
    except OSError:
        return {}
    return {
        name_key(file.stem): file for file in files if file.suffix.lower() == ".toml" and file.name[0] != "."
    }


class Catalogue:
    """The known games. A profile is named after its file, and parsed when first asked for.

    A user's profile takes the place of a bundled one of the same name, which it may extend.
    `notify` hears of each broken profile that is passed over.
    """

    def __init__(self, notify: Callable[[str], None] = lambda message: None) -> None:
        self._notify = notify
        self._bundled = _files_in(bundled_folder())
        self._users = _files_in(user_profiles_folder())
        self._tables: dict[Path, Table] = {}
        self._loaded: dict[Path, Profile] = {}
        self._broken: set[Path] = set()

    def profiles(self) -> list[Profile]:
        """Every profile that loads: the bundled names first, then the user's own."""
        profiles = []
        for file in self._files().values():
            try:
                profiles.append(self._load(file))
            except ProfileError as error:
                if file not in self._broken:
                    self._broken.add(file)
                    self._notify(CONTROL_CHARACTERS.sub(" ", f"Warning: passing over {file.stem}. {error}"))
        return profiles

    def knows(self, game: str) -> bool:
        """Whether this is the name or an alias of a game."""
        return self._named(game) is not None

    def get(self, game: str) -> Profile:
        """The profile with this name or alias, or in this file."""
        return self._load(self.file_of(game))

    def file_of(self, game: str, folder: Path = Path()) -> Path:
        """The file that `get` reads. A relative path starts from `folder`."""
        if file := self._named(game):
            return file
        file = folder / os.path.expanduser(game)  # noqa: PTH111 (pathlib's raises on an unknown user)
        with suppress(OSError, ValueError):
            if file.exists() and not file.is_dir():
                return file
        names = ", ".join(sorted(file.stem for file in self._files().values()))
        if re.search(r"[./\\]", game):
            raise ProfileError(f"No such file: {excerpt(game, 200)}. Check the path, or choose from {names}.")
        raise UnknownGameError(
            f"No game is called {excerpt(game)}. Choose from {names}, or give a profile file."
        )

    def is_users(self, game: str) -> bool:
        return name_key(game) in self._users

    def for_package(self, package: str) -> Profile | None:
        """The profile for an Android package: the user's first, then one that names it itself."""
        if is_browser(package):
            return None

        def rank(profile: Profile) -> tuple[bool, bool]:
            return self.is_users(profile.name), "packages" in self._own_table(self.file_of(profile.name))

        claiming = [profile for profile in self.profiles() if package in profile.packages]
        return max(claiming, key=rank, default=None)

    def install(self, file: Path) -> tuple[Profile, Path | None]:
        """Copy a valid profile to the user's folder. Also gives the backup of any that it replaced."""
        source = read_source(file)
        if self._base_beside(file):
            source = format_table(self._with_bases_merged(file))
        name = CONTROL_CHARACTERS.sub(" ", file.stem).lstrip(".")
        target = self._users.get(name_key(name), user_profiles_folder() / f"{name}.toml")
        # It is tried where it will lie, since that changes what its `extends` refers to.
        trial = Catalogue()
        trial._users[name_key(target.stem)] = target
        trial._tables[target] = parse_table(source, file)
        try:
            profile = trial._load(target)
        except ProfileError as error:
            raise ProfileError(str(error).replace(str(target), str(file))) from error
        backup = back_up(target) if target.is_file() and read_source(target) != source else None
        write_atomically(target, source.encode())
        self._users, self._tables, self._loaded = trial._users, trial._tables, trial._loaded
        return profile, backup

    def _base_beside(self, file: Path) -> Path | None:
        """The file that a profile extends by a relative path, which would be lost if the profile moved."""
        name = self._own_table(file).get("extends")
        if not isinstance(name, str) or self.knows(name) or Path(name).is_absolute():
            return None
        with suppress(ProfileError):
            base = self.file_of(name, file.parent)
            return None if file.parent.resolve() == user_profiles_folder().resolve() else base
        return None

    def _with_bases_merged(self, file: Path) -> Table:
        """The profile's table and those of the files that it extends, as one that extends only a game."""
        whole = self._full_table(file, ())
        table = self._own_table(file)
        while base := self._base_beside(file):
            inherited = _without(self._own_table(base), "aliases")
            if any(value and inherited.get(key) == {} for key, value in table.items()):
                return _without(whole, "extends", "name")  # One file can't both clear a table and fill it.
            file, table = base, extend(inherited, _without(table, "extends"))
        return table

    def _files(self) -> dict[str, Path]:
        return self._bundled | self._users

    def _named(self, game: str) -> Path | None:
        files, wanted = self._files(), name_key(game)
        if wanted in files:
            return files[wanted]
        for key, file in [*self._users.items(), *self._bundled.items()]:
            with suppress(ProfileError):  # A broken profile must not hide another's alias.
                aliases = self._own_table(file).get("aliases")
                if isinstance(aliases, list) and wanted in (name_key(str(alias)) for alias in aliases):
                    return files[key]
        return None

    def _load(self, file: Path) -> Profile:
        if file not in self._loaded:
            profile = to_profile(self._full_table(file, ()), file)
            if profile.with_printed_values and not self.knows(profile.with_printed_values):
                raise ProfileError(
                    f"The profile {file} is invalid: with_printed_values names "
                    f"{excerpt(profile.with_printed_values)}, which is not a game. Install that one first."
                )
            self._loaded[file] = profile
        return self._loaded[file]

    def _own_table(self, file: Path) -> Table:
        if file not in self._tables:
            self._tables[file] = parse_table(read_source(file), file)
        return self._tables[file]

    def _full_table(self, file: Path, heirs: tuple[Path, ...]) -> Table:
        chain = (*heirs, file)
        if file in heirs or len(heirs) > MAX_EXTENDS:
            raise ProfileError(
                f"The profile {heirs[0]} extends in a circle, or too deeply: "
                f"{' > '.join(link.stem for link in chain)}. Remove one `extends`."
            )
        own = {**self._own_table(file), "name": CONTROL_CHARACTERS.sub(" ", file.stem)}
        if not isinstance(own.get("extends"), str):
            return own
        base_file = self._base_of(file, own["extends"])
        base = self._full_table(base_file, chain)
        to_profile(base, base_file)  # A fault in the base is reported against the base.
        return extend({**base, "aliases": []}, own)

    def _base_of(self, file: Path, name: str) -> Path:
        try:
            base = self.file_of(name, file.parent)
        except ProfileError as error:
            raise ProfileError(f"The profile {file} extends something missing. {error}") from error
        overrides = name_key(base.stem) == name_key(file.stem) and self.knows(name)
        return self._bundled.get(name_key(file.stem), base) if overrides else base


def _without(table: Table, *keys: str) -> Table:
    return {key: value for key, value in table.items() if key not in keys}


def back_up(file: Path) -> Path:
    """Copy a file that is about to be replaced, and give the copy's name."""
    number = 1
    while (backup := file.with_name(f"{file.name}.old-{number}")).exists():
        number += 1
    write_atomically(backup, file.read_bytes())
    return backup
