import pytest

import bot
from bot.board.tile import Bonus, Tile
from bot.games.catalogue import Catalogue
from bot.games.rules import Rules
from bot.play.inference.acceptance_model import AcceptanceModel, Validity
from bot.play.inference.scoring_model import ScoreDelta, ScoringModel
from tests.support.trials import SPARSE

VALUES = {"c": 3, "x": 8, "w": 4, "z": 10, "j": 8, "k": 5, "b": 3, "q": 10, "v": 4, "m": 3}


@pytest.fixture(scope="module")
def words():
    return bot.solve(SPARSE)


def to_validities(posteriors):
    """Return the evidence that gives these posteriors from even priors."""
    return {text: Validity(each, (each + 1e-4) / (1 - each + 1e-4)) for text, each in posteriors.items()}


def fitted(words, pay, count=30):
    model = ScoringModel(dict.fromkeys(words, SPARSE), Rules(Catalogue().get("boggle")))
    return model.fit([ScoreDelta((word.text,), pay(word.text)) for word in words[::2][:count]])


@pytest.mark.parametrize(
    ("pay", "description"),
    [
        (lambda text: {3: 100, 4: 400, 5: 800, 6: 1400}[len(text)], "points by length 3:100 4:400 5:800"),
        (lambda text: sum(VALUES.get(letter, 1) for letter in text), "points by letter values"),
        (lambda text: len(text) * sum(VALUES.get(letter, 1) for letter in text), "letter values and length"),
    ],
)
def test_a_scoring_is_found_and_prices_words_not_yet_played(words, pay, description):
    fit = fitted(words, pay)
    assert fit.is_disproved
    assert description in fit.description
    assert len(fit.confirmed_points) > 60
    assert all(points == pay(text) for text, points in fit.confirmed_points.items())


def test_a_scoring_that_has_predicted_nothing_gives_no_prices(words):
    assert not fitted(words, lambda text: 100 * len(text), count=2).confirmed_points


@pytest.mark.parametrize(
    ("others", "lengths"), [([], {3, 4, 5, 6}), ([ScoreDelta(("next", "coat"), 3)], {3, 5, 6})]
)
def test_a_profile_holds_between_the_lengths_paid_unless_one_was_paid_otherwise(words, others, lengths):
    paid = [ScoreDelta((word.text,), word.score) for word in words if len(word.text) in (3, 6)]
    fit = ScoringModel(dict.fromkeys(words, SPARSE), Rules(Catalogue().get("boggle"))).fit(paid + others)
    assert {len(text) for text in fit.confirmed_points} == lengths


def test_one_low_delta_does_not_devalue_all_words_of_its_length(words):
    deltas = [ScoreDelta((word.text,), word.score) for word in words if len(word.text) < 5]
    model = ScoringModel(dict.fromkeys(words, SPARSE), Rules(Catalogue().get("boggle")))
    first, second, other, *_ = (word.text for word in words if len(word.text) == 5)
    assert model.fit([*deltas, ScoreDelta((first,), 1)]).estimates[other] == pytest.approx(2, abs=0.1)
    repeated = [*deltas, ScoreDelta((first,), 1), ScoreDelta((second,), 1)]
    assert model.fit(repeated).estimates[other] == pytest.approx(1)


def test_a_profile_prices_no_length_beyond_those_paid(words):
    fours = [word for word in words if len(word.text) == 4]
    model = ScoringModel(dict.fromkeys(words, SPARSE), Rules(Catalogue().get("boggle")))
    fit = model.fit([ScoreDelta((word.text,), 1) for word in fours[:3]])
    assert (set(fit.confirmed_points), fit.is_disproved) == ({word.text for word in fours}, False)


def test_one_slip_does_not_disprove_a_table(words):
    slip = words[4].text
    assert fitted(words, lambda text: 10 if text == slip else 10 * len(text)).confirmed_points[
        slip
    ] == 10 * len(slip)


def test_points_with_no_formula_price_nothing(words):
    assert not fitted(words, lambda text: int.from_bytes(text.encode()) % 97 + 1).confirmed_points


def test_misses_rule_out_a_length_below_those_that_land(words):
    landed = {word.text: float(len(word.text) > 3) for word in words if not word.is_doubtful}
    found = AcceptanceModel(words, {}, 3).fit(to_validities(landed))
    assert (found.too_short, found.shortest, found.chances["cat"]) == (3, 4, 0)


def test_refusals_of_rare_words_put_the_untried_ones_last(words):
    ranks = dict.fromkeys(("cat", "cow", "eat", "net", "coat", "next", "taxes"), 100)
    landed = {word.text: float(word.text in ranks) for word in words[1::2]}
    found = AcceptanceModel(words, ranks, 3).fit(to_validities(landed))
    untried = [word.text for word in words[::2]]
    assert min(found.chances[text] for text in untried if text in ranks) > 0.4
    assert max(found.chances[text] for text in untried if text not in ranks) < 0.35


def test_a_short_word_list_shows_before_any_word_is_singled_out(words):
    tried = [word.text for word in words if len(word.text) == 4][:20]
    landed = {text: 0.25 * (place >= 16) for place, text in enumerate(tried)}
    assert (
        AcceptanceModel(words, dict.fromkeys(tried, 100), 3).fit(to_validities(landed)).chances["cozens"]
        < 0.2
    )


def test_words_that_probably_landed_do_not_count_against_their_length(words):
    landed = {word.text: 0.7 for word in words if len(word.text) == 4} | {"cat": 1.0}
    assert AcceptanceModel(words, {}, 3).fit(to_validities(landed)).chances["coat"] > 0.5


def test_badges_rank_the_words_of_an_unknown_game_until_the_payments_show_otherwise():
    board = SPARSE.with_tiles({0: Tile("C", Bonus.TW)})
    words = {word.text: word for word in bot.solve(board)}
    model = ScoringModel(
        dict.fromkeys(words.values(), board), Rules(Catalogue().get("boggle")), is_a_guess=True
    )

    def worth_of_the_badge(**paid):
        estimates = model.fit([ScoreDelta((text,), points) for text, points in paid.items()]).estimates
        return estimates["cow"] / estimates["jet"]

    assert worth_of_the_badge() == 3
    assert worth_of_the_badge(cat=30, ten=10, net=11, coat=61, next=20, sea=9) == pytest.approx(3)
    assert worth_of_the_badge(cat=1, ten=1, net=1, coat=1, next=1) == 1


def test_one_payment_makes_no_price_since_it_may_have_been_for_a_slip(words):
    paid = {"cat": 100, "cow": 100, "net": 100, "coat": 400, "next": 400, "taxes": 100}
    model = ScoringModel(dict.fromkeys(words, SPARSE), Rules(Catalogue().get("boggle")))
    prices = model.fit([ScoreDelta((text,), points) for text, points in paid.items()]).confirmed_points
    assert (prices["oxen"], prices.get("taxes")) == (400, None)
