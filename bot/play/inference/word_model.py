"""Combines the tries of each word, and weighs the hypotheses of the loss model by all words together.

A word is valid or not. A valid one is accepted once: at the first try that reaches the game intact, unless
it was found before, by the player or through a mistrace. Every other intact try is rejected.

Arrays have a row for each attempt or word. Two-dimensional ones have a column for each loss hypothesis.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from bot.play.inference.arrays import Floats, Indices
from bot.play.inference.attempt import Attempt, Effect

MAX_VALID_PRIOR = 0.985
SILENT_RATE = 0.3
"""Of accepted words, in a game whose numbers leave some out."""

# The game's word list may lack many of our words. The priors of each length are multiplied by one of these.
_VALIDITY_FACTORS = np.array([1, 0.6, 0.25, 0.08, 0.02])
_FACTOR_PRIORS_BY_LIST_SIZE = np.array(
    [
        [0.88, 0.09, 0.03, 0, 0],  # A dictionary.
        [0.1, 0.3, 0.35, 0.2, 0.05],  # A few thousand words.
        [0, 0.02, 0.18, 0.35, 0.45],  # A puzzle's answers.
    ]
)
_LIST_SIZE_PRIORS = np.array([0.86, 0.08, 0.06])
_MIN_SCALED_PRIOR = 0.03  # No factor may bring a prior near the threshold of a verdict.
_MIN_LOG_LIKELIHOOD = -500.0  # Prevents underflow to 0.


class AttemptTerms(NamedTuple):
    """`previous` is the index of the word's preceding try, or -1. `try_numbers` count from 0.

    The likelihoods are of what the game showed, given that the attempt earned nothing, was accepted visibly,
    was accepted without raising a number, or was distorted. The last is averaged over what that may earn.
    """

    word_indices: Indices
    previous: Indices
    try_numbers: Indices
    drop_rates: Floats
    distortion_rates: Floats
    unpaid_likelihoods: Floats
    paid_likelihoods: Floats
    silent_likelihoods: Floats
    distorted_likelihoods: Floats


class WordTerms(NamedTuple):
    """Priors that the word is valid, that if so it was found otherwise, and that its acceptance is silent.

    `found_likelihoods` are of the game's own list, given that the word was found, relative to not.
    """

    lengths: Indices
    valid_priors: Floats
    found_otherwise_priors: Floats
    silent_rates: Floats
    found_likelihoods: Floats


class WordPosteriors(NamedTuple):
    """`unclaimed` is the probability that the word is valid and has not been found.

    `valid_ratios` are the likelihoods of a word's evidence if it is valid. `intact_ratios` are those of its
    tries, given that one was accepted visibly, accepted silently, or that none was intact. They and
    `evidence` are relative to the likelihood for an invalid word.
    """

    valid: Floats
    found: Floats
    unclaimed: Floats
    evidence: Floats
    valid_ratios: Floats
    intact_ratios: tuple[Floats, Floats, Floats]


class AttemptPosteriors(NamedTuple):
    """The five probabilities of an attempt sum to 1."""

    accepted_visibly: Floats
    accepted_silently: Floats
    rejected: Floats
    dropped: Floats
    distorted: Floats


def infer_words(
    attempts: AttemptTerms, words: WordTerms, loss_prior: Floats
) -> tuple[WordPosteriors, AttemptPosteriors, Floats]:
    """Return the posteriors of the words, of the attempts, and of the loss hypotheses."""
    word_indices = attempts.word_indices
    intact_rates = 1 - attempts.drop_rates - attempts.distortion_rates
    dropped = attempts.drop_rates * attempts.unpaid_likelihoods[:, None]
    distorted = attempts.distortion_rates * attempts.distorted_likelihoods[:, None]
    failed = dropped + distorted
    rejected = intact_rates * attempts.unpaid_likelihoods[:, None]
    # From here on, a likelihood is relative to that of the same tries for an invalid word.
    baseline = failed + rejected
    failure_ratios = failed / baseline

    rows_by_try = [np.flatnonzero(attempts.try_numbers == n) for n in range(attempts.try_numbers.max() + 1)]
    all_failed_before = np.ones_like(baseline)
    for rows in rows_by_try[1:]:
        previous = attempts.previous[rows]
        all_failed_before[rows] = all_failed_before[previous] * failure_ratios[previous]
    first_intact = all_failed_before * intact_rates / baseline
    visible = first_intact * attempts.paid_likelihoods[:, None]
    silent = first_intact * attempts.silent_likelihoods[:, None]

    shape = len(words.valid_priors), len(loss_prior)
    any_visible, any_silent, none_intact = np.zeros(shape), np.zeros(shape), np.ones(shape)
    for rows in rows_by_try:
        any_visible[word_indices[rows]] += visible[rows]
        any_silent[word_indices[rows]] += silent[rows]
        none_intact[word_indices[rows]] *= failure_ratios[rows]

    found_likelihoods, silent_rates = words.found_likelihoods[:, None], words.silent_rates[:, None]
    found_otherwise_priors = words.found_otherwise_priors[:, None]
    any_accepted = (1 - silent_rates) * any_visible + silent_rates * any_silent
    valid_ratios = found_otherwise_priors * found_likelihoods
    valid_ratios = valid_ratios + (1 - found_otherwise_priors) * (
        found_likelihoods * any_accepted + none_intact
    )
    valid_priors, log_likelihoods = _integrate_validity(words, valid_ratios)

    invalid = 1 - valid_priors
    found_otherwise = valid_priors * found_otherwise_priors * found_likelihoods
    available = valid_priors * (1 - found_otherwise_priors)
    visible_prior = available * found_likelihoods * (1 - silent_rates)
    silent_prior = available * found_likelihoods * silent_rates
    found = found_otherwise + visible_prior * any_visible + silent_prior * any_silent
    unclaimed = available * none_intact
    evidence = invalid + found + unclaimed

    log_posterior = np.log(loss_prior) + np.log(baseline).sum(axis=0) + log_likelihoods
    loss_posterior = np.exp(log_posterior - log_posterior.max())
    loss_posterior /= loss_posterior.sum()

    accepted_visibly = (visible_prior / evidence)[word_indices] * visible
    accepted_silently = (silent_prior / evidence)[word_indices] * silent
    unavailable = ((invalid + found_otherwise) / evidence)[word_indices]  # As of each try.
    for rows in rows_by_try[1:]:
        previous = attempts.previous[rows]
        unavailable[rows] = unavailable[previous] + accepted_visibly[previous] + accepted_silently[previous]
    was_rejected = unavailable * (1 - failure_ratios)
    has_failed = np.maximum(1 - accepted_visibly - accepted_silently - was_rejected, 0)

    cavity = loss_posterior / evidence  # The posterior of the hypotheses without each word's own tries.
    cavity /= cavity.sum(axis=1, keepdims=True)
    word_posteriors = WordPosteriors(
        valid=1 - invalid / evidence @ loss_posterior,
        found=found / evidence @ loss_posterior,
        unclaimed=unclaimed / evidence @ loss_posterior,
        evidence=(cavity * evidence).sum(axis=1),
        valid_ratios=(cavity * valid_ratios).sum(axis=1),
        intact_ratios=(
            (cavity * any_visible).sum(axis=1),
            (cavity * any_silent).sum(axis=1),
            (cavity * none_intact).sum(axis=1),
        ),
    )
    attempt_posteriors = AttemptPosteriors(
        accepted_visibly @ loss_posterior,
        accepted_silently @ loss_posterior,
        was_rejected @ loss_posterior,
        has_failed * dropped / failed @ loss_posterior,
        has_failed * distorted / failed @ loss_posterior,
    )
    return word_posteriors, attempt_posteriors, loss_posterior


def _integrate_validity(words: WordTerms, valid_ratios: Floats) -> tuple[Floats, Floats]:
    """Return the words' priors under each loss hypothesis, and the log-likelihood of each hypothesis.

    Words of one length are played together, and a game may lack many of them, or many of every length.
    Without those alternatives, a run of misses would pass for proof that the pace loses gestures.
    """
    lengths, length_indices = np.unique(words.lengths, return_inverse=True)
    is_of_length = words.lengths == lengths[:, None]
    # The axes are the list's size or the factor, the length, and the loss hypothesis.
    log_likelihoods = is_of_length @ np.log1p(
        _VALIDITY_FACTORS[:, None, None] * (words.valid_priors[:, None] * (valid_ratios - 1))
    )
    log_scales = log_likelihoods.max(axis=0)
    likelihoods = np.exp(np.maximum(log_likelihoods - log_scales, _MIN_LOG_LIKELIHOOD))
    size_likelihoods = np.tensordot(_FACTOR_PRIORS_BY_LIST_SIZE, likelihoods, axes=1)
    size_factors = np.tensordot(_FACTOR_PRIORS_BY_LIST_SIZE * _VALIDITY_FACTORS, likelihoods, axes=1)
    size_factors /= size_likelihoods

    size_log_weights = np.log(_LIST_SIZE_PRIORS)[:, None] + np.log(size_likelihoods).sum(axis=1)
    log_evidence = np.logaddexp.reduce(size_log_weights)
    mean_factors = (np.exp(size_log_weights - log_evidence)[:, None] * size_factors).sum(axis=0)
    valid_priors = np.maximum(words.valid_priors[:, None] * mean_factors[length_indices], _MIN_SCALED_PRIOR)
    return valid_priors, log_evidence + log_scales.sum(axis=0)


def group_tries(attempts: Sequence[Attempt]) -> tuple[list[str], Indices, Indices, Indices]:
    """Return the words' texts, and the first three fields of `AttemptTerms`.

    A word whose tiles have been used counts as a new one, since a level may seek it twice.
    """
    texts: list[str] = []
    last_indices: dict[str, int] = {}
    rows: list[tuple[int, int, int]] = []
    for index, attempt in enumerate(attempts):
        text = attempt.word.text
        previous = last_indices.get(text, -1)
        if previous < 0 or attempts[previous].effect in (Effect.WHOLE, Effect.SOME):
            rows.append((len(texts), -1, 0))
            texts.append(text)
        else:
            rows.append((rows[previous][0], previous, rows[previous][2] + 1))
        last_indices[text] = index
    word_indices, previous_indices, try_numbers = np.array(rows).T
    return texts, word_indices, previous_indices, try_numbers


def compute_incomplete_log_ratios(words: WordPosteriors, terms: WordTerms) -> Floats:
    """For each word, compare the hypothesis that the numbers leave out some accepted words with its opposite.

    `valid_priors` were fitted to the words that showed, so under the first more words must be valid. It is
    therefore refuted only by a kind of word that nearly always shows, and supported only by another signal.
    """
    visible, silent, none_intact = words.intact_ratios

    def compute_likelihoods(silent_rate: float) -> Floats:
        valid = np.minimum(terms.valid_priors / (1 - silent_rate), MAX_VALID_PRIOR)
        accepted = (1 - silent_rate) * visible + silent_rate * silent
        if_available = terms.found_likelihoods * accepted + none_intact
        found_otherwise = terms.found_otherwise_priors
        if_valid = found_otherwise * terms.found_likelihoods + (1 - found_otherwise) * if_available
        return np.asarray(1 - valid + valid * if_valid)

    return np.log(compute_likelihoods(SILENT_RATE) / compute_likelihoods(0))
