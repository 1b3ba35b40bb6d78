"""The page as a person uses it, in a real browser."""

import base64
import io
from dataclasses import replace
from itertools import islice, product
from string import ascii_lowercase

import numpy as np
import pytest
from PIL import Image

from bot.answers.pictures import correct_reading
from bot.board.grid import Board
from bot.board.tile import Tile
from bot.board.word import Word
from bot.games.controls import Entry
from bot.play.result import Gesture, Outcome
from bot.report.page import solution_page
from bot.report.page_content import encode_image
from bot.report.round_page import build_round_page
from bot.report.run_page import run_page
from bot.report.runs import RoundSummary
from tests.support.results import BOARD, SCREEN, WORDS, result

pytestmark = pytest.mark.slow

playwright = pytest.importorskip("playwright.sync_api", reason="playwright is not installed")
expect = playwright.expect

PHONE = {"viewport": {"width": 360, "height": 700}, "has_touch": True, "is_mobile": True}


def pictured():
    return solution_page("A board", BOARD, WORDS, (SCREEN.draw(), SCREEN.reading))


def played(**changes):
    return build_round_page("A round", result(**changes)).to_html()


def drawn_path(page):
    corners = page.locator("#trail .line").get_attribute("points").split()[1:]
    centres = SCREEN.reading.layout.centres
    return tuple(centres.index(tuple(map(int, corner.split(",")))) for corner in corners)


def listed(page):
    return page.locator("#words .text").all_inner_texts()


def test_the_mouse_and_the_arrow_keys_choose_a_word_and_draw_its_path(show):
    page = show(pictured())
    assert listed(page) == [word.text for word in WORDS]
    assert drawn_path(page) == WORDS[0].path
    for key, index in (("ArrowDown", 1), ("ArrowDown", 2), ("ArrowUp", 1)):
        page.keyboard.press(key)
        assert drawn_path(page) == WORDS[index].path
    page.get_by_role("option", name="rain, 1 point").click()
    page.keyboard.press("ArrowDown")
    assert drawn_path(page) == WORDS[3].path
    expect(page.get_by_role("listbox").get_by_role("option", selected=True)).to_contain_text("rain")
    expect(page.locator("#chosen")).to_contain_text("row 1 column 2, row 1 column 3")


def test_the_filter_ignores_case_and_accents_and_prefers_a_whole_word(show):
    page = show(pictured())
    for typed, words, chosen in (("RAIN", ["train", "rain"], 3), ("low", ["löwe"], 2)):
        page.get_by_label("Filter words").fill(typed)
        assert listed(page) == words
        assert drawn_path(page) == WORDS[chosen].path
    page.get_by_label("Filter words").fill(".*")
    expect(page.locator("#count")).to_have_text("No word matches")
    expect(page.locator("#trail *")).to_have_count(0)


def test_word_typed_in_full_selects_that_spelling(show):
    page = show(solution_page("Twins", BOARD, [Word("tär", 2, (0, 1, 2)), Word("tar", 1, (4, 5, 6))]))
    for typed, expected in ("tar", "tar"), ("TÄR", "tär"), ("Tar", "tar"), ("ta\u0308r", "tär"):
        page.get_by_label("Filter words").fill(typed)
        expect(page.locator("#chosen strong")).to_have_text(expected)


def test_falling_moves_are_in_order_and_each_on_its_own_board(show, wordswipe, tmp_path):
    options = "--game", "cascade-clear", "--mission", "cat,dog", "--html", tmp_path / "moves.html"
    assert wordswipe("solve", "DOX/CAT/XXG", *options).code == 0
    page = show((tmp_path / "moves.html").read_text("utf-8"))
    expect(page.locator("#count")).to_have_text("2 words, in playing order")
    for caption, letters in ("Move 1: cat", "DOXCATXXG"), ("Move 2: dog", "DOXXXG"):
        expect(page.locator("#chosen")).to_contain_text(caption)
        assert "".join(page.locator("#board > text").all_text_contents()) == letters
        page.keyboard.press("ArrowDown")


def test_corrected_and_uncertain_tiles_show_what_was_read(show):
    reading = correct_reading(replace(SCREEN.reading, unsure=frozenset({0, 15})), {0: Tile("Z")})
    page = show(solution_page("Fixed", reading.board, WORDS, (SCREEN.draw(), reading)))
    assert page.locator("#board > text").all_text_contents() == ["Z"]
    expect(page.locator(".tag.replaced")).to_have_text(BOARD.tiles[0].face)
    expect(page.locator(".tag.uncertain")).to_have_text(BOARD.tiles[15].face)
    expect(page.locator("#doubt")).to_contain_text(f"Corrected: Z, read as {BOARD.tiles[0].face}.")


def test_long_screenshot_is_cropped_around_the_board_before_it_is_shrunk():
    screen, layout = SCREEN.draw(), SCREEN.reading.layout
    pixels = np.pad(screen, ((9000, 6000), (0, 0), (0, 0)))
    layout = replace(layout, centres=tuple((x, y + 9000) for x, y in layout.centres))
    picture = encode_image(pixels, layout)
    image = np.asarray(Image.open(io.BytesIO(base64.b64decode(picture["source"].partition(",")[2]))))
    left, top, width, height = picture["box"]
    assert (image.shape[:2], width) == ((height, width), screen.shape[1])
    assert top <= layout.box[1] < layout.box[3] <= top + height
    assert np.abs(image[..., ::-1].astype(int) - pixels[top : top + height, left:]).mean() < 3


@pytest.mark.parametrize("make", [pictured, played])
def test_on_a_phone_a_tapped_word_and_its_path_are_both_in_sight(show, make):
    page = show(make(), **PHONE)
    word = page.get_by_role("option", name="pain")
    word.tap()
    assert drawn_path(page) == WORDS[1].path
    expect(word).to_be_in_viewport(ratio=1)
    expect(page.locator("#board")).to_be_in_viewport(ratio=1)
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    close_px = page.locator("#trail").bounding_box()["width"]
    page.get_by_role("button", name="Whole picture").tap()
    assert page.locator("#trail").bounding_box()["width"] < close_px


def test_fifty_thousand_words_make_few_rows_and_all_can_be_reached(show):
    texts = ["".join(letters) for letters in islice(product(ascii_lowercase, repeat=4), 50_000)]
    page = show(solution_page("Many", BOARD, [Word(text, 1, (0, 1, 2, 3)) for text in texts]))
    page.get_by_role("listbox").press("End")
    expect(page.get_by_role("option", name=texts[-1])).to_be_in_viewport()
    page.get_by_role("listbox").evaluate("list => list.scrollTop = list.scrollHeight / 2")
    expect(page.get_by_role("option", name=texts[25_001])).to_be_in_viewport()
    assert len(listed(page)) < 200
    assert listed(page) == sorted(listed(page))


def test_a_typed_board_is_drawn_even_with_no_words(show):
    page = show(solution_page("Typed", Board.from_faces([["Qu", ""], ["U/M", "-ER"]]), []))
    assert page.locator("#board text").all_text_contents() == ["Qu", "U/M", "-ER"]
    page.keyboard.press("ArrowDown")
    expect(page.locator("#count")).to_have_text("No words on this board")


def test_markup_in_titles_tiles_and_words_stays_text(show):
    text = "</script><!-- <b>\"$title\" & 'co'</b>"
    page = show(solution_page(f"{text}\udcff", Board.from_faces([[text]]), [Word(text, 1, (0,))]))
    assert page.title() == page.locator("h1").inner_text() == f"{text}?"
    assert listed(page) == [text]
    expect(page.locator("b")).to_have_count(0)


def test_a_round_adds_its_score_and_its_losses(show):
    page = show(played())
    expect(page.get_by_role("img", name="10 points predicted, 5 points awarded")).to_be_visible()
    expect(page.locator("#chart path")).to_have_count(2)
    page.get_by_label("Kind of word").select_option("dropped")
    assert listed(page) == ["pain"]
    page.get_by_role("button", name="löwe").click()
    assert drawn_path(page) == WORDS[2].path


def test_word_planned_for_a_later_board_is_marked(show):
    page = show(played(words=(WORDS[0], Word("fell", 1, (0, 1, 2, 3)), Word("grew", 1, (14, 15, 16, 17)))))
    expect(page.locator("#chosen")).not_to_contain_text("a later board")
    for word in ("fell", "grew"):
        page.get_by_role("option", name=word).click()
        expect(page.locator("#chosen")).to_contain_text(f"{word} · 1 point, planned for a later board")
        expect(page.locator("#chosen")).to_contain_text("Only the first board is shown")
        expect(page.locator("#board image")).not_to_have_css("opacity", "1")
    page.get_by_role("option", name="train").click()
    expect(page.locator("#board image")).to_have_css("opacity", "1")


def test_a_round_in_which_nothing_happened_says_so(show):
    page = show(played(gestures=(), outcomes={}, scores=(), awarded=None, seconds=0.0))
    expect(page.locator("#totals")).to_contain_text("not read")
    assert "NaN" not in page.locator("#chart").inner_html()
    assert page.locator("#losses h2").all_inner_texts() == ["Dropped: not known", "Refused: not known"]


def test_a_round_claims_no_more_than_it_knows_and_lists_the_best_first(show):
    outcomes = {"train": Outcome.LANDED, "pain": Outcome.UNCONFIRMED, "rain": Outcome.DROPPED}
    reading = replace(SCREEN.reading, unsure=frozenset({15}))
    page = show(played(words=WORDS[::-1], outcomes=outcomes, awarded=None, reading=reading))
    assert listed(page) == [word.text for word in WORDS]
    headings = page.locator("#losses h2").all_inner_texts()
    assert headings == ["Dropped: at least 1", "Refused: not known", "Unconfirmed: 1"]
    expect(page.locator("#totals")).to_contain_text("not settled")
    expect(page.get_by_text("1 tile that may be misread")).to_be_visible()


def test_taps_and_buttons_are_drawn(show):
    gestures = (
        Gesture(((20, 60),), WORDS[0], 0, 0, 33, "clear"),
        Gesture(((0, 0),), WORDS[0], 0, 1, 33),
        Gesture(((50, 60),), WORDS[0], 1, 2, 33, "submit"),
        Gesture(((20, 60),), WORDS[1], 2, 3, 33, "clear"),
    )
    page = show(played(gestures=gestures, outcomes={"train": Outcome.LANDED}, entry=Entry.TAP_SUBMIT))
    rings = page.locator("#trail .tap").evaluate_all(
        "all => all.map(r => [r.cx.baseVal.value, r.cy.baseVal.value])"
    )
    assert rings == [[*SCREEN.reading.layout.centres[cell]] for cell in WORDS[0].path] + [[50, 60]]
    expect(page.locator("#chosen")).to_contain_text("tapped, then submit")
    assert page.locator("#losses h2").all_inner_texts() == ["Dropped: none", "Refused: none"]


def test_a_players_words_are_shown_with_the_missed_and_the_invalid(show):
    invalid = {"<b>x": "too short"}
    page = show(solution_page("Mine", BOARD, WORDS[::2], found=WORDS[1::2], invalid=invalid))
    expect(page.locator("header")).to_contain_text("You found 2 words, 4 of 11 points")
    assert page.locator("#words .note").all_inner_texts() == ["missed", "found", "missed, rare", "found"]
    assert page.locator("#losses li").all_inner_texts() == ["<b>x: too short"]
    page.get_by_role("button", name="pain").click()
    expect(page.locator("#chosen")).to_contain_text("pain · 3 points")


def test_a_run_lists_its_rounds_above_the_first(show, tmp_path):
    rounds = [
        replace(RoundSummary.of(result(), 1, []), page=tmp_path / "page.html"),
        replace(RoundSummary.of(result(), 2, ["<b>Bad"]), page=tmp_path / "a #1-2.html"),
        RoundSummary(number=3, seconds=9, failures=("No board.",), last_frame=tmp_path / "in" / "3.png"),
    ]
    page = show(run_page(rounds, build_round_page("Round 1", result()), tmp_path), **PHONE)
    expect(page.locator("#run dl")).to_contain_text("10 awarded, 22 possible")
    results = page.locator("#run .result").all_inner_texts()
    assert results == ["time ran out; refused löwe", "<b>Bad", "No board. Last\xa0frame"]
    links = page.locator("#run a").evaluate_all("all => all.map(link => link.href)")
    assert links[1:] == [rounds[1].page.as_uri(), rounds[2].last_frame.as_uri()]
    assert listed(page) == [word.text for word in WORDS]
    assert page.evaluate("document.documentElement.scrollWidth") == 360
