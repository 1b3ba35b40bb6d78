"""Chooses the words that reveal most while it is unknown whether words score."""

from collections.abc import Sequence

from bot.board.word import Word
from bot.pixels import Point
from bot.play.policy.context import RoundContext
from bot.play.policy.scheduling import Rank, ScheduledWord
from bot.play.policy.word_probe import ProbeResult

_PREFERRED_LENGTHS = (4, 4, 5)  # Most games accept four letters, and some large boards require five.
# Penalties, on the scale of a word's probability of acceptance.
_LENGTH_PENALTY = 0.01
_SCROLL_PENALTY = 0.02
_UNOBSERVABLE_TILE_PENALTY = 0.05
_RETRY_PENALTY = 1.0


def build_probe_rank(context: RoundContext, is_swiped: bool, earlier: Sequence[ProbeResult] = ()) -> Rank:
    """Prefer a word that is likely to be accepted, scrolls no page, and whose tiles can be seen to react."""
    tracking = context.state.tracking
    layout = tracking.snapshot.layout
    length = _PREFERRED_LENGTHS[len(context.attempts) % len(_PREFERRED_LENGTHS)]
    partly_shown = [
        result for result in earlier if result.was_partly_highlighted and not result.was_highlighted
    ]
    unresponsive_cells = {cell for result in partly_shown for cell in result.word.path}
    unresponsive_cells -= tracking.get_cells_highlighted_since(context.config.started_s)
    unobservable_cells = unresponsive_cells | tracking.highlighted

    def count_scroll_risks(word: Word) -> int:
        """A page does not scroll if a swipe's first step, its last step and its total go to the right."""
        points = [layout.centres[cell] for cell in word.path]
        spans = (points[:2], points[-2:], points)
        return sum(not _is_rightward(span[0], span[-1], layout.pitch[1] / 2) for span in spans)

    def rank(scheduled: ScheduledWord) -> float:
        word = scheduled.word
        penalty = _LENGTH_PENALTY * abs(len(word.text) - length)
        penalty += _UNOBSERVABLE_TILE_PENALTY * len(unobservable_cells.intersection(word.path))
        if is_swiped:
            penalty += _SCROLL_PENALTY * count_scroll_risks(word)
        if scheduled.is_retry:
            penalty += _RETRY_PENALTY
        return penalty - scheduled.probability

    return rank


def _is_rightward(start: Point, end: Point, tolerance_px: float) -> bool:
    return end[0] > start[0] and abs(end[1] - start[1]) <= tolerance_px
