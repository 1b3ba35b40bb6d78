"""One probabilistic model of a round, which gives each attempt and each word a posterior.

An attempt is accepted, rejected, lost or mistraced. A mistrace earns the points of a part of its word,
submits the previous word late, or joins the two. Each signal is a likelihood term:

| Signal | Module |
|---|---|
| The score and the word counter | `display/` |
| The changed board | `_BOARD_LIKELIHOODS` |
| The game's word list | `sightings.py` |

`word_model.py` multiplies the terms. Some depend on each other's results, so an update is one iteration of
belief propagation: it starts from the messages that the previous update left.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from itertools import compress
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bot.play.inference.acceptance_model import Validity
from bot.play.inference.arrays import Floats
from bot.play.inference.attempt import Attempt, Effect
from bot.play.inference.display.alignment import Submission
from bot.play.inference.display.model import DisplayModel, Revision
from bot.play.inference.display.transitions import Payout
from bot.play.inference.loss_model import compute_attempt_loss_rates
from bot.play.inference.mistraces import Mistraces
from bot.play.inference.scoreboard import Totals
from bot.play.inference.scoring_model import ScoringFit
from bot.play.inference.sightings import WordSightings, compute_listing_likelihoods
from bot.play.inference.word_model import (
    MAX_VALID_PRIOR,
    SILENT_RATE,
    AttemptPosteriors,
    AttemptTerms,
    WordPosteriors,
    WordTerms,
    compute_incomplete_log_ratios,
    group_tries,
    infer_words,
)

# Of the board's change, given that the attempt used no tiles, its word's tiles, or those of another word.
_BOARD_LIKELIHOODS: dict[Effect | None, tuple[float, float, float]] = {
    Effect.NONE: (1, 1e-5, 1e-5),
    Effect.WHOLE: (1e-7, 1, 1e-4),
    Effect.SOME: (1e-7, 1, 1),
    Effect.UNKNOWN: (1, 1, 1),
    None: (1, 1, 1),
}
_MIN_VALID_PRIOR = 0.05  # A verdict must rest on evidence, so no prior is allowed near its threshold.
_PRIOR_WORD_COUNT = 6
_MIN_PAYOUT_PRIOR = 1e-5
_NEW_ATTEMPT_MISTRACE_PRIOR = 0.002
_NEW_ATTEMPT_SUCCESS_RATE = 0.95
_UNPLAYED_LISTING_RATIO = 30.0  # How much likelier a word that was not played is listed after a mistrace.
_MIN_INFORMATIVE_RATIO = 5.0
_MAX_LOG_RATIO = 50.0


@dataclass(frozen=True, slots=True)
class GamePriors:
    """`validity` has the probability that the game accepts each word.

    `found_earlier` is that of a word having been found before the first attempt, and `incomplete_display`
    that of the numbers leaving out some accepted words. They may omit `omissible_texts` in any case.
    """

    validity: Mapping[str, float]
    scoring: ScoringFit
    loss: Floats
    found_earlier: float
    incomplete_display: float
    omissible_texts: Collection[str] = ()


class AttemptPosterior(NamedTuple):
    """The four probabilities sum to 1. A lost attempt earned nothing, whether or not it selected tiles.

    `display_ratio` is the likelihood of the numbers given that the attempt raised them, relative to not.
    """

    accepted: float
    rejected: float
    lost: float
    mistraced: float
    display_ratio: float


class WordEstimate(NamedTuple):
    """See `WordPosterior`."""

    validity: Validity
    found: float
    unclaimed: float
    is_observed: bool


class OutcomeModel:
    """`attempt_posteriors` are by index, and `word_estimates` by text."""

    def __init__(self, loss_prior: Floats) -> None:
        self.display, self.sightings = DisplayModel(), WordSightings()
        self.attempt_posteriors: list[AttemptPosterior] = []
        self.word_estimates: dict[str, WordEstimate] = {}
        self.loss_posterior = loss_prior
        self.observed_attempts: list[Attempt] = []
        # The messages. Each is a belief that leaves out the evidence of the term which will receive it.
        self._payout_priors: dict[float, tuple[float, float, float]] = {}  # By `Attempt.started_s`.
        self._paid_probabilities: dict[float, float] = {}
        self._availability: dict[str, float] = {}
        self._mistrace_odds: dict[str, float] = {}
        self._unlisted_found_probabilities: dict[str, float] = {}
        self._incomplete_log_ratios: dict[str, float] = {}

    def update_display(
        self,
        attempts: Sequence[Attempt],
        totals: Sequence[Totals],
        scoring: ScoringFit,
        source_since_s: float,
        revision: Revision,
    ) -> None:
        submissions = [
            Submission(
                attempt.started_s,
                attempt.ended_s,
                uncertainty_s=attempt.timing.dwell_ms / 1000 * attempt.ends_with_tap,
                points=scoring.confirmed_points.get(attempt.word.text),
                priors=self._payout_priors.get(attempt.started_s) or _estimate_payout_priors(attempt),
            )
            for attempt in attempts
        ]
        self.display.update(submissions, totals, source_since_s, revision)

    def update_words(self, attempts: Sequence[Attempt], priors: GamePriors) -> None:
        """To be called after `update_display`, with at least one attempt."""
        texts, word_indices, previous, try_numbers = group_tries(attempts)
        validity = dict.fromkeys(self.sightings.listed, MAX_VALID_PRIOR) | dict(priors.validity)
        availability = dict.fromkeys(self.sightings.listed, _UNPLAYED_LISTING_RATIO) | self._availability
        mistraces = Mistraces(attempts, validity, priors.scoring.estimates, availability)

        display = np.array([evidence.likelihoods for evidence in self.display.evidence])
        board_unused, board_own, board_other = np.array(
            [_BOARD_LIKELIHOODS[each.effect] for each in attempts]
        ).T
        distorted_likelihoods = display * np.column_stack([board_unused, board_other, board_other])
        paid_probabilities = [self._paid_probabilities.get(attempt.started_s, 0.5) for attempt in attempts]
        drop_rates, distortion_rates = compute_attempt_loss_rates(attempts, np.array(paid_probabilities))
        attempt_terms = AttemptTerms(
            word_indices,
            previous,
            try_numbers,
            drop_rates,
            distortion_rates,
            unpaid_likelihoods=display[:, Payout.NONE] * board_unused,
            paid_likelihoods=display[:, Payout.OWN] * board_own,
            silent_likelihoods=display[:, Payout.NONE] * board_own,
            distorted_likelihoods=(distorted_likelihoods * mistraces.payout_weights).sum(axis=1),
        )
        word_terms = self._build_word_terms(attempts, texts, priors)
        words, tries, self.loss_posterior = infer_words(attempt_terms, word_terms, priors.loss)

        payout_odds = distorted_likelihoods * (tries.distorted / attempt_terms.distorted_likelihoods)[:, None]
        self._mistrace_odds = mistraces.compute_found_odds(payout_odds)
        self._store_attempts(attempts, tries, payout_odds * mistraces.payout_weights, display)
        is_observed = _is_informative(attempt_terms.paid_likelihoods / attempt_terms.unpaid_likelihoods)
        is_observed |= _is_informative(word_terms.found_likelihoods)[word_indices]
        self.observed_attempts = list(compress(attempts, is_observed))
        self._store_words(texts, words, word_terms)

    def _build_word_terms(
        self, attempts: Sequence[Attempt], texts: Sequence[str], priors: GamePriors
    ) -> WordTerms:
        # Until many words have been observed, the game may have a much smaller word list than ours.
        max_prior = min(MAX_VALID_PRIOR, 1 - 1 / (_PRIOR_WORD_COUNT + len(self.observed_attempts)))
        valid_priors = np.clip(
            [priors.validity.get(text, 0.5) for text in texts], _MIN_VALID_PRIOR, max_prior
        )
        mistrace_odds = np.array([self._mistrace_odds.get(text, 0) for text in texts])
        found_probabilities = dict(zip(texts, valid_priors, strict=True)) | self._unlisted_found_probabilities
        absent_texts = self.sightings.list_absent_texts(attempts)
        found_likelihoods = compute_listing_likelihoods(
            np.array([text in self.sightings.listed for text in texts], np.float64),
            np.array([text in absent_texts for text in texts], np.float64),
            np.array([found_probabilities[text] for text in texts]),
        )
        return WordTerms(
            np.array([len(text) for text in texts]),
            valid_priors,
            found_otherwise_priors=1 - (1 - priors.found_earlier) / (1 + mistrace_odds),
            silent_rates=SILENT_RATE * self._compute_incomplete_probabilities(texts, priors),
            found_likelihoods=found_likelihoods,
        )

    def _compute_incomplete_probabilities(self, texts: Sequence[str], priors: GamePriors) -> Floats:
        """Return for each word the probability that the numbers omit accepted words, given all the others."""
        is_omissible = np.array([text in priors.omissible_texts for text in texts])
        own_log_ratios = np.where(
            is_omissible, 0, [self._incomplete_log_ratios.get(text, 0) for text in texts]
        )
        log_ratios = np.clip(own_log_ratios.sum() - own_log_ratios, -_MAX_LOG_RATIO, _MAX_LOG_RATIO)
        weights = priors.incomplete_display * np.exp(log_ratios)
        return np.where(is_omissible, 1, weights / (weights + (1 - priors.incomplete_display)))

    def _store_attempts(
        self, attempts: Sequence[Attempt], tries: AttemptPosteriors, distortions: Floats, display: Floats
    ) -> None:
        """`distortions` and `display` have a column for each `Payout`."""
        lost = tries.dropped + distortions[:, Payout.NONE]
        payouts = distortions.copy()
        payouts[:, Payout.NONE] = lost + tries.rejected + tries.accepted_silently
        payouts[:, Payout.OWN] += tries.accepted_visibly
        payout_priors = payouts / display
        payout_priors = np.maximum(
            payout_priors / payout_priors.sum(axis=1, keepdims=True), _MIN_PAYOUT_PRIOR
        )
        self._payout_priors = {
            attempt.started_s: tuple(row)
            for attempt, row in zip(attempts, payout_priors.tolist(), strict=True)
        }
        paid_probabilities = (1 - payouts[:, Payout.NONE]).tolist()
        self._paid_probabilities = dict(zip(self._payout_priors, paid_probabilities, strict=True))
        columns = (
            tries.accepted_visibly + tries.accepted_silently,
            tries.rejected,
            lost,
            distortions[:, Payout.OWN] + distortions[:, Payout.OTHER],
            display[:, Payout.OWN :].max(axis=1) / display[:, Payout.NONE],
        )
        self.attempt_posteriors = [AttemptPosterior(*row) for row in np.column_stack(columns).tolist()]

    def _store_words(self, texts: Sequence[str], words: WordPosteriors, terms: WordTerms) -> None:
        observed_texts = {attempt.word.text for attempt in self.observed_attempts}
        self.word_estimates = {}
        columns = np.array([words.valid, words.valid_ratios, words.found, words.unclaimed]).tolist()
        for text, valid, ratio, found, unclaimed in zip(texts, *columns, strict=True):
            estimate = WordEstimate(Validity(valid, ratio), found, unclaimed, text in observed_texts)
            earlier = self.word_estimates.get(text)  # Its tiles were used, and it was played again.
            self.word_estimates[text] = earlier._replace(unclaimed=unclaimed) if earlier else estimate

        self._availability = dict(
            zip(texts, (terms.found_likelihoods / words.evidence).tolist(), strict=True)
        )
        unlisted_found = words.found / terms.found_likelihoods
        unlisted_found /= unlisted_found + np.maximum(1 - words.found, _MIN_PAYOUT_PRIOR**2)
        self._unlisted_found_probabilities = dict(zip(texts, unlisted_found.tolist(), strict=True))
        self._incomplete_log_ratios = dict(
            zip(texts, compute_incomplete_log_ratios(words, terms).tolist(), strict=True)
        )


def _is_informative(likelihood_ratios: Floats) -> NDArray[np.bool_]:
    return np.maximum(likelihood_ratios, 1 / likelihood_ratios) > _MIN_INFORMATIVE_RATIO


def _estimate_payout_priors(attempt: Attempt) -> tuple[float, float, float]:
    own = max(attempt.prior * _NEW_ATTEMPT_SUCCESS_RATE, _MIN_PAYOUT_PRIOR)
    return 1 - own, own, _NEW_ATTEMPT_MISTRACE_PRIOR
