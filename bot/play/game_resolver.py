"""Decides which game a board belongs to, and with that its options, rules and word list."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from bot.board.grid import Adjacency
from bot.games.catalogue import Catalogue, get_fallback_game
from bot.games.installed_lists import installed_list
from bot.games.profile import Profile
from bot.games.rules import Rules
from bot.pixels import Pixels
from bot.planning.word_search import WORD_SEARCH, recognise_word_search
from bot.play.inference.learned_parameters import Priors
from bot.play.options import PlayOptions
from bot.play.storage.game_memory import GameIdentity, GameMemory, identify_game
from bot.vision.incremental import IncrementalReader
from bot.vision.reader import Reader
from bot.vision.reading import Reading
from bot.vision.word_list import page_of
from bot.words.bundled import bundled_languages
from bot.words.guessing import rules_with_language
from bot.words.languages import language_code
from bot.words.trie import WordList
from bot.words.wordlists import WordSource, load_word_list


class ResolvedGame(NamedTuple):
    """The game `is_unknown` if no profile describes it."""

    identity: GameIdentity
    options: PlayOptions
    rules: Rules
    priors: Priors
    word_list: WordList
    is_unknown: bool


class GameResolver:
    """`profile` is that of `--game`, or else of the app in front. `get_game_options` takes a game's name."""

    def __init__(
        self,
        options: PlayOptions,
        get_game_options: Callable[[str], PlayOptions] | None,
        memory: GameMemory,
        notify: Callable[[str], None],
    ) -> None:
        self._options, self._get_game_options = options, get_game_options
        self._memory, self._notify = memory, notify
        self._catalogue = Catalogue(notify)
        self._word_lists: dict[tuple[str, WordSource | None], WordList] = {}
        self.profile = self._catalogue.get(options.choices.game) if options.choices.game else None
        # Loading the likeliest list now keeps its time, and any error in it, out of the round.
        likely_options = self.get_options(self.profile)
        len(self._load_word_list(likely_options, likely_options.choices.language or "en", self.profile))

    def get_options(self, profile: Profile | None) -> PlayOptions:
        options = (
            self._get_game_options(profile.name) if profile and self._get_game_options else self._options
        )
        language = options.choices.language or (profile.language if profile else None)
        return replace(
            options, choices=replace(options.choices, language=language and language_code(language))
        )

    def create_reader(self) -> IncrementalReader:
        language = self.get_options(self.profile).choices.language
        return IncrementalReader(Reader(self._catalogue, self.profile, language, self._notify))

    def select_profile(self, package: str | None) -> bool:
        """Use the profile of `package`, unless the user named a game. Return whether the profile changed."""
        profile = self._catalogue.for_package(package) if package else None
        if self._options.choices.game or profile is self.profile:
            return False
        self.profile = profile
        return True

    def is_other_known_game(self, package: str) -> bool:
        """Return whether the user may switch to the app `package` between rounds."""
        is_game_fixed = self._options.choices.game or self._options.launch
        return not is_game_fixed and self._catalogue.for_package(package) is not None

    def resolve(self, serial: str, package: str | None, image: Pixels, reading: Reading) -> ResolvedGame:
        game = self.profile.name if self.profile else reading.game
        adjacency = None if game else self._detect_word_search(image, reading)
        if adjacency:
            game = WORD_SEARCH
        options = self.get_options(self.profile or (self._catalogue.get(game) if game else None))
        identity = identify_game(serial, game, package, image, reading)
        rules = rules_with_language(
            self._catalogue,
            replace(options.choices, adjacency=options.choices.adjacency or adjacency),
            reading.board,
            # Naming the fallback suppresses the notice of an unknown game, for one that has been learned.
            game=game
            or (get_fallback_game(reading.board.shape) if self._memory.has_profile(identity) else None),
            language=reading.language,
            own_words=options.words is not None,
            notify=self._notify,
        )
        priors = self._memory.load_priors(identity, rules.language)
        word_list = self._load_word_list(options, rules.language, rules.profile if game else None)
        return ResolvedGame(
            identity, options, priors.apply_scoring(rules), priors, word_list, is_unknown=not game
        )

    def release_memory(self) -> None:
        for word_list in self._word_lists.values():
            word_list.shrink()

    def _load_word_list(self, options: PlayOptions, language: str, profile: Profile | None) -> WordList:
        source = options.words
        if source is None:
            source = installed_list(language, profile.name if profile else None)
        if options.mission and source is None and language not in bundled_languages():
            return WordList()
        if (language, source) not in self._word_lists:
            self._word_lists[language, source] = load_word_list(language, source, self._notify)
        return self._word_lists[language, source]

    def _detect_word_search(self, image: Pixels, reading: Reading) -> Adjacency | None:
        """Return how the words run, if the mission or a list on the screen makes the board a word search."""
        options = self.get_options(None)
        rules = rules_with_language(
            self._catalogue, options.choices, reading.board, game=WORD_SEARCH, language=reading.language
        )
        page = page_of(replace(reading, picture=image), self._notify)
        screen_text = page and page._replace(is_printed=False)
        found = recognise_word_search(reading.board, reading.unsure, rules, options.mission, screen_text)
        return found[0] if found else None
