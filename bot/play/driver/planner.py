"""Solves a board as the screen shows it, with its walls and any list of words to find."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from msgspec import structs

from bot.board.grid import Board
from bot.board.slot import Slot
from bot.board.tile import HOLE
from bot.board.word import Word
from bot.games.rules import Rules
from bot.pixels import Pixels, Point
from bot.planning.coaching import everyday
from bot.planning.falling import FallingTiles
from bot.planning.planner import by_points_per_touch, plan_words
from bot.planning.slot_answers import Role, list_needed_texts, solve_slots
from bot.planning.steps import Move
from bot.play.events import Plan, ToolTap
from bot.play.inference.acceptance_model import SHORTEST_EVER
from bot.vision.reading import Reading
from bot.vision.slots.reader import add_slots
from bot.vision.walls import find_walls
from bot.vision.word_list import read_listed_words
from bot.words.languages import fold
from bot.words.solver import words_first
from bot.words.trie import WordList
from bot.words.wordlists import frequency_ranks

_NO_LIST_NOTICE = "No list of words was found on the screen, so any word is played. Name them with --mission."


class Planner:
    """`mission` has the words to find, if the user named them. `common_only` excludes rare words."""

    def __init__(
        self,
        rules: Rules,
        word_list: WordList,
        mission: Sequence[str] | None = None,
        common_only: bool = False,
        notify: Callable[[str], None] = lambda _: None,
    ) -> None:
        self._rules, self.word_list, self._mission = rules, word_list, mission
        self._common_only, self._notify = common_only, notify
        self._falling = FallingTiles(rules, word_list) if rules.profile.gravity else None

    @property
    def language(self) -> str:
        return self._rules.language

    def solve(self, image: Pixels, reading: Reading) -> tuple[Plan, list[Move]]:
        """Return the plan, and its moves before any handicap. Where tiles fall, they end at the next fall."""
        if self._falling:
            return self._solve_falling_board(self._falling, image, reading)
        rules = self._rules
        if listed := self._get_listed_words(image, reading):
            words = self._find_listed_words(reading, listed)
            plan = Plan(words=tuple(words), is_listed=True, target_texts=tuple(listed))
        elif slots := add_slots(reading, image).slots:
            plan = self._solve_wheel(reading, slots)
            words = list(plan.words)
        else:
            certain_board = reading.board.with_tiles(dict.fromkeys(reading.unsure_letters, HOLE))
            words = by_points_per_touch(plan_words(certain_board, rules, self.word_list))
            plan = Plan(
                words=self._filter_common(words),
                short_words=self._filter_common(self._find_short_words(certain_board)),
                uncertain_words=self._filter_common(self._find_uncertain_words(reading, words)),
            )
        return self._add_frequencies(plan), [Move(word.path, word) for word in words]

    def get_points(self, move: Move, image: Pixels, reading: Reading) -> tuple[Point, ...]:
        if move.tool:
            return (self._rules.profile.tools[move.tool].point(image.shape[1], image.shape[0]),)
        return tuple(reading.layout.centres[cell] for cell in move.cells)

    def _solve_wheel(self, reading: Reading, slots: Sequence[Slot]) -> Plan:
        """Omit the words that are in their slots already. Those shorter than any slot may be bonus words."""
        board, rules = reading.board.with_tiles(dict.fromkeys(reading.unsure_letters, HOLE)), self._rules
        solution = solve_slots(board, slots, self.word_list, rules)
        slot_lengths = (slot.length for slot in slots if slot.is_confident)
        min_length = rules.min_length_override or min([rules.min_length(board), *slot_lengths])
        all_words = plan_words(board, replace(rules, min_length_override=min_length), self.word_list)
        words = by_points_per_touch(
            word for word in all_words if solution.roles.get(word.text) is not Role.PLACED
        )
        kept_texts = list_needed_texts(solution).union(word.text for word in self._filter_common(words))
        return Plan(
            words=tuple(word for word in words if word.text in kept_texts),
            uncertain_words=self._filter_common(self._find_uncertain_words(reading, all_words)),
            open_slots=tuple(slot for slot in slots if slot.is_confident and not slot.is_filled),
            has_uncertain_slots=not all(slot.is_confident for slot in slots),
        )

    def _solve_falling_board(
        self, falling: FallingTiles, image: Pixels, reading: Reading
    ) -> tuple[Plan, list[Move]]:
        walls = find_walls(image, reading)
        moves = falling.plan(
            replace(reading.board, walls=walls), lambda: self._get_listed_words(image, reading)
        )
        plan = Plan(
            words=self._filter_common([move.word for move in moves if move.word]),
            is_ordered=True,
            target_texts=falling.target_texts,
            ends_level=any(move.ends_level for move in moves),
            tool_taps=tuple(
                ToolTap(self.get_points(move, image, reading)[0], is_on_board=not move.tool)
                for move in moves
                if not move.word
            ),
            walls=walls,
        )
        return self._add_frequencies(plan), moves

    def _get_listed_words(self, image: Pixels, reading: Reading) -> list[str]:
        if self._mission or not self._rules.profile.mission:
            return [fold(word, self._rules.language) for word in self._mission or ()]
        listed = read_listed_words(image, reading, self._rules, self._notify)
        self._notify(f"The screen lists: {', '.join(listed)}." if listed else _NO_LIST_NOTICE)
        return listed

    def _find_listed_words(self, reading: Reading, listed: list[str]) -> list[Word]:
        """A listed word confirms its tiles, so it may cross an uncertain one under any likely face."""
        words = plan_words(_build_alternatives_board(reading), self._rules, listed)
        words.sort(key=lambda word: listed.index(word.text))
        if missing := [text for text in listed if all(word.text != text for word in words)]:
            self._notify(f"Not on the board as read: {', '.join(missing)}.")
        return by_points_per_touch(words)

    def _find_short_words(self, board: Board) -> list[Word]:
        """Return the words below the profile's minimum length, unless the user has set that."""
        rules = self._rules
        min_length = rules.min_length(board)
        if min_length <= SHORTEST_EVER or rules.min_length_override:
            return []
        profile = structs.replace(rules.profile, min_length=SHORTEST_EVER, max_length=min_length - 1)
        words = plan_words(
            board, replace(rules, profile=profile, min_length_override=SHORTEST_EVER), self.word_list
        )
        return [word._replace(score=max(word.score, 1)) for word in words]

    def _find_uncertain_words(self, reading: Reading, certain_words: Sequence[Word]) -> list[Word]:
        if not any(reading.likely_faces.values()):
            return []
        certain_texts = {word.text for word in certain_words}
        words = plan_words(_build_alternatives_board(reading), self._rules, self.word_list)
        return by_points_per_touch(word for word in words if word.text not in certain_texts)

    def _filter_common(self, words: list[Word]) -> tuple[Word, ...]:
        return tuple(
            everyday(words, self._rules.language, self._notify) if self._common_only and words else words
        )

    def _add_frequencies(self, plan: Plan) -> Plan:
        ranks, priority_texts = frequency_ranks(self._rules.language), words_first(self._rules)
        texts = [word.text for word in (*plan.words, *plan.short_words, *plan.uncertain_words)]
        return structs.replace(
            plan,
            frequency_ranks={text: ranks[text] for text in texts if text in ranks},
            priority_texts=frozenset(text for text in texts if text in priority_texts),
        )


def _build_alternatives_board(reading: Reading) -> Board:
    """Return the board with each uncertain tile offering all of its likely faces."""
    tiles = reading.board.tiles
    return reading.board.with_tiles(
        {
            cell: replace(tiles[cell], face="/".join(faces))
            for cell, faces in reading.likely_faces.items()
            if len(faces) > 1 and all(face.isalpha() for face in faces)
        }
    )
