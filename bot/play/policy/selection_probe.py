"""Selects tiles slowly, and observes what the game shows: highlighted tiles, or an echo of their letters."""

from collections.abc import Sequence
from math import ceil

from bot.board.grid import Cell, Path
from bot.board.word import Word
from bot.play.commands import ReadText
from bot.play.events import TextObserved
from bot.play.input_modes import Stroke, build_selection_strokes
from bot.play.policy.context import RoundContext
from bot.play.policy.primitives import request_reply, wait_until
from bot.play.policy.word_entry import perform_strokes
from bot.play.runner import Policy
from bot.words.languages import fold

PROBE_DWELL_MS = 68.0
"""One frame at 15 fps."""

_RENDER_LATENCY_S = 0.1  # From a touch until the screen shows it.
_FRAME_TIMEOUT_S = 5.0


def get_probe_dwell_ms(context: RoundContext) -> float:
    return context.config.dwell_ms or PROBE_DWELL_MS


def select_slowly(
    context: RoundContext, path: Path, is_swiped: bool, word: Word | None = None
) -> Policy[bool]:
    """Select `path`, and return whether that was completed. A swipe is held until a frame can show it."""
    state, dwell_ms = context.state, get_probe_dwell_ms(context)
    strokes = build_selection_strokes(is_swiped, state.tracking.get_points(path, is_swiped))
    if is_swiped:
        hold_count = ceil(_get_hold_s(context) / state.get_event_duration_s(dwell_ms))
        points = strokes[0].points
        strokes = [Stroke(points + points[-1:] * (hold_count - 1))]
    return (yield from perform_strokes(context, strokes, dwell_ms, word))


def wait_for_selection_frame(context: RoundContext, is_swiped: bool) -> Policy[None]:
    """Wait for a frame that shows the whole of the selection that `select_slowly` has just made."""
    state = context.state
    selected_s = state.lifted_s - _get_hold_s(context) if is_swiped else state.lifted_s
    yield from wait_for_frame(context, selected_s + _RENDER_LATENCY_S)


def select_and_observe(context: RoundContext, path: Path) -> Policy[None]:
    """Select `path` in the detected input mode, and wait for a frame that shows it."""
    yield from select_slowly(context, path, context.input_mode.is_swiped)
    yield from wait_for_selection_frame(context, context.input_mode.is_swiped)


def wait_for_frame(context: RoundContext, captured_after_s: float) -> Policy[None]:
    """Wait for a frame captured after `captured_after_s`, or until the board is lost."""
    state, tracking = context.state, context.state.tracking

    def has_arrived() -> bool:
        return tracking.last_seen.captured_s >= captured_after_s or not tracking.is_present

    yield from wait_until(state, has_arrived, captured_after_s + _FRAME_TIMEOUT_S)


def is_selected(path: Path, highlighted: frozenset[Cell]) -> bool:
    """The last tile is ignored: a pointer may hover over it, and a second tap may deselect it alone."""
    return highlighted.issuperset(path[:-1])


def read_new_texts(context: RoundContext) -> Policy[list[str]]:
    """Return the letters of each line on the screen that the reference frame does not have."""
    current = yield from request_reply(ReadText(), TextObserved)
    reference = yield from request_reply(ReadText(in_reference_frame=True), TextObserved)
    texts = _normalize_lines(context, current)
    for text in _normalize_lines(context, reference):
        if text in texts:
            texts.remove(text)
    return texts


def spell_path(context: RoundContext, path: Sequence[Cell]) -> str:
    tiles = context.state.tracking.snapshot.board.tiles
    return fold("".join(tiles[cell].face for cell in path), context.config.rules.language)


def list_non_word_pairs(context: RoundContext) -> list[Path]:
    """Return paths of two certain, unhighlighted tiles that spell no word. Rightward ones come first."""
    tracking, plan = context.state.tracking, context.estimator.plan
    board, centres = tracking.snapshot.board, tracking.snapshot.layout.centres
    word_paths = {word.path for word in (*plan.words, *plan.short_words) if len(word.path) == 2}
    word_texts = {spell_path(context, path) for path in word_paths}
    excluded_cells = tracking.snapshot.uncertain_faces.keys()
    pairs = [
        (first, second)
        for first, neighbours in enumerate(board.neighbours(context.config.rules.adjacency))
        for second in neighbours
        if excluded_cells.isdisjoint((first, second))
        and spell_path(context, (first, second)) not in word_texts
    ]

    def get_sort_key(pair: Path) -> tuple[bool, bool, int]:
        (first_x, first_y), (second_x, second_y) = centres[pair[0]], centres[pair[1]]
        return not tracking.highlighted.isdisjoint(pair), second_x <= first_x, abs(second_y - first_y)

    return sorted(pairs, key=get_sort_key)


def _get_hold_s(context: RoundContext) -> float:
    return context.state.capture.interval_s + 1.5 * _RENDER_LATENCY_S


def _normalize_lines(context: RoundContext, observed: TextObserved) -> list[str]:
    language = context.config.rules.language
    return [fold("".join(filter(str.isalpha, line.text)), language) for line in observed.lines]
