"""Latency and memory of `wordswipe serve`, over loopback.

    python -m benchmarks.serve [--only latency|memory] [SCREENSHOT...]

With no arguments, the screenshots are those of `reading_speed`. Each latency is the wall-clock median over
them, after all have been answered once. The baseline is the command that gives the same answer.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
import zlib
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from select import select
from statistics import median

import numpy as np
from PIL import Image

from benchmarks.reading_speed import draw_screenshots, save_images
from tests.support.serving import (
    Server,
    build_prose_pdf,
    build_slow_board,
    encode_image,
    fetch,
    fetch_json,
    run_server,
    send_request,
)

MAX_SCREENSHOT_S = 0.25
MAX_CORRECTION_S = 0.05
MAX_LOADED_SCREENSHOT_S = 2
MAX_MEMORY_MB = 1000
CLIENT_COUNT = 20
MEMORY_SAMPLE_INTERVAL_S = 0.005


def measure_seconds(function, *arguments) -> float:
    start_s = time.perf_counter()
    function(*arguments)
    return time.perf_counter() - start_s


def report_figure(label: str, value: float, unit: str, limit: float | None = None) -> bool:
    """Print one row, and return whether `value` is within `limit`."""
    is_within_limit = limit is None or value <= limit
    target = "" if limit is None else f"  (target {limit:,g}{'' if is_within_limit else ', missed'})"
    print(f"{label:<64}{value:>7,.0f} {unit}{target}", flush=True)
    return is_within_limit


def report_latency(label: str, seconds: float, limit_s: float | None = None) -> bool:
    return report_figure(label, 1000 * seconds, "ms", limit_s and 1000 * limit_s)


def fetch_page_answer(url: str, content: bytes) -> dict:
    """Make the page's two requests, and return the query that corrects the first tile."""
    query = fetch_json(f"{url}uploads", content)
    image_id = fetch_json(f"{url}answer", query)["picture"]["image_id"]
    return query | {"cached_image_id": image_id, "corrections": [{"cell": 0, "face": "E"}]}


def measure_under_load(url: str, costly_bodies: list[bytes], body: bytes) -> float:
    connections = [send_request(f"{url}solve", costly_body) for costly_body in costly_bodies]
    time.sleep(0.5)
    seconds = measure_seconds(fetch_json, f"{url}solve", body)
    answered_sockets, _, _ = select([connection.sock for connection in connections], [], [], 0)
    if len(answered_sockets) == len(connections):
        sys.exit("The costly requests ended before the measured one.")
    for connection in connections:
        connection.close()
    return seconds


def benchmark_latency(url: str, paths: list[Path], home: Path) -> bool:
    contents = [path.read_bytes() for path in paths]
    answers = [fetch_json(f"{url}solve", content) for content in contents]
    print(f"Checksum of {len(paths)} answers: {zlib.crc32(json.dumps(answers).encode()):08x}")

    def measure_median(function, inputs=contents) -> float:
        return median(measure_seconds(function, item) for item in inputs)

    def run_command(path: Path) -> None:
        command = [sys.executable, "-m", "bot", "solve", path, "--json"]
        subprocess.run(
            command, env=os.environ | {"WORDSWIPE_HOME": str(home)}, capture_output=True, check=True
        )

    def measure_correction(content: bytes) -> float:
        return measure_seconds(fetch_json, f"{url}answer", fetch_page_answer(url, content))

    def measure_game_change(content: bytes) -> float:
        return measure_seconds(
            fetch_json, f"{url}answer", fetch_page_answer(url, content) | {"game": "scramble"}
        )

    pdf = build_prose_pdf(400)
    loaded_s = max(measure_under_load(url, [pdf], content) for content in contents[:3])
    rows = [
        ("A screenshot, on the page", measure_median(partial(fetch_page_answer, url)), MAX_SCREENSHOT_S),
        ("A screenshot, by POST solve", measure_median(partial(fetch_json, f"{url}solve")), MAX_SCREENSHOT_S),
        ("A screenshot, by POST solve.png", measure_median(partial(fetch, f"{url}solve.png"))),
        ("A correction", median(map(measure_correction, contents)), MAX_CORRECTION_S),
        ("A change of game", median(map(measure_game_change, contents))),
        ("Baseline for each of those: wordswipe solve", measure_median(run_command, paths[:3])),
        ("A screenshot during a 400-page PDF, slowest of three", loaded_s, MAX_LOADED_SCREENSHOT_S),
        ("Typed letters during that PDF", measure_under_load(url, [pdf], b"PERS LATG SINE TERS")),
        (
            "A screenshot during two 50×50 searches",
            measure_under_load(url, [build_slow_board()] * 2, contents[0]),
        ),
    ]
    results = [report_latency(*row) for row in rows]
    return all(results)


def build_photo(screenshot: Image.Image, size: tuple[int, int], image_format: str, **options) -> bytes:
    """Return `screenshot` enlarged to `size`, with noise that makes the file as large as a photo's."""
    pixels = np.array(screenshot.convert("RGB").resize(size))
    pixels ^= np.random.default_rng(0).integers(0, 16, pixels.shape, np.uint8)
    return encode_image(Image.fromarray(pixels), image_format, **options)


def benchmark_memory(server: Server, path: Path) -> bool:
    screenshot = Image.open(path)
    large_png = build_photo(screenshot, (2700, 6000), "PNG", compress_level=6)
    large_jpeg = build_photo(screenshot, (4700, 10400), "JPEG", quality=90)
    mixture = [path.read_bytes(), large_png, large_jpeg, build_slow_board(), build_prose_pdf(8)]
    workloads = {
        "screenshots": [path.read_bytes()],
        f"PNGs of {len(large_png) / 1e6:.0f} MB": [large_png],
        "of those, 49-megapixel JPEGs, 50×50 boards and PDFs": mixture,
    }
    results = []
    for label, bodies in workloads.items():
        with ThreadPoolExecutor(CLIENT_COUNT) as clients:
            requests = [
                clients.submit(fetch, f"{server.url}solve", bodies[index % len(bodies)])
                for index in range(CLIENT_COUNT)
            ]
            peak_bytes = 0
            while not all(request.done() for request in requests):
                peak_bytes = max(peak_bytes, server.process.memory_info().rss)
                time.sleep(MEMORY_SAMPLE_INTERVAL_S)
        statuses = {request.result()[0] for request in requests}
        if not statuses <= {200, 422}:  # The PDFs have no board.
            sys.exit(f"Some clients got no answer: {statuses}")
        results.append(report_figure(f"{CLIENT_COUNT} {label}", peak_bytes / 1e6, "MB", MAX_MEMORY_MB))
    return all(results)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("screenshots", nargs="*", type=Path)
    parser.add_argument("--only", choices=("latency", "memory"))
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as name, run_server(home := Path(name)) as server:
        paths = arguments.screenshots or save_images(draw_screenshots(), home, "screenshot")
        is_quick = arguments.only == "memory" or benchmark_latency(server.url, paths, home)
        is_small = arguments.only == "latency" or benchmark_memory(server, paths[0])
    sys.exit(not (is_quick and is_small))


if __name__ == "__main__":
    main()
