"""Runs the real `wordswipe serve` on a free port, and builds costly inputs for it."""

import io
import json
import os
import random
import subprocess
import sys
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from typing import NamedTuple
from urllib.parse import urlsplit

import psutil
from PIL import Image


class Server(NamedTuple):
    url: str
    process: psutil.Popen


@contextmanager
def run_server(directory, *arguments, **environment):
    """All that the server could write goes into `directory`, except for a cache named in `environment`."""
    directories = dict.fromkeys(("WORDSWIPE_HOME", "TMPDIR"), str(directory))
    with psutil.Popen(
        [sys.executable, "-m", "bot", "serve", *arguments],
        env=os.environ | directories | environment,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        encoding="utf-8",
    ) as process:
        try:
            url = process.stdout.readline().strip()
            assert url, process.stderr.read()
            yield Server(url, process)
        finally:
            if process.poll() is None:
                process.kill()


def send_request(url, body=None, **headers):
    """Return the open connection, without waiting for the response."""
    parts = urlsplit(url)
    connection = HTTPConnection(parts.netloc, timeout=90)
    connection.request("GET" if body is None else "POST", f"{parts.path}?{parts.query}", body, headers)
    return connection


def fetch(url, body=None, **headers):
    """Return the status and the body."""
    with closing(send_request(url, body, **headers)) as connection, connection.getresponse() as response:
        return response.status, response.read()


def fetch_json(url, body=None):
    """Return the JSON of a successful response. A dict as `body` is sent as JSON."""
    status, content = fetch(url, json.dumps(body).encode() if isinstance(body, dict) else body)
    assert status == 200, content
    return json.loads(content)


def encode_image(image: Image.Image, image_format="PNG", **options):
    file = io.BytesIO()
    image.save(file, image_format, **options)
    return file.getvalue()


def build_prose_pdf(page_count):
    """Return a PDF whose pages all have the same 45 lines of text, and no board."""
    line = b"(The committee met again on Tuesday, and agreed to publish the report in the spring.) '\n"
    text = b"BT /F1 12 Tf 16 TL 60 790 Td\n" + 45 * line + b"ET"
    page_references = b" ".join(b"%d 0 R" % (5 + index) for index in range(page_count))
    page = b"<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]/Contents 4 0 R/Resources<</Font<</F1 3 0 R>>>>>>"
    objects = [
        b"<</Type/Catalog/Pages 2 0 R>>",
        b"<</Type/Pages/Count %d/Kids[%s]>>" % (page_count, page_references),
        b"<</Type/Font/Subtype/Type1/BaseFont/Times-Roman>>",
        b"<</Length %d>>stream\n%s\nendstream" % (len(text), text),
        *[page] * page_count,
    ]
    content, cross_references = b"%PDF-1.4\n", b"0000000000 65535 f \n"
    for number, definition in enumerate(objects, 1):
        cross_references += b"%010d 00000 n \n" % len(content)
        content += b"%d 0 obj\n%s\nendobj\n" % (number, definition)
    size = len(objects) + 1
    trailer = b"trailer\n<</Size %d/Root 1 0 R>>\nstartxref\n%d\n%%%%EOF\n" % (size, len(content))
    return content + b"xref\n0 %d\n" % size + cross_references + trailer


def build_slow_board():
    """Return a typed 50×50 board, whose search takes over a second."""
    rng = random.Random(0)
    return "\n".join("".join(rng.choices("EEAAIIOSSTTRRNLDCMPG", k=50)) for _ in range(50)).encode()
