"""The pages of played rounds, in a real browser at a phone's width and a desktop's."""

from dataclasses import replace

import pytest

from bot.board.grid import Board
from bot.board.word import Word
from bot.play.result import Outcome, PlayedMove, TimeUsage
from bot.report.round_page import build_round_page
from bot.report.run_page import run_page, single_page
from bot.report.runs import RoundSummary
from tests.support.results import BOARD, WORDS, all_words, result

pytestmark = pytest.mark.slow

expect = pytest.importorskip("playwright.sync_api", reason="playwright is not installed").expect

FALLEN_BOARD = Board.from_faces(["FELL", "WXYZ"])
FALLEN_WORD = Word("fell", 4, (0, 1, 2, 3))


@pytest.fixture(params=[390, 1280])
def show_html(request, show):
    def open_page(html):
        page = show(html, viewport={"width": request.param, "height": 760})
        assert page.evaluate("document.documentElement.scrollWidth") == request.param
        return page

    return open_page


def build_html(round_result, has_threshold=False):
    summary = RoundSummary.of(round_result, 1, [], has_threshold)
    return single_page(summary, build_round_page("A round", round_result))


def test_good_round_begins_with_its_score_and_passes_only_a_threshold(show_html):
    page = show_html(build_html(all_words(Outcome.LANDED)))
    expect(page.get_by_text("11 points. Words: 4 of 4 played (4 landed).")).to_be_in_viewport(ratio=1)
    expect(page.locator("#verdict")).to_have_count(0)
    # The last frame with a score showed 5.
    expect(page.get_by_role("img", name="11 points awarded")).to_be_visible()
    page = show_html(build_html(all_words(Outcome.LANDED), has_threshold=True))
    expect(page.locator("#verdict")).to_have_text("Passed: 1 round.")


def test_round_without_points_gives_its_cause_and_its_unfinished_level(show_html):
    page = show_html(build_html(all_words(Outcome.REFUSED, awarded=0, scores=(), missing_texts=("<b>x",))))
    for text in ("0 points. Words", "Unfinished. Not found: <b>x", "The game refused 4 of 4"):
        expect(page.get_by_text(text)).to_be_in_viewport(ratio=1)
    expect(page.get_by_text("Passed")).to_have_count(0)


def test_each_move_of_a_falling_round_is_drawn_on_its_own_board(show_html):
    moves = (
        PlayedMove(WORDS[0], BOARD, 0.5, 1, 1, "Its tiles were used."),
        PlayedMove(FALLEN_WORD, FALLEN_BOARD, 2, 2.5, 1, "The board did not change."),
        PlayedMove(FALLEN_WORD, FALLEN_BOARD, 3, 3.5, 2, "Its tiles were used."),
    )
    round_result = result(words=(WORDS[0], FALLEN_WORD), moves=moves, time_usage=TimeUsage(1, 1.5, 0.5))
    page = show_html(build_html(round_result))
    assert [text.split("\n") for text in page.locator("#moves li").all_inner_texts()] == [
        ["0.5 s", "train", "Its tiles were used."],
        ["2.0 s", "fell", "The board did not change."],
        ["3.0 s", "fell", "Try 2. Its tiles were used."],
    ]
    expect(page.locator("#time-usage")).to_have_text("Time: entering 1.0 s, waiting 1.5 s, retries 0.5 s.")
    for control in (page.locator("#moves button").last, page.get_by_role("option", name="fell")):
        control.click()
        assert page.locator("#board > text").all_text_contents() == list("FELLWXYZ")
        expect(page.locator("#trail .line")).to_have_attribute("points", "50,50 50,50 150,50 250,50 350,50")
        expect(page.locator("#trail")).to_be_in_viewport()
        page.locator("#moves button").first.click()
        expect(page.locator("#board image")).to_be_in_viewport()
        expect(page.locator("#board .tile")).to_have_count(0)


def test_links_lead_through_a_run_of_three(show_html, tmp_path):
    files = [tmp_path / name for name in ("page.html", "page-2.html", "page-3.html")]
    results = [all_words(Outcome.LANDED), result(), result(missing_texts=("rain",))]
    rounds = [
        replace(RoundSummary.of(results[index], index + 1, []), page=files[index]) for index in range(3)
    ]
    pages = [build_round_page(f"Round {index + 1}", each) for index, each in enumerate(results)]
    files[1].write_text(single_page(rounds[1], pages[1], {"Next round": files[2]}), "utf-8")
    files[2].write_text(single_page(rounds[2], pages[2], {"All rounds": files[0]}), "utf-8")
    page = show_html(run_page(rounds, pages[0], tmp_path))
    expect(page.locator("#run .result").last).to_contain_text("level unfinished")
    for link, heading in (("Round 2", "Round 2"), ("Next round", "Round 3"), ("All rounds", "3 rounds")):
        page.get_by_role("link", name=link).click()
        expect(page.locator("h1").first).to_contain_text(heading)
