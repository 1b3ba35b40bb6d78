"""The page of `wordswipe serve` in a real browser, often while its answers are delayed."""

import io
import json
from pathlib import Path

import pytest
from PIL import Image

import bot
from bot.board.typed import parse_board
from tests.support import live
from tests.support.serving import encode_image
from tests.support.trials import game_on

pytestmark = pytest.mark.slow

expect = pytest.importorskip("playwright.sync_api", reason="playwright is not installed").expect

SCREENSHOTS = Path(__file__).parents[2] / "fixtures" / "screenshots"
CLASSIC = SCREENSHOTS / "classic.png"
BONUSES = SCREENSHOTS / "bonuses.png"
WHEEL = SCREENSHOTS.parent / "puzzles" / "wheel.png"
CLASSIC_LETTERS = "PERS LATG SINE TERS"
PORTRAIT = {"width": 320, "height": 454}
LANDSCAPE = {"width": 844, "height": 340}


class RequestDelay:
    """Holds the page's POST requests until `release`."""

    def __init__(self, page):
        self._page, self._routes = page, []
        page.route(lambda url: "/uploads" in url or url.endswith("/answer"), self._handle)

    def _handle(self, route):
        if self._routes is None:
            route.continue_()
        else:
            self._routes.append(route)

    def release(self):
        routes, self._routes = self._routes, None
        for route in routes:
            route.continue_()
        wait_for_answer(self._page)


@pytest.fixture(scope="module")
def browser_page(browser):
    expect.set_options(timeout=30_000)
    return browser.new_context(has_touch=True, is_mobile=True).new_page()


@pytest.fixture
def page(browser_page, server):
    """Afterwards it must have raised no error, and requested nothing from any other server."""
    page, errors = browser_page, []

    def check_origin(request):
        if not request.url.startswith(("http://127.0.0.1:", "data:", "blob:")):
            errors.append(request.url)

    listeners = {"pageerror": lambda error: errors.append(error), "request": check_origin}
    for event, listener in listeners.items():
        page.on(event, listener)
    page.set_viewport_size({"width": 1280, "height": 800})
    page.goto(server.url)
    yield page
    page.unroute_all(behavior="ignoreErrors")
    for event, listener in listeners.items():
        page.remove_listener(event, listener)
    assert not errors


def wait_for_answer(page):
    expect(page.locator("#served")).to_have_attribute("aria-busy", "false")


def upload_image(page, image):
    is_path = isinstance(image, Path)
    file = image if is_path else {"name": "a.png", "mimeType": "image/png", "buffer": image}
    page.set_input_files("#file", file)
    wait_for_answer(page)


def type_letters(page, letters):
    page.get_by_label("Letters").fill(letters)
    page.get_by_role("button", name="Solve").click()
    wait_for_answer(page)


def correct_tile(page, cell, face):
    page.locator(".tile-button").nth(cell).click()
    page.locator("[name=face]").fill(face)
    page.keyboard.press("Enter")


def get_rows(page):
    return page.locator("#board").get_attribute("aria-label").partition(": ")[2].replace(" ", "").split(";")


def list_words(page):
    return page.locator("#words .text").all_inner_texts()


def test_reading_is_shown_and_hints_ticked_meanwhile_hide_the_answers(page):
    delay = RequestDelay(page)
    page.set_input_files("#file", CLASSIC)
    expect(page.get_by_text("Reading the picture…")).to_be_in_viewport()
    page.get_by_role("switch").check()
    delay.release()
    expect(page.locator("#chosen")).to_contain_text("A word starts at")
    expect(page.locator("#trail .step")).to_have_count(1)
    expect(page.get_by_role("button", name="Sheet")).to_be_disabled()
    assert bot.solve(CLASSIC_LETTERS)[0].text not in page.locator("body").inner_text()
    page.get_by_role("button", name="Next").click()
    page.keyboard.press("ArrowRight")
    expect(page.locator("#trail .step")).to_have_count(2)


def test_corrections_and_a_game_add_up_while_answers_are_delayed(page):
    upload_image(page, CLASSIC)
    delay = RequestDelay(page)
    correct_tile(page, 0, "z")
    correct_tile(page, 5, "o")
    page.get_by_label("Game").select_option("wordhunt")
    delay.release()
    expected = bot.solve("ZERS LOTG SINE TERS", game="wordhunt")
    assert get_rows(page) == ["ZERS", "LOTG", "SINE", "TERS"]
    expect(page.locator("#summary")).to_contain_text(f"{len(expected):,} words")
    expect(page.locator("#chosen")).to_contain_text(f"{expected[0].text} · {expected[0].score:,} points")
    expect(page.locator("#doubt")).to_have_text("Corrected: Z, read as P; O, read as A.")


def test_image_is_uploaded_once_and_again_only_after_eviction(page):
    uploads = []
    page.route("**/uploads*", lambda route: (uploads.append(route.request.url), route.continue_()))
    upload_image(page, CLASSIC)
    correct_tile(page, 0, "z")
    page.get_by_label("Order").select_option("alpha")
    wait_for_answer(page)
    assert len(uploads) == 1
    page.route("**/answer", lambda route: route.fulfill(status=410, json={"error": "Evicted."}), times=1)
    correct_tile(page, 1, "o")
    wait_for_answer(page)
    assert (len(uploads), get_rows(page)[0]) == (2, "ZORS")


def test_last_board_never_returns_while_the_next_is_read(page):
    upload_image(page, CLASSIC)
    delay = RequestDelay(page)
    correct_tile(page, 0, "z")
    page.set_input_files("#file", BONUSES)
    expect(page.locator("#board")).to_be_hidden()
    page.get_by_label("Game").select_option("ruzzle")
    delay.release()
    assert get_rows(page)[0] == "STAM"
    expect(page.locator("#summary")).to_contain_text("Ruzzle")


def test_dialog_edits_bonus_and_value_and_shows_its_errors(page):
    upload_image(page, BONUSES)
    assert page.locator("#board .bonus").all_text_contents() == ["TL", "DW", "DL", "TW"]
    page.get_by_role("button", name="Correct K in row 2, column 4").click()
    dialog = page.get_by_role("dialog")
    expect(dialog.get_by_label("Letter", exact=True)).to_have_value("K")
    expect(dialog.get_by_label("Value")).to_have_value("5")
    expect(dialog.get_by_role("radio", name="DL")).to_be_checked()
    dialog.get_by_role("radio", name="TW").check()
    dialog.get_by_label("Value").fill("x")
    dialog.get_by_role("button", name="Correct").click()
    expect(dialog.get_by_role("alert")).to_have_text(
        "The value 'x' is not a whole number from 0 to 1,000,000."
    )
    dialog.get_by_label("Value").fill("7")
    dialog.get_by_role("button", name="Correct").click()
    expect(page.locator("#doubt")).to_have_text("Corrected: K TW 7, read as K DL 5.")
    assert page.locator("#board .bonus").all_text_contents() == ["TL", "DW", "TW", "TW"]


def test_rejected_correction_reopens_its_dialog_and_spares_the_others(page):
    type_letters(page, CLASSIC_LETTERS)
    delay = RequestDelay(page)
    correct_tile(page, 0, "3")
    correct_tile(page, 1, "o")
    delay.release()
    expect(page.get_by_role("dialog")).to_contain_text("Row 1, column 1")
    expect(page.get_by_role("dialog").get_by_role("alert")).to_contain_text("'3' is not a tile. A tile is")
    assert get_rows(page)[0] == "PORS"


@pytest.mark.parametrize(
    ("game", "expected_game", "expected_notice"),
    [
        ("wordscapes", "", "This board does not look like Wordscapes"),
        ("ruzzle", "ruzzle", "Ruzzle, chosen for an earlier board, applies to this one too."),
    ],
)
def test_game_of_the_last_board_is_never_applied_silently(page, game, expected_game, expected_notice):
    page.get_by_label("Game").select_option(game)
    type_letters(page, "cats")
    upload_image(page, CLASSIC)
    expect(page.locator("#notices")).to_contain_text(expected_notice)
    expect(page.get_by_label("Game")).to_have_value(expected_game)


def test_image_with_two_boards_offers_both_and_keeps_their_corrections(page):
    canvas = Image.new("RGB", (1080, 1200))
    for left, path in (0, CLASSIC), (540, SCREENSHOTS / "holes.png"):
        canvas.paste(Image.open(io.BytesIO(path.read_bytes())), (left, 0))
    upload_image(page, encode_image(canvas))
    correct_tile(page, 0, "z")
    for label, expected_row in ("Board 2", "gapHEAgap"), ("Board 1", "ZERS"):
        page.get_by_role("combobox", name="Board").select_option(label=label)
        wait_for_answer(page)
        assert get_rows(page)[0] == expected_row


def test_invalid_file_is_refused_and_typed_letters_can_be_a_wheel(page):
    upload_image(page, b"<b>words</b>")
    expect(page.get_by_role("alert")).to_contain_text("It is not a picture")
    page.get_by_label("Wheel").check()
    type_letters(page, "teaciv")
    expect(page.locator("#chosen strong")).to_have_text("active")
    expect(page.get_by_role("alert")).to_be_hidden()


def test_page_offers_each_typed_board(page):
    type_letters(page, f"{CLASSIC_LETTERS}\nwheel: TEACIV")
    expect(page.locator("#chosen strong")).to_have_text(bot.solve(CLASSIC_LETTERS)[0].text)
    page.get_by_role("combobox", name="Board").select_option(label="Board 2")
    expect(page.locator("#chosen strong")).to_have_text("active")


@pytest.mark.parametrize(
    ("event", "attribute"),
    [("ClipboardEvent('paste'", "clipboardData"), ("DragEvent('drop'", "dataTransfer")],
)
def test_image_can_be_pasted_or_dropped(page, event, attribute):
    page.evaluate(
        f"""hex => {{
          const transfer = new DataTransfer();
          const bytes = Uint8Array.from(hex.match(/../g), pair => parseInt(pair, 16));
          transfer.items.add(new File([bytes], "a.png"));
          document.dispatchEvent(new {event}, {{ {attribute}: transfer }}));
        }}""",
        CLASSIC.read_bytes().hex(),
    )
    expect(page.locator("#chosen strong")).to_have_text(bot.solve(CLASSIC_LETTERS)[0].text)


def test_pattern_length_and_family_order_match_the_command(page, wordswipe):
    type_letters(page, CLASSIC_LETTERS)
    delay = RequestDelay(page)
    page.get_by_label("Pattern").fill("p?a*")
    page.get_by_label("Length").fill("5-6")
    page.get_by_label("Order").select_option("family")
    delay.release()
    options = "--pattern", "p?a*", "--length", "5-6", "--sort", "family"
    expected = json.loads(wordswipe("solve", CLASSIC_LETTERS, "--json", *options).out)["words"]
    assert list_words(page) == [word["word"] for word in expected] != []
    page.get_by_label("Length").fill("7-5")
    expect(page.get_by_role("alert")).to_contain_text("The length '7-5' is invalid")


def test_crossword_is_filled_in_unless_hints_are_on(page, wordswipe):
    slots = json.loads(wordswipe("solve", WHEEL, "--json").out)["slots"]
    letters = {
        tuple(centre): letter
        for slot in slots
        for centre, letter in zip(slot["centres"], slot["word"], strict=True)
    }
    page.set_viewport_size(PORTRAIT)
    upload_image(page, WHEEL)
    assert page.locator("#crossword text").all_text_contents() == [*map(str.upper, letters.values())]
    assert sorted(page.locator("#crossword .selected").all_text_contents()) == sorted("BANNER")
    for selector in "#crossword", "#board", "#next":
        expect(page.locator(selector)).to_be_in_viewport(ratio=0.99)
    page.get_by_role("switch").check()
    assert "".join(page.locator("#crossword text").all_text_contents()).strip() == ""
    expect(page.locator("#crossword .selected")).to_have_count(0)


def test_sheet_shows_twelve_paths_at_a_time(page):
    texts = [word.text for word in bot.solve(CLASSIC_LETTERS)]
    page.set_viewport_size(PORTRAIT)
    type_letters(page, CLASSIC_LETTERS)
    page.get_by_role("button", name="Sheet").tap()
    expect(page.locator("#sheet strong")).to_have_text(texts[:12])
    expect(page.locator("#sheet .band").last).to_be_in_viewport(ratio=1)
    page.get_by_role("button", name="Next").tap()
    expect(page.locator("#sheet strong")).to_have_text(texts[12:24])
    page.locator("#sheet button").nth(2).tap()
    expect(page.locator("#chosen strong")).to_have_text(texts[14])


@pytest.mark.parametrize("size", [PORTRAIT, LANDSCAPE], ids=["portrait", "landscape"])
def test_board_word_and_next_fit_on_a_small_screen(page, size):
    page.set_viewport_size(size)
    upload_image(page, CLASSIC)
    page.get_by_role("button", name="Next").tap()
    expect(page.locator("#chosen strong")).to_have_text(bot.solve(CLASSIC_LETTERS)[1].text)
    for selector in "#board", "#chosen", "#next":
        expect(page.locator(selector)).to_be_in_viewport(ratio=1)
    assert page.locator(".tile-button").first.bounding_box()["width"] >= 48
    assert page.evaluate("[document.body.scrollWidth, document.body.scrollHeight]") == list(size.values())


def test_enlarged_grid_keeps_each_path_in_view(page):
    rows = ["CRABXXXXXXXXXXX", *["X" * 15] * 13, "XXXXXXXXXXSHELL"]
    page.set_viewport_size(PORTRAIT)
    type_letters(page, "\n".join(rows) + "\n\ncrab\nshell")
    fitted_width = page.locator(".tile-button").first.bounding_box()["width"]
    page.get_by_role("button", name="Enlarge").tap()
    assert page.locator(".tile-button").first.bounding_box()["width"] > 2 * fitted_width
    for key, text in ("ArrowUp", "shell"), ("ArrowDown", "crab"):
        page.keyboard.press(key)
        expect(page.locator("#chosen strong")).to_have_text(text)
        expect(page.locator("#trail .line")).to_be_in_viewport(ratio=1)


def test_phone_boards_appear_by_themselves_and_nothing_is_touched(page):
    game = game_on(parse_board("wheel: BRNEAN"), "wheel")
    with live.running(game, "serve", "--phone", size=(540, 1200)) as run:
        page.goto(run.process.stdout.readline().strip())
        expect(page.locator("#chosen strong")).to_have_text("banner")
        expect(page.locator("#board image")).to_be_visible()
        expect(page.locator("#crossword .selected")).to_have_count(len("banner"))
        page.goto("about:blank")
    assert (game.gestures, game.stray_touches) == ([], [])
