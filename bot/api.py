"""The functions that `bot` exports. Each raises a `WordswipeError` that names the cause and the remedy.

What needs OpenCV or adb is imported where it is used, so that solving typed letters waits for neither.
"""

from collections.abc import Callable, Iterable, Iterator
from numbers import Integral
from typing import TYPE_CHECKING, Any

from bot.answers.solving import (
    answer_puzzle,
    as_word_search,
    listed_words,
    rank_words,
    rules_for,
    select_common_words,
)
from bot.answers.sources import Source
from bot.board.grid import Board
from bot.errors import UsageError
from bot.games.catalogue import Catalogue
from bot.games.installed_lists import installed_list
from bot.games.rules import Choices
from bot.library.arguments import (
    File,
    Length,
    build_argument_error,
    parse_choices,
    parse_duration,
    parse_flag,
    parse_game,
    parse_integer,
    parse_language,
    parse_mission,
    parse_selection_arguments,
)
from bot.library.boards import (
    PICTURE_TYPES,
    WRITTEN_TYPES,
    Picture,
    WrittenBoard,
    is_picture,
    parse_written_boards,
)
from bot.library.solution import Solution, build_solution
from bot.library.words import Words, parse_words
from bot.words.selection import Selection, select_words
from bot.words.wordlists import WordSource, load_word_list_once

if TYPE_CHECKING:
    from bot.device.phone import Phone
    from bot.play.result import RoundResult
    from bot.vision.reading import Reading

_WAIT_S = 300.0


def read_board(picture: Picture, *, game: File | None = None, language: str | None = None) -> Reading:
    """The board in a picture: a path, a file's bytes, an open file, a PIL image or an RGB array.

    The game and language are recognised, unless given. Of several boards, this is the first.
    """
    return next(read_boards(picture, game=game, language=language))


def read_boards(
    picture: Picture, *, game: File | None = None, language: str | None = None
) -> Iterator[Reading]:
    """As `read_board`, for every board in a picture or a PDF. A page is read when its turn comes."""
    from bot.vision.pages import read_pages
    from bot.vision.pictures import pages_from
    from bot.vision.reader import Reader

    if not is_picture(picture):
        raise build_argument_error("read_board", PICTURE_TYPES, picture)
    catalogue, name = Catalogue(), parse_game(game)
    profile = catalogue.get(name) if name else None
    code = parse_language(language) or (profile.language if profile else None)
    return read_pages(pages_from(picture), Reader(catalogue, profile, code))


def solve(
    board: Reading | WrittenBoard | Picture,
    *,
    game: File | None = None,
    language: str | None = None,
    words: Words | File | Iterable[str] | None = None,
    min_length: int | None = None,
    adjacency: str | None = None,
    mission: File | Iterable[str] | None = None,
    common: bool = False,
    pattern: str | None = None,
    length: Length | None = None,
    sort: str | None = None,
) -> Solution:
    """Every word on a board, best first. That may be typed, as "PERS LATG SINE TERS", rows, or a file.

    `words` replaces the bundled list: a file's path, the words themselves, or loaded `Words`.
    Without it, a puzzle gives just the words that it lists. `mission` names the words that are sought,
    and `common` keeps to everyday words. `pattern` and `length` filter the words, and `sort` orders them.
    Of several boards, this solves the first.
    """
    solutions = solve_all(
        board,
        game=game,
        language=language,
        words=words,
        min_length=min_length,
        adjacency=adjacency,
        mission=mission,
        common=common,
        pattern=pattern,
        length=length,
        sort=sort,
    )
    _, solution = next(solutions)
    return solution


def solve_all(
    board: Reading | WrittenBoard | Picture,
    *,
    game: File | None = None,
    language: str | None = None,
    words: Words | File | Iterable[str] | None = None,
    min_length: int | None = None,
    adjacency: str | None = None,
    mission: File | Iterable[str] | None = None,
    common: bool = False,
    pattern: str | None = None,
    length: Length | None = None,
    sort: str | None = None,
) -> Iterator[tuple[Board, Solution]]:
    """As `solve`, for each board in a text, a file or a picture. Yields the board and its words."""
    word_source, language = parse_words(words, language)
    choices = parse_choices(game, language, min_length, adjacency)
    target_words = parse_mission(mission, language)
    is_common = parse_flag("common", common)
    selection = parse_selection_arguments(pattern, length, sort)
    catalogue = Catalogue()
    sources = _open_boards(board, catalogue, choices, has_mission=bool(target_words))
    return (
        (
            source.board,
            _solve_source(source, catalogue, choices, word_source, target_words, is_common, selection),
        )
        for source in sources
    )


def play_round(
    phone: str | Phone | None = None,
    *,
    game: File | None = None,
    language: str | None = None,
    words: Words | File | Iterable[str] | None = None,
    min_length: int | None = None,
    adjacency: str | None = None,
    mission: File | Iterable[str] | None = None,
    common: bool = False,
    max_words: int | None = None,
    target_score: int | str | None = None,
    seconds: float | None = None,
    dwell_ms: float | None = None,
    open_loop: bool = False,
    dry_run: bool = False,
    wait_s: float = _WAIT_S,
    remember: bool = False,
    notify: Callable[[str], None] = lambda message: None,
) -> RoundResult:
    """Wait for a board and play it, as `wordswipe play` does.

    `phone` is a serial, a mock's `phone`, or None for the only one connected. `target_score` is points,
    or a share such as "60%". With `remember`, the pace and refused words are recalled from the user's
    directory and saved there.
    """
    from bot.clock import SystemClock
    from bot.device.phone import Phone, connect
    from bot.play.handicap import parse_handicap
    from bot.play.options import Listener, PlayOptions
    from bot.play.session import Session
    from bot.play.storage.learned_state import LearnedStateStore

    if not isinstance(phone, str | Phone | None):
        raise build_argument_error("play_round", "a serial, a mock's phone or None", phone)
    if not isinstance(target_score, Integral | str | None):
        raise build_argument_error("target_score", 'points, or a share such as "60%"', target_score)
    if not callable(notify):
        raise build_argument_error("notify", "a function", notify)
    word_source, language = parse_words(words, language)
    handicap = parse_handicap(
        max_words=None if max_words is None else parse_integer("max_words", max_words, minimum=1),
        target=None if target_score is None else str(target_score),
        common=parse_flag("common", common),
        target_name="target_score",
    )
    options = PlayOptions(
        choices=parse_choices(game, language, min_length, adjacency),
        words=word_source,
        mission=parse_mission(mission, language),
        handicap=handicap,
        seconds=None if seconds is None else parse_duration("seconds", seconds),
        dwell_ms=None if dwell_ms is None else parse_duration("dwell_ms", dwell_ms),
        open_loop=parse_flag("open_loop", open_loop),
        dry_run=parse_flag("dry_run", dry_run),
        wait_s=parse_duration("wait_s", wait_s),
    )
    results: list[RoundResult] = []

    class Keeper(Listener):
        def notify(self, message: str) -> None:
            notify(message)

        def round_ended(self, result: RoundResult) -> None:
            results.append(result)

    session = Session(
        options, Keeper(), LearnedStateStore(notify) if parse_flag("remember", remember) else None
    )
    session.play(phone if isinstance(phone, Phone) else connect(phone, SystemClock(), notify))
    return results[0]


def _quiet(message: str) -> None:
    """The library prints nothing."""


def _open_boards(value: Any, catalogue: Catalogue, choices: Choices, has_mission: bool) -> Iterator[Source]:
    if sources := parse_written_boards(value, catalogue, choices, has_mission):
        return sources
    from bot.vision.reading import Reading

    if isinstance(value, Reading):
        return iter([Source.of(value)])
    if not is_picture(value):
        raise build_argument_error("solve", f"{WRITTEN_TYPES}, a Reading, {PICTURE_TYPES}", value)
    return map(Source.of, read_boards(value, game=choices.game, language=choices.language))


def _solve_source(
    source: Source,
    catalogue: Catalogue,
    choices: Choices,
    word_source: WordSource | None,
    mission: tuple[str, ...] | None,
    is_common: bool,
    selection: Selection,
) -> Solution:
    """Where tiles fall, the command lists moves. With no `mission`, this still gives every word."""
    has_own_words = word_source is not None
    source = as_word_search(source, catalogue, choices, mission or (() if has_own_words else None), _quiet)
    rules = rules_for(source, catalogue, choices, has_own_words, _quiet)
    uses_own_list = not (has_own_words or rules.profile.gravity)
    target_words = mission or (listed_words(source, rules, _quiet) if uses_own_list else ())
    if target_words and rules.profile.gravity and any(selection):
        raise UsageError("pattern, length and sort cannot apply to a mission where tiles fall. Omit them.")
    if target_words:
        answer = answer_puzzle(source, rules, target_words, None, _quiet)
    else:
        if word_source is None:
            word_source = installed_list(rules.language, rules.profile.name)
        word_list = load_word_list_once(rules.language, word_source, join_phrases=bool(rules.profile.mission))
        answer = rank_words(source, rules, word_list)
    words = select_common_words(answer, _quiet) if is_common and not target_words else answer.words
    words = select_words(words, selection, rules.language)
    return build_solution(words, answer)
