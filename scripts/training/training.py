"""Trains one network, on samples that worker processes draw meanwhile."""

import itertools
import logging
import os
import random
import time
from collections import defaultdict
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.utils.data import DataLoader, IterableDataset, get_worker_info

from scripts.training.drawing.glyphs import Typefaces
from scripts.training.fonts import Font
from scripts.training.networks import import_weights
from scripts.training.optimizer import make_optimizers

_logger = logging.getLogger(__name__)

_DEVICE = torch.device("cuda" if torch.cuda.is_available() else "cpu")
_SCREENS_PER_TRANSFER = 16  # From a worker process.
_POOL_SIZE_BYTES = 2_500_000_000
_MAX_LEARNING_RATE = 2.4e-3
_MAX_FINE_TUNING_RATE = 5e-4
_WEIGHT_DECAY = 0.05
_WARM_UP_FRACTION = 0.02
# From here on, batch normalization uses its running statistics. Those of a few screens are noisy.
_FROZEN_STATISTICS_FRACTION = 0.65
_LOG_INTERVAL_STEPS = 500


@dataclass(frozen=True, slots=True)
class Recipe:
    """`make_samples` draws one screen from a seed. Its arrays are the later arguments of `compute_loss`."""

    make_network: Callable[[], nn.Module]
    make_samples: Callable[[int, Typefaces], tuple[NDArray, ...]]
    compute_loss: Callable[..., Tensor]
    batch_size: int


class _DrawnSamples(IterableDataset):
    """An endless stream, with the samples of one screen in each item."""

    def __init__(self, recipe: Recipe, fonts: list[Font], seed: int) -> None:
        self._make_samples, self._fonts, self._seed = recipe.make_samples, fonts, seed

    def __iter__(self) -> Iterator[tuple[NDArray, ...]]:
        cv2.setNumThreads(0)
        typefaces = Typefaces(self._fonts)
        for seed in itertools.count((1000 * self._seed + get_worker_info().id + 1) << 32):
            try:
                yield self._make_samples(seed, typefaces)
            except (ValueError, cv2.error) as error:  # Random sizes occasionally give an empty shape.
                _logger.warning("Skipped the screen with seed %d: %s", seed, error)


def _concatenate_by_shape(screens: list[tuple[NDArray, ...]]) -> list[list[Tensor]]:
    """Return the samples of `screens` as one list of fields for each image shape."""
    groups = defaultdict(list)
    for fields in screens:
        if len(fields[0]):
            groups[fields[0].shape[1:]].append(fields)
    return [
        [torch.from_numpy(np.concatenate(arrays)) for arrays in zip(*group, strict=True)]
        for group in groups.values()
    ]


class _Pool:
    """A ring buffer of samples of one shape, since drawing a sample is slower than training on it."""

    def __init__(self, fields: list[Tensor]) -> None:
        self._capacity = _POOL_SIZE_BYTES // sum(field[0].nbytes for field in fields)
        self._fields = [field.new_empty((self._capacity, *field.shape[1:])) for field in fields]
        self.added_count = 0
        self.add_samples(fields)

    def add_samples(self, fields: list[Tensor]) -> None:
        indices = (self.added_count + torch.arange(len(fields[0]))) % self._capacity
        for stored, field in zip(self._fields, fields, strict=True):
            stored[indices] = field
        self.added_count += len(indices)

    def sample_batch(self, size: int) -> list[Tensor]:
        indices = torch.randint(min(self.added_count, self._capacity), (size,))
        return [stored[indices].to(_DEVICE) for stored in self._fields]


def _generate_batches(recipe: Recipe, fonts: list[Font], seed: int) -> Generator[list[Tensor]]:
    """Yield batches from pools that are refilled meanwhile, so that neither side waits for the other."""
    loader = DataLoader(
        _DrawnSamples(recipe, fonts, seed),
        _SCREENS_PER_TRANSFER,
        num_workers=max(1, os.process_cpu_count() - 1),
        collate_fn=_concatenate_by_shape,
        in_order=False,
    )
    transfers = iter(loader)
    pools: dict[torch.Size, _Pool] = {}

    def receive_samples() -> None:
        for fields in next(transfers):
            shape = fields[0].shape[1:]
            if shape in pools:
                pools[shape].add_samples(fields)
            else:
                pools[shape] = _Pool(fields)

    receive_samples()
    with ThreadPoolExecutor(1) as executor:
        pending = executor.submit(receive_samples)
        while True:
            if pending.done():
                pending.result()  # Raises a worker's exception.
                pending = executor.submit(receive_samples)
            filled_pools = list(pools.values())
            (pool,) = random.choices(filled_pools, [pool.added_count for pool in filled_pools])
            yield pool.sample_batch(recipe.batch_size)


def train_network(
    recipe: Recipe, fonts: list[Font], duration_s: float, seed: int, initial_model_path: Path | None
) -> nn.Module:
    """Train from random weights, or fine-tune those in `initial_model_path`."""
    torch.manual_seed(seed)
    torch.set_flush_denormal(True)
    network = recipe.make_network().to(_DEVICE, memory_format=torch.channels_last)
    if initial_model_path:
        import_weights(network, initial_model_path)
    max_learning_rate = _MAX_FINE_TUNING_RATE if initial_model_path else _MAX_LEARNING_RATE
    optimizers = make_optimizers(network, _WEIGHT_DECAY)
    batches = _generate_batches(recipe, fonts, seed)
    next(batches)  # The workers take seconds to start.
    start_s = time.monotonic()
    for step, batch in enumerate(batches):
        progress = (time.monotonic() - start_s) / duration_s
        if progress >= 1:
            break
        network.train(not initial_model_path and progress < _FROZEN_STATISTICS_FRACTION)
        loss = recipe.compute_loss(network, *batch)
        network.zero_grad()
        loss.backward()
        nn.utils.clip_grad_norm_(network.parameters(), 2)
        learning_rate = max_learning_rate * min(1, progress / _WARM_UP_FRACTION + 0.01) * (1 - progress)
        for optimizer in optimizers:
            optimizer.param_groups[0]["lr"] = learning_rate
            optimizer.step()
        if step % _LOG_INTERVAL_STEPS == 0:
            _logger.info("Step %d: loss %.3f", step, loss.item())
    batches.close()
    return network.eval()
