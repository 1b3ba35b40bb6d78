"""The rules in force: a game's profile, a language and the user's overrides."""

from collections.abc import Callable
from dataclasses import dataclass

from msgspec import structs

from bot.board.grid import Adjacency, Board
from bot.board.outlines import ShapeHints
from bot.board.shape import Shape
from bot.games.catalogue import Catalogue, get_fallback_game
from bot.games.profile import Profile
from bot.games.scoring import MAX_WORD_LENGTH, Scorer


@dataclass(frozen=True, slots=True)
class Rules:
    profile: Profile
    language: str = "en"
    min_length_override: int | None = None
    adjacency_override: Adjacency | None = None

    @property
    def adjacency(self) -> Adjacency:
        return self.adjacency_override or self.profile.adjacency

    @property
    def max_length(self) -> int:
        return self.profile.max_length or MAX_WORD_LENGTH

    def min_length(self, board: Board) -> int:
        by_size = self.profile.min_length_by_size.get(f"{board.rows}x{board.cols}")
        return self.min_length_override or by_size or self.profile.min_length

    def scorer(self, board: Board) -> Scorer:
        # Few sources give a language's rarest letters. Their English values are the best guess.
        values = self.profile.values_in("en") | self.profile.values_in(self.language)
        return Scorer(board, self.profile.scoring, values)


@dataclass(frozen=True, slots=True)
class Choices:
    """What the user asked for. None leaves the matter to the board and the game."""

    game: str | None = None
    language: str | None = None
    min_length: int | None = None
    adjacency: Adjacency | None = None

    def get_shape_hints(self, catalogue: Catalogue) -> ShapeHints:
        """Return how to read typed letters. Where any tile may follow any other, they need no rows."""
        profile = catalogue.get(self.game) if self.game else None
        game_adjacency = profile.adjacency if profile else None
        adjacency = self.adjacency or game_adjacency
        return ShapeHints(
            shape=Shape.WHEEL if adjacency is Adjacency.ANY else Shape.SQUARE,
            outlines=profile.outlines if profile else (),
            has_wheel_per_line=game_adjacency is Adjacency.ANY,
            is_word_search=adjacency is Adjacency.STRAIGHT or bool(profile and profile.mission),
        )


def choose_rules(
    catalogue: Catalogue,
    choices: Choices,
    board: Board,
    *,
    game: str | None = None,
    language: str | None = None,
    notify: Callable[[str], None] = lambda message: None,
) -> Rules:
    """The rules for a board. The user's choices win over the `game` and `language` that were recognised."""
    profile = catalogue.get(choices.game) if choices.game else _recognised(catalogue, game, board, notify)
    if profile.with_printed_values and _prints_values(board):
        mode = catalogue.get(profile.with_printed_values)
        profile = structs.replace(profile, title=mode.title, scoring=mode.scoring)
    return Rules(profile, choices.language or language or "en", choices.min_length, choices.adjacency)


def _recognised(
    catalogue: Catalogue, game: str | None, board: Board, notify: Callable[[str], None]
) -> Profile:
    if game and catalogue.knows(game):
        return catalogue.get(game)
    marked = any(tile.bonus or tile.points is not None for tile in board.tiles)
    ignored = ", which ignore bonuses and tile values" if marked else ""
    rules_name = "a letter wheel's" if board.shape is Shape.WHEEL else "Boggle's"
    notify(f"The game is unknown, so {rules_name} rules apply{ignored}. Name another with --game.")
    return catalogue.get(get_fallback_game(board.shape))


def _prints_values(board: Board) -> bool:
    """True of most tiles, so that one speck read as a value does not change the scoring."""
    printed = [tile.points is not None for tile in board.tiles if tile.face]
    return 2 * sum(printed) > len(printed)
