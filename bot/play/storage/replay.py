"""Re-runs a recording with no phone: reads and solves its boards, replays its events, and compares."""

from collections.abc import Callable, Iterator, Sequence
from itertools import zip_longest
from typing import Any

import msgspec
from msgspec import structs

from bot.board.json_format import board_to_json
from bot.errors import NoBoardError, RecordingError
from bot.games.catalogue import Catalogue
from bot.games.profile import Profile
from bot.games.rules import Rules
from bot.play.driver.planner import Planner
from bot.play.storage.event_replay import replay_event_log
from bot.play.storage.recorder import to_recorded_move
from bot.play.storage.recording import RecordedMove, RecordedRules, Recording
from bot.vision.incremental import IncrementalReader
from bot.vision.reader import Reader
from bot.vision.reading import Reading
from bot.words.trie import WordList
from bot.words.wordlists import load_word_list

# A better grid finder may place a centre a little differently, and still mean the same tile.
_SAME_POINT_PITCHES = 0.2


def record_rules(
    rules: Rules,
    named: Profile | None,
    words: list[str] | None,
    mission: Sequence[str] | None,
) -> RecordedRules:
    """`named` is the profile that the reader was given, if it was not left to recognise the game."""
    catalogue, name = Catalogue(), rules.profile.name
    is_bundled = (
        catalogue.knows(name) and not catalogue.is_users(name) and catalogue.get(name) == rules.profile
    )
    return RecordedRules(
        game=rules.profile.name,
        recognised=named is None,
        language=rules.language,
        min_length=rules.min_length_override,
        adjacency=rules.adjacency_override,
        profile=None if is_bundled else msgspec.to_builtins(rules.profile, str_keys=True),
        words=words,
        mission=None if mission is None else list(mission),
    )


def replay_recording(recording: Recording, notify: Callable[[str], None]) -> list[str]:
    """Return how the readings, plans, commands and verdicts now differ from the recorded ones."""
    recorded = recording.index.rules
    catalogue = Catalogue(notify)
    profile = _profile(recorded, catalogue)
    rules = Rules(profile, recorded.language, recorded.min_length, recorded.adjacency)
    word_list = load_word_list(rules.language) if recorded.words is None else WordList(recorded.words)
    planner = Planner(rules, word_list, recorded.mission)
    reader = IncrementalReader(Reader(catalogue, None if recorded.recognised else profile, None, notify))
    differences = []
    reading: Reading | None = None
    for plan in recording.index.plans:
        pixels = recording.picture(plan)
        try:
            reading = reader.follow(pixels, reading) if reading else reader.read(pixels)
        except NoBoardError as error:
            differences.append(f"{plan.file}: {error}")
            continue
        moves = [
            to_recorded_move(move.word, planner.get_points(move, pixels, reading))
            for move in planner.solve(pixels, reading)[1]
            if not (move.word and move.word.text in recorded.skipped)
        ]
        slack_px = min(reading.layout.pitch) * _SAME_POINT_PITCHES
        if (
            not profile.gravity
        ):  # Play orders these words by what it learns, so their order is no part of the plan.
            plan, moves = structs.replace(plan, moves=_by_word(plan.moves)), _by_word(moves)
        found = list(_board_differences(plan.board, board_to_json(reading.board)))
        differences += [
            f"{plan.file}: {text}" for text in found or _plan_difference(plan.moves, moves, slack_px)
        ]
    return differences + replay_event_log(recording.folder, notify)


def _by_word(moves: list[RecordedMove]) -> list[RecordedMove]:
    return sorted(moves, key=lambda move: (-move.score, move.word or ""))


def _profile(recorded: RecordedRules, catalogue: Catalogue) -> Profile:
    if recorded.profile is not None:
        try:
            return msgspec.convert(recorded.profile, Profile, str_keys=True)
        except msgspec.ValidationError as error:
            raise RecordingError(f"The recording's profile is damaged: {error}.") from error
    if not catalogue.knows(recorded.game):
        raise RecordingError(f"The recording is of an unknown game, {recorded.game!r}. Upgrade wordswipe.")
    return catalogue.get(recorded.game)


def _board_differences(then: dict[str, Any], now: dict[str, Any]) -> Iterator[str]:
    for field, value in then.items():
        if now.get(field) != value:
            yield f"{field} read as {now.get(field)}, but recorded as {value}"


def _plan_difference(then: list[RecordedMove], now: list[RecordedMove], slack_px: float) -> list[str]:
    for number, (old, new) in enumerate(zip_longest(then, now), 1):
        if not (old and new and _is_same_move(old, new, slack_px)):
            return [f"move {number} is planned as {_describe(new)}, but recorded as {_describe(old)}"]
    return []


def _is_same_move(old: RecordedMove, new: RecordedMove, slack_px: float) -> bool:
    if (old.word, old.score, len(old.points)) != (new.word, new.score, len(new.points)):
        return False
    pairs = zip(old.points, new.points, strict=True)
    return all(max(abs(x - new_x), abs(y - new_y)) <= slack_px for (x, y), (new_x, new_y) in pairs)


def _describe(move: RecordedMove | None) -> str:
    if move is None:
        return "nothing"
    what = f"{move.word.upper()} for {move.score}" if move.word else "a tap"
    return f"{what} through {' '.join(f'{x},{y}' for x, y in move.points)}"
