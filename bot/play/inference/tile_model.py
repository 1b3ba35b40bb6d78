"""What the game does with used tiles, and which attempts explain a changed board."""

from collections.abc import Container, Sequence
from dataclasses import dataclass, replace
from itertools import chain, combinations
from typing import NamedTuple, Self

from bot.board.grid import Board, Cell, Path
from bot.board.tile import WILDCARD, Tile
from bot.games.levels.gravity import with_rocks
from bot.games.levels.used_tiles import MISREAD_TILES, UsedTiles, slips_of, stated_by, surprises
from bot.games.profile import Profile
from bot.play.inference.attempt import Attempt, Effect
from bot.play.snapshot import BoardSnapshot

MAX_RENEWAL_S = 5.0
"""How long after a word a game may still replace the whole board."""

_MAX_TRANSITION_S = 1.5  # A board that is stable this long after a word has finished changing.
_TRANSITION_MARGIN = 1.2
_MAX_PIPELINED_COUNT = 3
_MAX_NEWLY_UNCERTAIN_COUNT = 2  # More uncertain tiles than this suggest an animation over the board.
_MAX_OVERLAY_S = 3.0  # Of that animation. It is below `MAX_RENEWAL_S`, so that a renewal can follow it.
# With less evidence than these two, a first change could as well be a new round.
_MIN_CHANGED_TILE_COUNT = 2
_MIN_PREDICTED_TILE_COUNT = 4


@dataclass(frozen=True, slots=True)
class TileModel:
    """`behaviours` are those that fit every change so far. There are none while the board is static.

    `transition_s` is the longest measured time from a word's end to the next stable board.
    """

    behaviours: frozenset[UsedTiles] = frozenset()
    is_specified: bool = False
    transition_s: float = 0.0

    @classmethod
    def from_profile(cls, profile: Profile) -> Self:
        behaviour = stated_by(profile)
        return cls(frozenset([behaviour]), is_specified=True) if behaviour else cls()

    @property
    def is_static(self) -> bool:
        return not self.behaviours

    @property
    def behaviour(self) -> UsedTiles | None:
        """None until only one fits. A word in the top row does not distinguish replacing from falling."""
        return next(iter(self.behaviours)) if len(self.behaviours) == 1 else None

    @property
    def timeout_s(self) -> float:
        """A board that is unchanged this long after a word will not change for it."""
        if not self.transition_s:
            return _MAX_TRANSITION_S
        return min(_TRANSITION_MARGIN * self.transition_s, _MAX_TRANSITION_S)

    def allows_pipelining(self, pending_count: int) -> bool:
        """Return whether unused tiles may be played before the board has been read again."""
        return self.behaviour is UsedTiles.REPLACED and pending_count < _MAX_PIPELINED_COUNT


class BoardChange(NamedTuple):
    """Two stable boards, and the attempts between them.

    `after` was captured at `captured_s`, which is `delay_s` after the last gesture. `word_list` must hold
    each valid mistrace of the `pending` attempts.
    """

    before: BoardSnapshot
    after: BoardSnapshot
    pending: Sequence[Attempt]
    captured_s: float
    delay_s: float
    word_list: Container[str] = ()
    walls: frozenset[tuple[Cell, Cell]] = frozenset()


class Transition(NamedTuple):
    """The updated model, and each pending attempt's effect, or None if that may still appear.

    Attempts after `mistraced_from_s` were aimed at tiles that had already changed.
    """

    model: TileModel
    effects: dict[Attempt, Effect | None]
    mistraced_from_s: float | None = None


class _Fit(NamedTuple):
    mismatch_count: int
    accepted: Sequence[Attempt]
    behaviours: frozenset[UsedTiles]


def explain_change(model: TileModel, change: BoardChange) -> Transition | None:
    """Return None if `change.after` is not the game's next board, or may not have finished changing."""
    return _Explainer(model, change).explain()


class _Explainer:
    def __init__(self, model: TileModel, change: BoardChange) -> None:
        self._model, self._change = model, change
        self._before = with_rocks(replace(_mask_uncertain_tiles(change.before), walls=change.walls))
        self._after = _mask_uncertain_tiles(change.after)
        self._is_late = change.delay_s > _MAX_TRANSITION_S

    def explain(self) -> Transition | None:
        model, change = self._model, self._change
        # Cells are not compared, since an uncertain tile may have fallen into another.
        newly_uncertain_count = len(change.after.uncertain_faces) - len(change.before.uncertain_faces)
        if newly_uncertain_count > _MAX_NEWLY_UNCERTAIN_COUNT and change.delay_s < _MAX_OVERLAY_S:
            return None
        if model.is_static:
            return self._explain_first_change()
        fit = self._find_best_fit(model.behaviours)
        if fit.mismatch_count > MISREAD_TILES and self._is_late and not model.is_specified:
            fit = self._find_best_fit(frozenset(UsedTiles))
        if fit.mismatch_count > MISREAD_TILES:
            return self._explain_renewal() if self._is_late else None
        if fit.mismatch_count and self._may_refill():
            return None
        if not fit.accepted and change.delay_s < model.timeout_s:
            return None
        return self._build_transition(fit)

    def _explain_first_change(self) -> Transition | None:
        fit, pending = self._find_best_fit(frozenset(UsedTiles)), self._change.pending
        changed_count = surprises(self._before, self._after, (), UsedTiles.FALL)
        certain_count = sum(tile.face not in ("", WILDCARD) for tile in self._after.tiles)
        predicted_count = certain_count - len(_list_cells(fit.accepted))
        has_evidence = (
            changed_count >= _MIN_CHANGED_TILE_COUNT and predicted_count >= _MIN_PREDICTED_TILE_COUNT
        )
        if fit.mismatch_count or not has_evidence or self._may_refill():
            return None
        model = replace(self._model, behaviours=fit.behaviours)
        if len(pending) == 1:
            return Transition(model, {pending[0]: self._classify_effect(pending[0], fit)})
        return Transition(model, dict.fromkeys(pending, Effect.UNKNOWN), mistraced_from_s=pending[0].ended_s)

    def _explain_renewal(self) -> Transition | None:
        """A tool, or the game itself, has changed more tiles than the attempts explain."""
        model, pending = self._model, self._change.pending
        if not model.is_specified and self._change.delay_s > MAX_RENEWAL_S:
            return None
        if model.is_specified and len(pending) == 1:
            effect = self._classify_effect(pending[0], _Fit(MISREAD_TILES, pending, model.behaviours))
            return Transition(model, {pending[0]: effect})
        return Transition(model, dict.fromkeys(pending, Effect.UNKNOWN))

    def _build_transition(self, fit: _Fit) -> Transition:
        model, change = self._model, self._change
        effects: dict[Attempt, Effect | None] = {}
        for attempt in change.pending:
            if attempt in fit.accepted:
                effects[attempt] = self._classify_effect(attempt, fit)
            elif change.captured_s < attempt.ended_s + model.timeout_s:
                effects[attempt] = None
            elif fit.mismatch_count or not change.after.uncertain_faces.keys().isdisjoint(attempt.word.path):
                effects[attempt] = Effect.UNKNOWN
            else:
                effects[attempt] = Effect.NONE
        if fit.accepted:
            model = replace(model, behaviours=fit.behaviours)
            if change.pending[-1] in fit.accepted and not self._is_late:
                model = replace(model, transition_s=max(model.transition_s, change.delay_s))
        return Transition(model, effects)

    def _find_best_fit(self, behaviours: frozenset[UsedTiles]) -> _Fit:
        """Return the smallest subset of the pending attempts that minimizes the tile mismatches."""
        pending = self._change.pending
        fits = []
        for accepted in chain.from_iterable(combinations(pending, size) for size in range(len(pending) + 1)):
            cells = _list_cells(accepted)
            counts = {kind: surprises(self._before, self._after, cells, kind) for kind in behaviours}
            min_count = min(counts.values())
            fits.append(
                _Fit(min_count, accepted, frozenset(kind for kind in counts if counts[kind] == min_count))
            )
        return min(fits, key=lambda fit: fit.mismatch_count)

    def _classify_effect(self, attempt: Attempt, fit: _Fit) -> Effect:
        """Return `SOME` if a mistrace of `attempt` explains the board as well as its word does."""
        other_cells = _list_cells([other for other in fit.accepted if other is not attempt])
        for mistrace in slips_of(attempt.word):
            if mistrace.text and mistrace.text not in self._change.word_list:
                continue
            for behaviour in fit.behaviours:
                cells = other_cells + mistrace.path
                if surprises(self._before, self._after, cells, behaviour) <= fit.mismatch_count:
                    return Effect.SOME
        return Effect.WHOLE

    def _may_refill(self) -> bool:
        """Return whether there are new holes, into which tiles may still drop."""
        old_count, new_count = (
            sum(not tile.face for tile in board.tiles) for board in (self._before, self._after)
        )
        return new_count > old_count and not self._is_late


def _list_cells(attempts: Sequence[Attempt]) -> Path:
    return tuple({cell for attempt in attempts for cell in attempt.word.path})


def _mask_uncertain_tiles(snapshot: BoardSnapshot) -> Board:
    return snapshot.board.with_tiles(dict.fromkeys(snapshot.uncertain_faces, Tile(WILDCARD)))
