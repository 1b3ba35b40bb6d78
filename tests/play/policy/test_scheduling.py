import pytest

from bot.board.word import Word
from bot.games.catalogue import Catalogue
from bot.play.config import Handicap
from bot.play.events import Plan
from bot.play.inference.acceptance_model import Acceptance
from bot.play.inference.attempt import Attempt
from bot.play.inference.estimator import Estimate, IsolationGaps
from bot.play.inference.pace import SAFE
from bot.play.inference.scoring_model import ScoringFit
from bot.play.inference.verdicts import WordPosterior, WordVerdict
from bot.play.policy.handicap import HandicapLimiter
from bot.play.policy.scheduling import ScheduledWord, Scheduler, TimeCosts
from bot.play.policy.spacing import WordSpacing
from bot.play.result import Outcome

POINTS = {"cat": 1, "coat": 1, "taxes": 2, "cozens": 3, "coaxers": 5}
WORDS = [Word(text, 1, ()) for text in POINTS]


def build_verdict(found, retry_probability=None):
    posterior = WordPosterior(found, retry_probability or 0, 1, 1, True, False, True)
    return WordVerdict(Outcome.UNCONFIRMED, posterior, retry_probability)


def build_scheduler(probabilities=(), verdicts=(), remaining_s=60, refused_earlier=(), costs=(), **estimate):
    attempts = [Attempt(Word(text, 1, ()), 0, 1, SAFE, 0, 0.95) for text in dict(verdicts)]
    scheduler = Scheduler(attempts, refused_earlier)
    acceptance = Acceptance(dict.fromkeys(POINTS, 0.95) | dict(probabilities), 0, surest=frozenset({"cat"}))
    estimate = Estimate(
        dict(verdicts), acceptance=acceptance, **{"scoring": ScoringFit(POINTS, POINTS)} | estimate
    )
    time_costs = TimeCosts(lambda word: len(word.text) / 20, **dict(costs))
    scheduler.rebuild(WORDS, Plan(), estimate, time_costs, remaining_s)
    return scheduler


def play_all(scheduler, remaining_s=60, **handicap):
    limiter, texts = HandicapLimiter(Handicap(**handicap), scheduler), []
    while scheduled := limiter.select(scheduler.list_eligible(remaining_s)):
        scheduler.mark_played(scheduled)
        texts.append(scheduled.word.text)
    return texts


def get_second_gap_s(scheduler, remaining_s):
    spacing, (first, second, *_) = WordSpacing(scheduler), scheduler.queue
    spacing.record(first, 0, remaining_s)
    scheduler.mark_played(first)
    return spacing.get_gap_s(second, remaining_s)


def test_order_is_by_expected_points_per_second():
    assert play_all(build_scheduler({"cozens": 0.2, "cat": 0})) == ["coaxers", "taxes", "coat", "cozens"]


def test_unlikely_word_goes_last_where_a_refusal_costs_time():
    assert play_all(build_scheduler({"coaxers": 0.6}))[0] == "cozens"
    assert play_all(build_scheduler({"coaxers": 0.6}, costs={"refusal_s": 2}))[-1] == "coaxers"


def test_transition_time_favours_longer_words():
    assert play_all(build_scheduler({"coaxers": 0.65}))[0] == "cozens"
    assert play_all(build_scheduler({"coaxers": 0.65}, costs={"transition_s": 2}))[0] == "coaxers"


@pytest.mark.parametrize(
    ("remaining_s", "landed", "expected"),
    [
        (60, None, "cat coaxers cozens taxes coat"),
        (1, None, "coaxers cozens taxes cat coat"),
        (60, 0.0, "cat cozens taxes coat"),
        (60, 1.0, "cozens taxes cat coat"),
    ],
)
def test_words_refused_earlier_go_last_unless_time_is_short_or_one_lands(remaining_s, landed, expected):
    verdicts = {} if landed is None else {"coaxers": build_verdict(landed)}
    scheduler = build_scheduler((), verdicts, remaining_s, refused_earlier=POINTS.keys() - {"cat"})
    assert play_all(scheduler) == expected.split()


def test_word_that_cannot_finish_is_not_started():
    assert play_all(build_scheduler(), remaining_s=0.21) == ["cat", "coat"]


@pytest.mark.parametrize(("probability", "index"), [(0.9, 0), (0.55, 1), (0.05, 4)])
def test_retry_is_ranked_by_its_probability(probability, index):
    scheduler = build_scheduler(verdicts={"coaxers": build_verdict(0, probability)})
    assert play_all(scheduler).index("coaxers") == index


@pytest.mark.parametrize(("probability", "required_s"), [(0.05, 1.1), (0.15, 1.25)])
def test_time_is_reserved_for_a_promising_retry(probability, required_s):
    verdict = build_verdict(0.5, probability)
    assert build_scheduler(verdicts={"cat": verdict}).required_s == pytest.approx(required_s)


def test_handicap_stops_at_its_target_or_word_count():
    assert sum(map(POINTS.get, play_all(build_scheduler(), target_score=9))) == 9
    assert play_all(build_scheduler(), max_words=2) == ["coaxers", "cozens"]


@pytest.mark.parametrize(("remaining_s", "gap_s"), [(60, 0.6), (1, 0)])
def test_words_are_isolated_only_in_spare_time(remaining_s, gap_s):
    assert get_second_gap_s(build_scheduler(gaps=IsolationGaps(0.6, 0.6)), remaining_s) == gap_s


@pytest.mark.parametrize(("is_disproved", "expected_gaps_s"), [(True, [0.6] * 3), (False, [0.6, 0.6, 0])])
def test_confirmed_profile_needs_one_isolated_word_of_each_length(is_disproved, expected_gaps_s):
    scoring = ScoringFit({}, POINTS, Catalogue().get("boggle"), is_disproved)
    scheduler = build_scheduler(scoring=scoring, gaps=IsolationGaps(0.3, 0.6), needs_word_points=True)
    spacing, gaps_s = WordSpacing(scheduler), []
    for text in "cat", "coat", "next", "oxen":
        scheduled = ScheduledWord(Word(text, 1, ()), 0.95, 0.2)
        gaps_s.append(spacing.get_gap_s(scheduled, remaining_s=1))
        spacing.record(scheduled, gaps_s[-1], remaining_s=1)
    assert gaps_s[1:] == expected_gaps_s
