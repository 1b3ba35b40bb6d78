"""Verdicts from scripted attempts and frames."""

import random
from dataclasses import replace
from math import inf

import pytest

from bot.board.word import Word
from bot.play.events import WordsDisplayed
from bot.play.inference.attempt import Attempt, Effect, Timing
from bot.play.inference.display.model import Revision
from bot.play.inference.loss_model import LOSS_PRIOR
from bot.play.inference.outcome_model import GamePriors, OutcomeModel
from bot.play.inference.scoreboard import Totals
from bot.play.inference.scoring_model import ScoringFit
from bot.play.inference.verdicts import WordPosterior, judge_word

WARM_UP = [(f"w{first}{second}", 5) for first in "abcd" for second in "abcde"]
"""Words that are accepted at once, as (text, points earned)."""
FRAME_INTERVAL_S = 0.1


def build_attempts(texts, gap_s=1.0, **fields):
    return [
        Attempt(Word(text, 1, (0, 1, 2, 3)), end_s - 0.15, end_s, Timing(34), gap_s - 0.15, 0.9, **fields)
        for index, text in enumerate(texts)
        for end_s in [1 + gap_s * index]
    ]


def build_frames(attempts, earned, latency_s=0.1, count_up_s=0.0, counted=None):
    """`counted` says which attempts raise the counter. Without it there is none."""
    frames = []
    for tick in range(round((attempts[-1].ended_s + 4) / FRAME_INTERVAL_S)):
        at_s = tick * FRAME_INTERVAL_S + 0.013
        ages_s = [at_s - attempt.ended_s - latency_s for attempt in attempts]
        fractions = [min(1, max(0, age_s / (count_up_s or 1e-9))) for age_s in ages_s]
        score = round(sum(fraction * points for fraction, points in zip(fractions, earned, strict=True)))
        count = counted and sum(age_s > 0 and bool(flag) for age_s, flag in zip(ages_s, counted, strict=True))
        frames.append(Totals(at_s, at_s + 0.02, count, score))
    return frames


def fit_model(attempts, frames=(), events=(), points=(), words=(), source_since_s=-inf, model=None, **priors):
    validity = dict.fromkeys([*(attempt.word.text for attempt in attempts), *words], 0.9)
    scoring = ScoringFit(dict(points), dict.fromkeys(validity, 1) | dict(points))
    priors = GamePriors(
        validity, scoring, LOSS_PRIOR, **{"found_earlier": 0, "incomplete_display": 0.02} | priors
    )
    model = model or OutcomeModel(LOSS_PRIOR)
    model.sightings.update(events, attempts, inf)
    for _ in range(3):
        model.update_display(attempts, frames, scoring, source_since_s, Revision.EVERYTHING)
        model.update_words(attempts, priors)
    return model


def fit_script(script, gap_s=1.0, display=(), **options):
    texts, earned = zip(*script, strict=True)
    attempts = build_attempts(texts, gap_s)
    return fit_model(attempts, build_frames(attempts, earned, **dict(display)), **options)


def list_outcomes(model, *texts):
    estimates = (model.word_estimates[text] for text in texts)
    posteriors = (
        WordPosterior(each.found, each.unclaimed, 1, 1, each.is_observed, False, True) for each in estimates
    )
    return [judge_word(posterior).outcome for posterior in posteriors]


@pytest.mark.parametrize("latency_s", [0.0, 0.3, 1.1])
def test_latency_is_estimated_and_each_gain_goes_to_its_word(latency_s):
    script = [*WARM_UP[:10], ("zoa", 0), *WARM_UP[10:], ("jet", 400), ("qat", 0)]
    model = fit_script(script, gap_s=1.73, display={"latency_s": latency_s})
    assert list_outcomes(model, "zoa", "jet", "qat") == ["dropped", "landed", "dropped"]
    assert model.display.latency.min_s < latency_s < model.display.latency.max_s < latency_s + 0.15
    assert model.display.list_attributed_gains()[-1] == ((21,), 400)


def test_known_points_separate_words_within_one_frame():
    burst = [replace(each, ended_s=22.02) for each in build_attempts(["jet", "zoa", "qat"])]
    attempts = build_attempts(dict(WARM_UP)) + [
        replace(each, started_s=21.8 + index / 100) for index, each in enumerate(burst)
    ]
    frames = build_frames(attempts, [5] * 20 + [10, 0, 40])
    estimates = fit_model(
        attempts, frames, points=dict(WARM_UP) | {"jet": 10, "zoa": 20, "qat": 40}
    ).word_estimates
    assert [estimates[text].found for text in ("jet", "zoa", "qat")] == pytest.approx([1, 0, 1], abs=0.02)
    assert list_outcomes(fit_model(attempts, frames), "jet", "zoa", "qat") == ["unconfirmed"] * 3


def test_steps_of_a_counting_score_prove_no_word():
    model = fit_script([("jet", 100), ("qat", 400), ("zoa", 0), ("sex", 100)], 0.5, {"count_up_s": 1.5})
    assert model.display.counts_up
    assert list_outcomes(model, "zoa") == ["unconfirmed"]


def test_counter_judges_words_while_the_score_counts_up():
    script = [*WARM_UP[:10], ("zoa", 0), *WARM_UP[10:]]
    display = {"count_up_s": 1.5, "counted": [points for _, points in script]}
    assert list_outcomes(fit_script(script, 0.5, display), "wbe", "zoa", "wca") == [
        "landed",
        "dropped",
        "landed",
    ]


def test_numbers_that_each_omit_some_words_cost_none_its_verdict():
    script = [(text, 5 * (index % 3 > 0)) for index, (text, _) in enumerate(WARM_UP)]
    model = fit_script(script, display={"counted": [not points for _, points in script]})
    assert set(list_outcomes(model, *dict(script))) == {"landed"}


def test_bonus_words_in_the_score_are_not_taken_for_its_counting():
    script = [(text, 0 if index % 7 == 0 else 2) for index, (text, _) in enumerate(WARM_UP)]
    display = {"counted": [not points for _, points in script]}
    model = fit_script(script, 0.6, display, incomplete_display=1.0)
    assert not model.display.counts_up
    assert set(list_outcomes(model, *dict(script))) == {"landed"}


def test_display_that_is_known_to_be_incomplete_stays_so_however_many_words_show():
    script = [(f"{text}{letter}", points) for text, points in WARM_UP for letter in "fghijklmno"]
    model = fit_script([*script, ("zoa", 0)], 0.3, incomplete_display=1.0)
    assert 0.1 < model.word_estimates["zoa"].found < 0.9


def test_number_that_never_moves_proves_nothing():
    assert list_outcomes(fit_script([("zoa", 0)] * 4), "zoa") == ["unconfirmed"]


def test_transient_misreading_is_no_gain():
    attempts = build_attempts([*dict(WARM_UP), "zoa"])
    frames = build_frames(attempts, [5] * 20 + [0])
    frames[211] = frames[211]._replace(points=180)
    assert list_outcomes(fit_model(attempts, frames), "zoa") == ["dropped"]


def test_silence_is_unconfirmed_until_the_display_is_shown_to_be_complete():
    assert list_outcomes(fit_script([("jet", 5), ("zoa", 0), ("qat", 5)]), "zoa") == ["unconfirmed"]
    assert list_outcomes(fit_script([*WARM_UP, ("zoa", 0)]), "zoa") == ["dropped"]


@pytest.mark.parametrize("priors", [{"incomplete_display": 1.0}, {"found_earlier": 0.2}], ids=str)
def test_silence_is_unconfirmed_if_the_word_may_be_a_bonus_or_found_earlier(priors):
    assert list_outcomes(fit_script([*WARM_UP, *[("zoa", 0)] * 4], **priors), "zoa") == ["unconfirmed"]


def test_refusal_needs_more_misses_in_a_game_that_drops_gestures():
    lossy = [(f"y{letter}", points) for letter in "abcdefgh" for points in (0, 5)]
    assert list_outcomes(fit_script([*WARM_UP, *[("zoa", 0)] * 5]), "zoa") == ["refused"]
    assert list_outcomes(fit_script([*WARM_UP, *lossy, *[("zoa", 0)] * 5]), "zoa") != ["refused"]


def test_gain_after_a_missed_lift_may_be_for_a_word_that_joins_two_gestures():
    script = [*WARM_UP, ("poke", 0), ("rose", 9), ("poker", 0), ("zoa", 0)]
    texts, earned = zip(*script, strict=True)
    attempts = build_attempts(texts)
    attempts[-3] = replace(attempts[-3], idle_s=0)
    points = dict(WARM_UP) | {"poke": 4, "rose": 4, "poker": 9}
    model = fit_model(attempts, build_frames(attempts, earned), points=points)
    assert list_outcomes(model, "poker", "zoa") == ["unconfirmed", "dropped"]


def test_gain_that_a_mistrace_explains_proves_neither_word():
    points = dict(WARM_UP) | {"coat": 4, "cat": 1}
    model = fit_script([*WARM_UP, ("coat", 1), ("cat", 0)], points=points)
    assert list_outcomes(model, "coat", "cat", "wde") == ["unconfirmed", "unconfirmed", "landed"]
    assert model.word_estimates["coat"].unclaimed > 0.1


def test_word_that_the_next_gesture_submits_is_not_dropped():
    attempts = build_attempts([*dict(WARM_UP), "jet", "qat", "qat"], ends_with_tap=True)
    points = dict(WARM_UP) | {"jet": 10, "qat": 40}
    model = fit_model(attempts, build_frames(attempts, [5] * 20 + [0, 10, 40]), points=points)
    assert model.word_estimates["jet"].found > 0.5
    assert model.attempt_posteriors[21].mistraced > 0.5


def test_evidence_outlasts_a_change_of_the_source_of_frames():
    attempts = build_attempts([*dict(WARM_UP), "zoa"])
    frames = build_frames(attempts, [5] * 20 + [0])
    model = fit_model(attempts, frames, source_since_s=24, model=fit_model(attempts, frames))
    assert model.display.latency is None
    assert list_outcomes(model, "waa", "zoa") == ["landed", "dropped"]


def test_changing_board_is_evidence_without_any_number():
    effects = {"ten": Effect.WHOLE, "zoa": Effect.NONE, "jet": Effect.UNKNOWN}
    attempts = [each.having(effects[each.word.text]) for each in build_attempts(effects)]
    assert list_outcomes(fit_model(attempts), *effects) == ["landed", "dropped", "unconfirmed"]


def list_word_events(attempts, get_texts, field="added"):
    """`get_texts` receives the texts that have been played."""
    texts = [attempt.word.text for attempt in attempts]
    return [
        WordsDisplayed(
            each.ended_s + 0.5, each.ended_s + 0.4, **{field: frozenset(get_texts(texts[: index + 1]))}
        )
        for index, each in enumerate(attempts)
    ]


@pytest.mark.parametrize("field", ["added", "marked"])
def test_word_list_confirms_words_without_any_number(field):
    attempts = build_attempts([*list(dict(WARM_UP))[:10], "zoa", *list(dict(WARM_UP))[10:]])
    model = fit_model(attempts, events=list_word_events(attempts, lambda texts: set(texts) - {"zoa"}, field))
    assert list_outcomes(model, "wbe", "zoa", "wca") == ["landed", "unconfirmed", "landed"]
    assert model.word_estimates["zoa"].unclaimed > 0.01


def test_echo_confirms_nothing():
    attempts = build_attempts(dict(WARM_UP))
    model = fit_model(attempts, events=list_word_events(attempts, lambda texts: texts[-1:]))
    assert not model.sightings.listed


def test_list_of_every_try_does_not_overrule_the_score():
    script = [(text, 5 * (index % 4 != 3)) for index, (text, _) in enumerate(WARM_UP)]
    attempts = build_attempts(dict(script))
    frames = build_frames(attempts, dict(script).values())
    model = fit_model(attempts, frames, list_word_events(attempts, set), incomplete_display=1e-4)
    assert "landed" not in list_outcomes(model, *(text for text, points in script if not points))


def test_word_that_moves_before_it_is_played_is_not_marked():
    attempts = build_attempts(["jet", "zoa", "qat"])
    events = list_word_events(attempts, lambda _: ["jet", "zoa"], "marked")
    assert fit_model(attempts, events=events).sightings.listed == {"jet"}


def test_listed_word_that_was_not_played_suggests_a_mistrace():
    attempts = build_attempts(["coat", *dict(WARM_UP)])
    frames = build_frames(attempts, [5] * 21)

    def get_mistrace_probability(first_listed):
        events = list_word_events(attempts, lambda texts: [first_listed, *texts[1:]])
        return fit_model(attempts, frames, events).attempt_posteriors[0].mistraced

    assert get_mistrace_probability("oat") > 100 * get_mistrace_probability("coat")


@pytest.mark.parametrize("seed", range(6))
def test_no_verdict_is_false_in_a_random_round(seed):
    rng = random.Random(seed)
    script = [
        (f"{first}{second}x", rng.choice((0, 1, 1, 2, 5))) for first in "abcde" for second in "fghijklm"
    ]
    display = {"latency_s": rng.uniform(0, 0.6), "counted": [points for _, points in script]}
    model = fit_script(
        [("first", 9), *script],
        rng.uniform(0.25, 0.9),
        display | {"counted": [1, *display["counted"]]},
        incomplete_display=1e-4,
    )
    outcomes = list_outcomes(model, *dict(script))
    expected = ["landed" if points else "dropped" for _, points in script]
    assert all(outcome in (truth, "unconfirmed") for outcome, truth in zip(outcomes, expected, strict=True))
    assert outcomes.count("unconfirmed") < len(script) / 2
