"""The one score of a layout hypothesis: a weighted sum of features, in log-odds against there being no board.

`scripts.training.score_fitting` fits the weights on drawn screens.
"""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from bot.pixels import Pixels
from bot.vision.layout.evidence import SiteEvidence, collect_evidence
from bot.vision.layout.features import Features, compute_features
from bot.vision.layout.hypothesis import Hypothesis, Sites

WEIGHTS_PATH = Path(__file__).with_name("score_weights.json")


@dataclass(frozen=True, slots=True, eq=False)
class ScoredHypothesis:
    hypothesis: Hypothesis
    evidence: SiteEvidence
    features: Features

    @property
    def score(self) -> float:
        return float(_load_weights() @ self.features)


@cache
def _load_weights() -> NDArray[np.float64]:
    weights = json.loads(WEIGHTS_PATH.read_text("utf-8"))
    return np.array([weights[name] for name in Features._fields])


def score_hypotheses(image: Pixels, hypotheses: Sequence[Hypothesis]) -> list[ScoredHypothesis]:
    """Classify the cells of each fit once, and compute each hypothesis's features."""
    by_sites: dict[Sites, list[Hypothesis]] = {}
    for hypothesis in hypotheses:
        by_sites.setdefault(hypothesis.sites, []).append(hypothesis)
    evidence = {sites: collect_evidence(image, sites, group) for sites, group in by_sites.items()}
    features = compute_features(hypotheses, evidence, min(image.shape[:2]))
    return [
        ScoredHypothesis(hypothesis, evidence[hypothesis.sites], own)
        for hypothesis, own in zip(hypotheses, features, strict=True)
    ]
