"""Answers one board: all its words, those that a puzzle lists, or an order of moves through a fall.

What only pictures or falling tiles need is imported where it is used, so that a typed board is quick.
"""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from bot.answers.sources import Source
from bot.board.grid import Adjacency
from bot.board.word import Word
from bot.errors import UsageError
from bot.games.catalogue import FALLBACK_GAME, Catalogue
from bot.games.installed_lists import installed_list
from bot.games.levels.gravity import with_rocks
from bot.games.rules import Choices, Rules
from bot.planning.coaching import Review, everyday, review_words
from bot.planning.slot_answers import list_hint_words, list_needed_texts, solve_slots
from bot.planning.word_search import (
    WORD_SEARCH,
    PictureText,
    is_word_search,
    recognise_word_search,
    settle_doubts,
)
from bot.report.moves import Answer
from bot.text import Notify
from bot.words import solver
from bot.words.guessing import rules_with_language
from bot.words.languages import fold
from bot.words.selection import Selection, select_words
from bot.words.trie import WordList
from bot.words.wordlists import load_word_list_once


class Request(NamedTuple):
    """What is asked about a board. `step` is None unless a hint is, and `found` unless words were given."""

    choices: Choices
    words: Path | None = None
    mission: tuple[str, ...] | None = None
    common: bool = False
    found: list[str] | None = None
    step: int | None = None
    top: int | None = None
    html: Path | None = None
    as_json: bool = False
    selection: Selection = Selection()

    @property
    def given(self) -> Sequence[str] | None:
        """The words sought, if the picture's own list is not to be read."""
        return self.mission or (() if self.words else None)


class Solved(NamedTuple):
    """`whole` has every word of the board. `remaining` omits those that `--found` or `--common` exclude.

    `shown` is `remaining` after the request's `selection`.
    """

    source: Source
    request: Request
    whole: Answer
    remaining: Answer
    shown: Answer
    review: Review | None

    @property
    def is_ranking(self) -> bool:
        return not (self.whole.mission or self.whole.falls)

    def words_to_hint_at(self) -> Sequence[Word]:
        """Everyday words come first. Once tiles have fallen, a later move's path means nothing here."""
        words = self.shown.words
        if self.whole.slots:
            return list_hint_words(words, self.whole.slots)
        if not self.is_ranking:
            return words[:1] if self.whole.falls else words
        return list(dict.fromkeys([*everyday(words, self.whole.rules.language), *words]))


def solve_board(source: Source, request: Request, catalogue: Catalogue, notify: Notify) -> Solved:
    whole = _answer(source, request, catalogue, notify)
    words, review = whole.words, None
    if whole.falls and request.found is not None:
        raise UsageError(
            "--found can't score words where tiles fall, as each changes the board. Leave it out."
        )
    if request.found is not None:
        review = review_words(request.found, words, whole.board, whole.rules)
        found = set(review.found)
        words = [word for word in words if word not in found]
    if request.common and not whole.mission:
        if whole.falls:
            notify("--common doesn't apply where tiles fall, so any word counts.")
        else:
            words = select_common_words(whole._replace(words=words), notify)
    remaining = whole._replace(words=words)
    if not whole.falls:
        words = select_words(words, request.selection, whole.rules.language)
    elif any(request.selection):
        notify("--pattern, --length and --sort don't apply where tiles fall: the moves are in playing order.")
    return Solved(source, request, whole, remaining, whole._replace(words=words), review)


def rank_words(source: Source, rules: Rules, word_list: WordList) -> Answer:
    """Return every word on the board, best first. A wheel's answer slots decide which are best."""
    if source.reading and source.reading.slots:
        solution = solve_slots(source.board, source.reading.slots, word_list, rules)
        return Answer(source.board, solution.rules, solution.words, slots=solution)
    return Answer(source.board, rules, solver.solve(source.board, word_list, rules))


def select_common_words(answer: Answer, notify: Notify) -> list[Word]:
    """Return the everyday words of `answer`, and any others that its open slots may need."""
    kept_texts = {word.text for word in everyday(answer.words, answer.rules.language, notify)}
    if answer.slots:
        kept_texts |= list_needed_texts(answer.slots)
    return [word for word in answer.words if word.text in kept_texts]


def list_for(rules: Rules, words: Path | None, notify: Notify) -> Path | None:
    """The user's word list: the one given, else one installed for the game or the language."""
    if words is None and (words := installed_list(rules.language, rules.profile.name)):
        notify(f"Using the installed word list, {words}.")
    return words


def rules_for(
    source: Source, catalogue: Catalogue, choices: Choices, own_words: bool, notify: Notify
) -> Rules:
    rules = rules_with_language(
        catalogue,
        replace(choices, adjacency=choices.adjacency or source.adjacency),
        source.board,
        game=source.game,
        language=source.language,
        own_words=own_words,
        notify=notify,
    )
    faces = {tile.face for tile in source.board.tiles}
    if not source.reading and rules.profile.name == FALLBACK_GAME and faces & {"Q", "U"} == {"Q"}:
        notify("Q is taken as a plain Q. If the tile shows Qu, type Qu.")
    return rules


def as_word_search(
    source: Source, catalogue: Catalogue, choices: Choices, given: Sequence[str] | None, notify: Notify
) -> Source:
    """The source, named a word search if its game is unknown and it is one. The words may be `given`."""
    if choices.game or source.game or not (given or source.reading):
        return source
    rules = rules_with_language(catalogue, choices, source.board, game=WORD_SEARCH, language=source.language)
    found = recognise_word_search(source.board, source.unsure, rules, given, _page(source, notify))
    if not found:
        return source
    adjacency, listed = found
    if adjacency is Adjacency.STRAIGHT and not is_word_search(source.board, listed, rules.language):
        notify("A printed grid this large is taken for a word search. Name another game with --game.")
    return replace(source, game=WORD_SEARCH, listed=listed, adjacency=adjacency)


def listed_words(source: Source, rules: Rules, notify: Notify) -> Sequence[str]:
    """The words that stand beside the board, in its text or, if the game lists any, in its picture."""
    if not (rules.profile.mission and source.reading):
        return source.listed or ()
    page = _page(source, notify) if source.listed is None else None
    if not (listed := page.read_list(rules) if page else source.listed):
        notify("The picture shows no list of words, so any word counts. Name some with --mission.")
    return listed or ()


def answer_puzzle(
    source: Source, rules: Rules, sought: Sequence[str], words: Path | None, notify: Notify
) -> Answer:
    """Paths for the words `sought`. With none, an order of moves through the fall, from `words`."""
    from bot.planning.planner import plan_words

    board, sought = source.board, [fold(word, rules.language) for word in sought]
    if rules.profile.gravity and (picture := source.picture()):
        from bot.vision.walls import find_walls

        board = replace(board, walls=find_walls(*picture))
    board, sought = (
        (with_rocks(board), sought) if rules.profile.gravity else (board, list(dict.fromkeys(sought)))
    )
    if not sought:
        return Answer(
            board, rules, plan_words(board, rules, load_word_list_once(rules.language, words, notify))
        )
    sought = sought if rules.profile.gravity else list(dict.fromkeys(sought))
    if settled := settle_doubts(board, source.unsure, sought, rules):
        tiles = " ".join(
            "{},{}={}".format(*board.position(cell), tile.face) for cell, tile in settled.items()
        )
        notify(f"The listed words settle what was in doubt: {tiles}.")
        board = board.with_tiles(settled)
    return Answer(board, rules, plan_words(board, rules, sought), sought)


def _answer(source: Source, request: Request, catalogue: Catalogue, notify: Notify) -> Answer:
    """To a game that lists its words, the user's `words` are those sought. An installed list's aren't."""
    rules = rules_for(source, catalogue, request.choices, request.words is not None, notify)
    sought = request.mission or (() if request.words else listed_words(source, rules, notify))
    is_listing = sought or (rules.profile.mission and rules.profile.gravity)
    words = request.words if is_listing else list_for(rules, request.words, notify)
    if sought or rules.profile.gravity:
        return answer_puzzle(source, rules, sought, words, notify)
    dictionary = load_word_list_once(rules.language, words, notify, join_phrases=bool(rules.profile.mission))
    return rank_words(source, rules, dictionary)


def _page(source: Source, notify: Notify) -> PictureText | None:
    if not source.reading:
        return None
    from bot.vision.word_list import page_of

    return page_of(source.reading, notify)
