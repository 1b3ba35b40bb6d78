"""Fits the weights of the layout score on drawn screens, by maximum likelihood.

The hypotheses that share tiles with one true board compete with each other and with "no board", whose score
is 0. So do those that touch no true board, where "no board" is the right answer.
"""

import multiprocessing
import os
from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import partial
from itertools import chain

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize

from bot.board.shape import Shape
from bot.vision.geometry import Points, are_in_image
from bot.vision.layout.candidates import detect_candidates
from bot.vision.layout.features import Features
from bot.vision.layout.hypothesis import Hypothesis
from bot.vision.layout.scoring import ScoredHypothesis, score_hypotheses
from bot.vision.layout.search import propose_hypotheses
from scripts.training.drawing.glyphs import Typefaces
from scripts.training.drawing.screens import SCREEN_SIZES, Screen, draw_screen
from scripts.training.fonts import Font

_SLOT_DROPOUT_INTERVAL = 2
_L2_PENALTY = 0.3  # Spreads the weight over several signals, since any one may fail on a real image.
_POSITIVE_FEATURES = "log_tile_count", "log_size", "letter_variety"
_MAX_CENTRE_ERROR_IN_LETTER_HEIGHTS = 0.6
_MIN_LETTER_HEIGHT_PX = 5
_MAX_TILE_COUNT = 150  # Larger boards are slow to classify, and no harder to choose.
# A tile with less of its area hidden must be in the board. An edge needs one with less than the second value.
_MAX_REQUIRED_TILE_OCCLUSION = 0.7
_MAX_EDGE_TILE_OCCLUSION = 0.93


@dataclass(frozen=True, slots=True)
class Choice:
    """Competing options, one per row of `features`. The first is "no board"."""

    features: NDArray[np.float64]
    is_right: NDArray[np.bool_]


@dataclass(frozen=True, slots=True)
class _TrueBoard:
    shape: Shape
    centres: Points
    is_required: NDArray[np.bool_]
    is_visible: NDArray[np.bool_]
    letter_height: float


def collect_choices(fonts: list[Font], screen_count: int) -> list[Choice]:
    """Return the choices on `screen_count` drawn screens, using every CPU."""
    worker_count = os.process_cpu_count()
    seed_ranges = [range(index, screen_count, worker_count) for index in range(worker_count)]
    # A forked process would inherit onnxruntime's and PyTorch's thread pools without their threads.
    with ProcessPoolExecutor(worker_count, multiprocessing.get_context("spawn")) as executor:
        return list(chain.from_iterable(executor.map(partial(_list_choices, fonts), seed_ranges)))


def _list_choices(fonts: list[Font], seeds: range) -> list[Choice]:
    typefaces = Typefaces(fonts)
    choices = []
    for seed in seeds:
        screen = draw_screen(seed, SCREEN_SIZES[seed % len(SCREEN_SIZES)], typefaces)
        boards = _list_true_boards(screen)
        if all(
            board.letter_height >= _MIN_LETTER_HEIGHT_PX and len(board.centres) <= _MAX_TILE_COUNT
            for board in boards
        ):
            hypotheses = propose_hypotheses(detect_candidates(screen.image))
            choices += _group_choices(score_hypotheses(screen.image, hypotheses), boards)
    return choices


def _group_choices(all_scored: list[ScoredHypothesis], boards: list[_TrueBoard]) -> Iterator[Choice]:
    """Yield a choice for each board that some hypothesis gets right, and one for the rest of the screen."""
    options: dict[int | None, list[tuple[Features, bool]]] = defaultdict(list)
    for scored in all_scored:
        matches = [_match_tiles(scored.hypothesis, board) for board in boards]
        index = next((index for index, match in enumerate(matches) if match.any()), None)
        is_right = index is not None and _judge_hypothesis(scored.hypothesis, boards[index], matches[index])
        options[index].append((scored.features, is_right))
    for index, group in options.items():
        no_board = [0] * len(Features._fields), index is None
        features, verdicts = zip(no_board, *group, strict=True)
        if any(verdicts):
            yield Choice(np.array(features, np.float64), np.array(verdicts))


def _list_true_boards(screen: Screen) -> list[_TrueBoard]:
    boards = []
    for index, board in enumerate(screen.boards):
        tiles = screen.list_tiles(index)
        positions = [tile.centre for tile in tiles]
        centres = screen.transform.apply(positions)
        is_in_image = are_in_image(centres, screen.image)
        occlusions = np.where(
            is_in_image, [tile.tile_occlusion for tile in tiles], _MAX_REQUIRED_TILE_OCCLUSION
        )
        scale = np.linalg.norm(screen.transform.compute_jacobians(positions)[:, :, 1], axis=1).mean()
        is_required, is_visible = (
            occlusions < _MAX_REQUIRED_TILE_OCCLUSION,
            occlusions < _MAX_EDGE_TILE_OCCLUSION,
        )
        boards.append(
            _TrueBoard(board.shape, centres, is_required, is_visible, tiles[0].letter_height * scale)
        )
    return boards


def _match_tiles(hypothesis: Hypothesis, board: _TrueBoard) -> NDArray[np.bool_]:
    """Return cell × true tile: whether they coincide."""
    distances = np.linalg.norm(hypothesis.centres[:, None] - board.centres, axis=2)
    return distances < _MAX_CENTRE_ERROR_IN_LETTER_HEIGHTS * board.letter_height


def _judge_hypothesis(hypothesis: Hypothesis, board: _TrueBoard, matches: NDArray[np.bool_]) -> bool:
    """Return whether `hypothesis` is right. A line that is wholly hidden is no part of a grid."""
    is_covered = matches.any(axis=0)
    if board.shape is Shape.WHEEL:
        is_tight = matches.any(axis=1).all() and is_covered.all()
    else:
        is_tile = matches[:, board.is_visible].any(axis=1).reshape(hypothesis.cells.shape)
        is_tight = all(edge.any() for edge in (is_tile[0], is_tile[-1], is_tile[:, 0], is_tile[:, -1]))
    return bool(hypothesis.shape is board.shape and is_tight and is_covered[board.is_required].all())


def _drop_slot_evidence(choice: Choice) -> Choice:
    """The detector tells slots from tiles better on drawn screens than on real ones."""
    return Choice(
        choice.features * [name != "slot_probability" for name in Features._fields], choice.is_right
    )


def fit_weights(choices: list[Choice]) -> dict[str, float]:
    choices = [*choices, *map(_drop_slot_evidence, choices[::_SLOT_DROPOUT_INTERVAL])]

    def compute_loss_and_gradient(weights: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        loss, gradient = _L2_PENALTY * weights @ weights, 2 * _L2_PENALTY * weights
        for choice in choices:
            for features, sign in ((choice.features, 1), (choice.features[choice.is_right], -1)):
                scores = features @ weights
                total = np.logaddexp.reduce(scores)
                loss += sign * total
                gradient += sign * np.exp(scores - total) @ features
        return loss, gradient

    bounds = [_get_weight_bounds(name) for name in Features._fields]
    result = minimize(compute_loss_and_gradient, np.zeros(len(bounds)), jac=True, bounds=bounds)
    return dict(zip(Features._fields, result.x.round(2).tolist(), strict=True))


def _get_weight_bounds(feature_name: str) -> tuple[float, float]:
    """Correlated features could cancel each other on drawn screens, and fail to on real ones."""
    if feature_name.startswith(("is_", "has_")):
        return -np.inf, np.inf
    return (0, np.inf) if feature_name in _POSITIVE_FEATURES else (-np.inf, 0)
