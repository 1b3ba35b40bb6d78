"""Reads and solves boards with the command's options and the page's overrides. Nothing here is async."""

import secrets
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from math import dist
from typing import Any, NamedTuple

import numpy as np

from bot.answers.pictures import make_reader
from bot.answers.solving import Request, Solved, as_word_search, listed_words, rules_for, solve_board
from bot.answers.sources import Source, game_of, parse_text_sources
from bot.board.grid import Adjacency
from bot.board.shape import Shape
from bot.errors import UsageError
from bot.games.catalogue import Catalogue
from bot.pixels import Pixels
from bot.report.page_content import encode_image
from bot.report.path_sheet import render_path_sheet
from bot.text import Notify, excerpt
from bot.vision.pages import read_pages
from bot.vision.pictures import load_picture
from bot.vision.reading import Reading
from bot.vision.walls import find_walls
from bot.words.selection import Selection

_SAMPLE_BOARD = "PERS/LATG/SINE/TERS"

type RequestBuilder = Callable[[str | None, str | None], Request]
"""Returns the command's options and settings, for the game chosen on the page or else the recognised one."""


class Overrides(NamedTuple):
    """What is chosen on the page. It wins over the command's options."""

    game: str | None = None
    language: str | None = None


class PreparedBoard(NamedTuple):
    """A board with everything that solving it needs from its picture, whose pixels it does not keep.

    `image` is from `encode_image`, with an `image_id`. A typed board has none.
    """

    source: Source
    notices: Sequence[str] = ()
    image: Mapping[str, Any] | None = None


class BoardSolver:
    def __init__(self, build_request: RequestBuilder) -> None:
        self.catalogue = Catalogue()
        self._build_request = build_request

    def preload_models(self) -> None:
        """Load the networks and the default word list, so that the first picture need not wait for them."""
        (board,) = self.parse_boards(_SAMPLE_BOARD, Overrides())
        solved = self.solve(board.source, Overrides(), Selection(), lambda _: None)
        sheet = render_path_sheet(solved.shown._replace(words=solved.shown.words[:1]), notes=())
        self.read_boards(load_picture(sheet), Overrides(), lambda _: None)

    def parse_overrides(self, game: str | None, language: str | None) -> Overrides:
        if game and not self.catalogue.knows(game):  # It could otherwise name a file.
            raise UsageError(f"No game is called {excerpt(game)}.")
        return Overrides(self.catalogue.get(game).name if game else None, language or None)

    def build_request(self, overrides: Overrides, source: Source | None = None) -> Request:
        """With a `source`, the settings of its game apply."""
        request = self._build_request(overrides.game, game_of(source, self.catalogue) if source else None)
        language = overrides.language or request.choices.language
        return request._replace(choices=replace(request.choices, language=language))

    def parse_boards(self, text: str, overrides: Overrides) -> list[PreparedBoard]:
        notices: list[str] = []
        choices = self.build_request(overrides).choices
        sources = parse_text_sources(text, self.catalogue, choices, notices.append)
        return [PreparedBoard(source, notices) for source in sources]

    def read_boards(self, pixels: Pixels, overrides: Overrides, notify: Notify) -> list[Reading]:
        """Return the boards in one page, without their pixels, or raise `NoBoardError`."""
        choices = self.build_request(overrides).choices
        reader = make_reader(self.catalogue, choices.game, choices.language, notify)
        return [replace(reading, picture=None) for reading in read_pages([pixels], reader)]

    def reread_board(self, pixels: Pixels, reading: Reading, overrides: Overrides, notify: Notify) -> Reading:
        """Return the board at the position of `reading`, as read with another game's colours or alphabet."""
        centre = np.mean(reading.layout.centres, axis=0)
        readings = self.read_boards(pixels, overrides, notify)
        nearest = min(readings, key=lambda other: dist(np.mean(other.layout.centres, axis=0), centre))
        return replace(nearest, game=nearest.game or reading.game)  # On a phone, the app names the game.

    def prepare_board(
        self, pixels: Pixels, reading: Reading, overrides: Overrides, reader_notices: Sequence[str]
    ) -> PreparedBoard:
        """Read the word list and the walls, if the game has any, so that a correction needs no pixels."""
        notices = list(reader_notices)
        request = self.build_request(overrides)
        upright_pixels, upright_reading = reading.upright(pixels)
        source = Source.of(replace(reading, picture=pixels))
        source = as_word_search(source, self.catalogue, request.choices, request.given, notices.append)
        request = self.build_request(overrides, source)
        rules = rules_for(source, self.catalogue, request.choices, bool(request.words), lambda _: None)
        if not request.words:
            source = replace(source, listed=listed_words(source, rules, notices.append))
        if rules.profile.gravity:
            walls = find_walls(upright_pixels, upright_reading)
            source = replace(source, board=replace(source.board, walls=walls))
        image = encode_image(upright_pixels, upright_reading.layout) | {"image_id": secrets.token_hex(8)}
        return PreparedBoard(replace(source, reading=replace(upright_reading, picture=None)), notices, image)

    def solve(self, source: Source, overrides: Overrides, selection: Selection, notify: Notify) -> Solved:
        request = self.build_request(overrides, source)._replace(selection=selection)
        return solve_board(source, request, self.catalogue, notify)

    def looks_like_other_game(self, source: Source, game: str) -> bool:
        """Return whether `source` is recognised as a game other than `game`, or has a shape that it lacks."""
        if source.game and not self.build_request(Overrides()).choices.game:
            return source.game != game
        has_wheels = self.catalogue.get(game).adjacency is Adjacency.ANY
        return has_wheels != (source.board.shape is Shape.WHEEL)
