"""Turns scores into probabilities."""

import numpy as np
from numpy.typing import ArrayLike

from bot.pixels import Floats


def softmax(logits: ArrayLike, axis: int = -1) -> Floats:
    values = np.asarray(logits, np.float32)
    exponentials: Floats = np.exp(values - values.max(axis=axis, keepdims=True))
    exponentials /= exponentials.sum(axis=axis, keepdims=True)
    return exponentials
