"""`wordswipe serve`, by plain requests."""

import io
import json
import signal
import stat
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from select import select
from urllib.parse import urlsplit

import pytest
from PIL import Image

import bot
from tests.support.adb_server import wait_until
from tests.support.serving import (
    build_prose_pdf,
    build_slow_board,
    encode_image,
    fetch,
    fetch_json,
    run_server,
    send_request,
)

pytestmark = pytest.mark.slow

FIXTURES = Path(__file__).parents[2] / "fixtures"
SCREENSHOTS = FIXTURES / "screenshots"
CLASSIC = SCREENSHOTS / "classic.png"
ROUTES = "", "uploads", "answer", "device", "solve", "solve.png"


def list_texts(answer):
    return [text for text, *_ in answer["words"]]


def build_tiff(*names):
    first, *others = (Image.open(io.BytesIO((SCREENSHOTS / name).read_bytes())) for name in names)
    return encode_image(first, "TIFF", save_all=True, append_images=others)


def test_every_route_needs_the_token_and_the_host_name(server):
    origin, token, _ = server.url.rsplit("/", 2)
    assert (origin.rpartition(":")[0], len(token), fetch(server.url)[0]) == ("http://127.0.0.1", 22, 200)
    for route in ROUTES:
        for url in f"{origin}/{route}", f"{origin}/{token[:-1]}/{route}", f"{origin}/%C3%A9/{route}":
            assert fetch(url)[0] == fetch(url, b"cats")[0] == 403
        assert fetch(server.url + route, b"cats", Host="other.invalid")[0] == 403


@pytest.mark.parametrize(
    ("route", "body", "expected_status", "expected_message"),
    [
        ("uploads", b"", 422, "empty"),
        ("solve", b"", 422, "empty"),
        ("solve", CLASSIC.read_bytes()[:999], 422, "cut short"),
        ("uploads", (SCREENSHOTS / "no-board.png").read_bytes(), 422, "at least 3×3, or a wheel."),
        ("solve.png", bytes(30_000_001), 413, "over 30 MB"),
        ("solve", encode_image(Image.new("1", (8000, 7000))), 422, "more than 52 megapixels"),
        ("solve", b"ab " * 70_000, 413, "over 200 kB"),
        ("solve", str(CLASSIC).encode(), 422, ""),
        ("solve", b"ab cde", 422, "Row"),
        ("solve?game=calibration/boggle.toml", b"cats", 422, "No game is called"),
        ("solve?language=../x", b"cats", 422, "not a language"),
        ("solve?pattern=a1", b"cats", 422, "The pattern 'a1'"),
        ("solve?pick=2", b"cats", 422, "has 1 board"),
        ("solve?top=many", b"cats", 400, "top"),
        ("solve?words=list.txt", b"cats", 400, "unknown field `words`"),
        ("answer", b"cats", 400, "invalid"),
        ("answer", b'{"upload_id": "unknown"}', 410, "no longer in memory"),
        ("answer", b'{"letters": "cats", "corrections": [{"cell": 4, "face": "A"}]}', 422, "cell 4"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_invalid_request_gets_its_cause(server, route, body, expected_status, expected_message):
    status, content = fetch(server.url + route, body)
    message = json.loads(content)["error"]
    assert (status, expected_message in message, "--" in message) == (expected_status, True, False), message


@pytest.mark.parametrize(
    ("path", "options"),
    [
        (SCREENSHOTS / "bonuses.png", {}),
        (CLASSIC, {"game": "wordhunt", "pattern": "s*", "length": "4-5", "sort": "family", "top": "9"}),
        (FIXTURES / "puzzles" / "cascade.png", {"game": "cascade"}),
    ],
)
def test_solve_returns_the_json_of_the_command(server, wordswipe, path, options):
    query = "&".join(f"{name}={value}" for name, value in options.items())
    flags = [f"--{name}={value}" for name, value in options.items()]
    expected = json.loads(wordswipe("solve", path, "--json", *flags).out)
    assert expected["words"]
    assert fetch_json(f"{server.url}solve?{query}", path.read_bytes()) == expected


def test_solve_png_marks_the_start_of_each_of_twelve_words(server):
    status, content = fetch(f"{server.url}solve.png?game=boggle", CLASSIC.read_bytes())
    sheet = Image.open(io.BytesIO(content))
    assert (status, sheet.format, sheet.width) == (200, "PNG", 1080)
    header_height, start_cells = sheet.height - 4 * 416, []
    for index in range(12):
        left, top = 14 + index % 3 * 360, header_height + 70 + index // 3 * 416
        colours = [
            sheet.getpixel((left + cell % 4 * 83 + 10, top + cell // 4 * 83 + 41)) for cell in range(16)
        ]
        start_cells.append(colours.index((110, 220, 150)))
    words = fetch_json(f"{server.url}solve?top=12", b"PERS LATG SINE TERS")["words"]
    assert start_cells == [4 * row + column for row, column in (word["path"][0] for word in words)]


def test_solve_png_draws_the_filled_crossword_above_the_paths(server):
    _, content = fetch(f"{server.url}solve.png", (FIXTURES / "puzzles" / "wheel.png").read_bytes())
    sheet = Image.open(io.BytesIO(content))
    colours = sheet.crop((0, 0, sheet.width, sheet.height - 4 * 416)).getcolors(10**6)
    proposed_letter_colour = 28, 85, 201
    assert {colour: count for count, colour in colours}[proposed_letter_colour] > 2000


def test_pages_are_read_only_as_their_boards_are_needed(server):
    tiff = build_tiff("classic.png", "no-board.png", "holes.png")
    query = fetch_json(f"{server.url}uploads", tiff)
    assert fetch_json(f"{server.url}answer", query)["board_labels"] == ["Board 1, page 1", "From page 2…"]
    second = fetch_json(f"{server.url}answer", query | {"board_index": 1})
    assert second["board_labels"] == ["Board 1, page 1", "Board 2, page 3"]
    solved = fetch_json(f"{server.url}solve", tiff)
    assert [word["word"] for word in solved["others"][0]["words"]] == list_texts(second)


def test_long_file_is_read_up_to_the_page_limit(server):
    page = Image.new("L", (32, 32))
    tiff = encode_image(page, "TIFF", save_all=True, append_images=[page] * 44)
    assert "in the first 40 of 45 pages" in json.loads(fetch(f"{server.url}solve", tiff)[1])["error"]


def test_correction_keeps_the_listed_words_and_resends_no_image(server):
    query = fetch_json(f"{server.url}uploads", (FIXTURES / "puzzles" / "wordsearch.png").read_bytes())
    first = fetch_json(f"{server.url}answer", query)
    text, _, (cell, *_), _ = first["words"][0]
    query |= {"corrections": [{"cell": cell, "face": ""}], "cached_image_id": first["picture"]["image_id"]}
    second = fetch_json(f"{server.url}answer", query)
    assert text in second["notices"][0].removeprefix("Not on the board: ")
    assert set() < set(list_texts(second)) < set(list_texts(first))
    assert "source" not in second["picture"]
    assert second["picture"]["read_as"][str(cell)][0] == text[0].upper()


def test_concurrent_clients_each_get_their_own_answer(server):
    paths = [CLASSIC, SCREENSHOTS / "holes.png"]
    with ThreadPoolExecutor(4) as clients:
        answers = clients.map(lambda path: fetch_json(f"{server.url}solve", path.read_bytes()), paths * 2)
    assert [answer["words"][0]["word"] for answer in answers] == [
        bot.solve(path)[0].text for path in paths
    ] * 2


def test_costly_requests_delay_no_others_and_stop_when_abandoned(server):
    def get_cpu_s():
        return sum(server.process.cpu_times()[:2])

    bodies = [build_prose_pdf(400), build_slow_board()] * 3
    connections = [send_request(f"{server.url}solve", body) for body in bodies]
    assert fetch(server.url)[0] == 200
    assert fetch_json(f"{server.url}solve", b"cats")["words"]
    assert fetch_json(f"{server.url}solve", CLASSIC.read_bytes())["words"]
    readable_sockets, _, _ = select([connection.sock for connection in connections], [], [], 0)
    assert len(readable_sockets) < len(connections) / 2

    abandoned_cpu_s = get_cpu_s()
    for connection in connections:
        connection.close()
    wait_until(lambda: server.process.cpu_percent(interval=0.2) == 0, "the server to be idle")
    assert get_cpu_s() - abandoned_cpu_s < 2  # Finishing them takes several times as long.


def test_unsent_large_bodies_leave_room_for_a_screenshot(server):
    headers = {"Content-Length": "30000000"}
    connections = [send_request(f"{server.url}solve", b"", **headers) for _ in range(6)]
    assert fetch_json(f"{server.url}solve", CLASSIC.read_bytes())["words"]
    for connection in connections:
        connection.close()


def test_libraries_print_nothing_for_invalid_input(server):
    """The `server` fixture checks standard error."""
    tiff = bytearray(encode_image(Image.radial_gradient("L"), "TIFF", compression="tiff_lzw"))
    tiff[1000:1300] = b"\xff" * 300
    assert fetch(f"{server.url}solve", tiff)[0] == 422
    with closing(send_request(server.url, b"", **{"Content-Length": "many"})) as connection:
        assert connection.getresponse().status == 400


def test_serve_applies_settings_and_does_without_a_configured_device(tmp_path):
    (tmp_path / "mine.txt").write_text("cat\ncats\nkat\n")
    (tmp_path / "config.toml").write_text(
        'game = "ruzzle"\nlanguage = "de"\nwords = "mine.txt"\nphone = true\n[games.boggle]\nmin-length = 4\n'
    )
    with run_server(tmp_path) as server:
        page_source = fetch(server.url)[1].decode()
        default = fetch_json(f"{server.url}answer", {"letters": "cats"})
        chosen = fetch_json(f"{server.url}answer", {"letters": "cats", "game": "boggle", "language": "fr"})
    assert '"default_label":"Deutsch"' in page_source
    assert (list_texts(default), "(Ruzzle; de)" in default["summary"]) == (["cats", "cat"], True)
    assert (list_texts(chosen), "(Boggle; fr)" in chosen["summary"]) == (["cats"], True)


@pytest.mark.parametrize(
    ("setting", "arguments", "expected_message"),
    [
        ('game = "chess"', [], "No game is called"),
        ('words = "no.txt"', [], "no.txt"),
        ("", ["--phone"], "ANDROID_ADB_SERVER_PORT"),
    ],
)
def test_serve_refuses_to_start(wordswipe, home, setting, arguments, expected_message):
    (home / "config.toml").write_text(setting)
    code, out, err = wordswipe("serve", *arguments)
    assert (code > 0, out, expected_message in err) == (True, "", True), err


@pytest.mark.skipif(sys.platform == "win32", reason="It uses SIGINT and file modes")
def test_keep_token_gives_the_same_address_after_a_restart(tmp_path, wordswipe):
    with run_server(tmp_path, "--keep-token") as first:
        assert fetch(first.url)[0] == 200
        assert "Choose another --port" in wordswipe("serve", "--port", urlsplit(first.url).port).err
        first.process.send_signal(signal.SIGINT)
        assert (first.process.wait(20), "Traceback" in first.process.stderr.read()) == (0, False)
    with run_server(tmp_path, "--keep-token") as second:
        assert second.url == first.url
    assert stat.S_IMODE((tmp_path / "serve.json").stat().st_mode) == 0o600
