"""The page: its server, and the touch test in a real browser."""

import json
import shlex
from contextlib import closing
from http.client import HTTPConnection

import pytest

from bot.clock import SystemClock
from bot.touch_test.server import serve_page
from tests.support.adb_server import wait_until
from tests.support.desktop import Desktop, program

REPORT = b'{"is_visible": true, "events": [{"type": "pointerdown", "column": 1, "row": 2.5}]}'


def post_report(port, path, body):
    with closing(HTTPConnection("127.0.0.1", port)) as connection:
        connection.request("POST", path, body)
        return connection.getresponse().status


def test_server_accepts_only_valid_reports_with_its_token():
    with serve_page(SystemClock()) as page:
        assert post_report(page.port, "/report", REPORT) == 404
        for body in b"", b"[]", REPORT.replace(b"2.5", b"null"), REPORT.replace(b"2.5", b"1e300"):
            assert post_report(page.port, f"/{page.token}/report", body) == 400
        assert (page.is_visible, page.events) == (False, [])
        assert post_report(page.port, f"/{page.token}/report", REPORT) == 200
        assert (page.is_visible, page.events[0].row) == (True, 2.5)


@pytest.mark.slow
def test_touch_test_passes_in_chromium(tmp_path):
    """As on a user's computer, the browser is already running, and is asked for a new window."""
    browser = [
        program("chromium"),
        *("--no-sandbox", "--no-first-run", "--disable-gpu", "--disable-background-networking"),
        *("--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"),
        f"--user-data-dir={tmp_path / 'chromium'}",
    ]
    with Desktop(tmp_path) as desktop:
        desktop.start(*browser, "about:blank")
        wait_until(desktop.active, "Chromium's window")
        desktop.environment["BROWSER"] = f"{shlex.join(browser)} %s"
        out, err = desktop.wordswipe("doctor", "--touch-test", "--window", "--json").communicate(timeout=90)
        assert not desktop.is_button_down()
    report = json.loads(out)
    assert (report["ok"], report["letters_correct"], report["best_method"]) == (True, True, "mouse"), (
        out,
        err,
    )
    assert max(map(abs, report["methods"][0]["offset_px"])) <= 2
