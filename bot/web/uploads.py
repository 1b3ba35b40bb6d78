"""Uploaded images and PDFs with their readings, which are kept in memory and never written to disk."""

import asyncio
import secrets
from collections import OrderedDict
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple, Self

from bot.errors import NoBoardError
from bot.pixels import Pixels
from bot.vision.pictures import inspect_image, is_pdf, load_page
from bot.vision.reading import Reading
from bot.web.solver import BoardSolver, Overrides, PreparedBoard
from bot.web.workers import WorkerPool, Workers

MAX_PAGES_PER_REQUEST = 40
_MAX_DECODED_PIXEL_COUNT = 52_000_000  # Room for a 50-megapixel camera. Decoding takes 8 bytes a pixel.
_MAX_SCREENSHOT_PIXEL_COUNT = 9_000_000  # A 4K screen has 8.3 million.
_MAX_PREPARED_BOARD_COUNT = 4
_PREPARED_BOARDS_BYTES = 2_000_000  # An allowance for their JPEGs.
_MAX_STORED_BYTES = 80_000_000


class _ReadBoard(NamedTuple):
    """`reading` has no pixels. `notices` are what the reader reported for its page."""

    reading: Reading
    notices: list[str]


class Upload:
    """The pages of a file, or a device's frame. Each is read only when a board in it is needed.

    Each page is a separate job, so other requests take turns with a long file and can cancel it.
    """

    def __init__(
        self,
        load_pixels: Callable[[int], Pixels],
        page_count: int,
        byte_count: int,
        overrides: Overrides,
        solver: BoardSolver,
        pool: WorkerPool,
    ) -> None:
        """`load_pixels` decodes the page at an index. `byte_count` is the size of what it keeps in memory."""
        self.byte_count = byte_count + _PREPARED_BOARDS_BYTES
        self.page_count = page_count
        self.read_page_count = 0
        self.overrides = overrides
        self._load_pixels = load_pixels
        self._solver = solver
        self._pool = pool
        self._boards: list[_ReadBoard] = []
        self._prepared_boards: OrderedDict[tuple[int, Overrides], PreparedBoard] = OrderedDict()
        self._reading_lock = asyncio.Lock()

    @classmethod
    async def from_content(
        cls, content: bytes, overrides: Overrides, solver: BoardSolver, workers: Workers
    ) -> Self:
        pool = workers.documents if is_pdf(content) else workers.screenshots
        page_count, pixel_count = await pool.run(partial(inspect_image, content))
        if page_count > 1 or pixel_count > _MAX_SCREENSHOT_PIXEL_COUNT:
            pool = workers.documents
        load_pixels = partial(load_page, content, max_pixel_count=_MAX_DECODED_PIXEL_COUNT)
        return cls(load_pixels, page_count, len(content), overrides, solver, pool)

    @classmethod
    def from_frame(cls, pixels: Pixels, reading: Reading, solver: BoardSolver, workers: Workers) -> Self:
        """Wrap a device's frame, which has been read already."""
        upload = cls(lambda _: pixels, 1, pixels.nbytes, Overrides(), solver, workers.screenshots)
        upload._boards.append(_ReadBoard(replace(reading, picture=None), []))
        upload.read_page_count = 1
        return upload

    @property
    def board_count(self) -> int:
        """The number of boards in the pages read so far."""
        return len(self._boards)

    def list_board_labels(self) -> list[str]:
        """Return a label for each board, and one more if pages remain that may have another."""
        labels = [
            f"Board {number}, page {board.reading.page}" if self.page_count > 1 else f"Board {number}"
            for number, board in enumerate(self._boards, 1)
        ]
        if self.read_page_count < self.page_count:
            labels.append(f"From page {self.read_page_count + 1}…")
        return labels

    async def read_pages(self, board_count: int) -> None:
        """Read on until `board_count` boards are known. Raises `NoBoardError` if the file has none."""
        async with self._reading_lock:
            message = "The file has no pages."
            end_index = min(self.page_count, self.read_page_count + MAX_PAGES_PER_REQUEST)
            while self.board_count < board_count and self.read_page_count < end_index:
                try:
                    boards, first = await self._pool.run(partial(self._read_page, self.read_page_count))
                    self._cache_board((self.board_count, self.overrides), first)
                    self._boards += boards
                except NoBoardError as error:
                    message = str(error)
                self.read_page_count += 1
            if not self._boards:
                raise self._build_page_range_error() if end_index < self.page_count else NoBoardError(message)

    async def prepare_board(self, board_index: int, overrides: Overrides) -> PreparedBoard:
        if board_index >= self.board_count:
            await self.read_pages(board_index + 1)
        if board_index >= self.board_count:
            raise self._build_page_range_error()
        key = board_index, overrides
        prepared = self._prepared_boards.get(key) or await self._pool.run(partial(self._prepare_board, *key))
        self._cache_board(key, prepared)
        return prepared

    def _read_page(self, page_index: int) -> tuple[list[_ReadBoard], PreparedBoard]:
        """Return the page's boards. The first is also prepared, while the page is decoded."""
        pixels, notices = self._load_pixels(page_index), list[str]()
        readings = self._solver.read_boards(pixels, self.overrides, notices.append)
        boards = [_ReadBoard(replace(reading, page=page_index + 1), notices) for reading in readings]
        return boards, self._solver.prepare_board(pixels, readings[0], self.overrides, notices)

    def _prepare_board(self, board_index: int, overrides: Overrides) -> PreparedBoard:
        reading, notices = self._boards[board_index]
        pixels = self._load_pixels(reading.page - 1)
        is_same_game = overrides.game in (self.overrides.game, reading.game)
        is_same_language = overrides.language == self.overrides.language
        if not (is_same_game and is_same_language):
            notices = []
            reading = self._solver.reread_board(pixels, reading, overrides, notices.append)
        return self._solver.prepare_board(pixels, reading, overrides, notices)

    def _cache_board(self, key: tuple[int, Overrides], board: PreparedBoard) -> None:
        self._prepared_boards[key] = board
        self._prepared_boards.move_to_end(key)
        if len(self._prepared_boards) > _MAX_PREPARED_BOARD_COUNT:
            self._prepared_boards.popitem(last=False)

    def _build_page_range_error(self) -> NoBoardError:
        subject = "No further board" if self._boards else "No board"
        if self.read_page_count == self.page_count:
            return NoBoardError(f"{subject} was found in the file.")
        return NoBoardError(
            f"{subject} was found in the first {self.read_page_count} of {self.page_count} pages. "
            "Send only the pages that have boards."
        )


class UploadStore:
    """Uploads by a random id. Past `max_bytes` in all, the least recently used ones are evicted."""

    def __init__(self, max_bytes: int = _MAX_STORED_BYTES) -> None:
        self._max_bytes = max_bytes
        self._uploads: OrderedDict[str, Upload] = OrderedDict()

    def add(self, upload: Upload) -> str:
        while self._uploads and self._count_bytes() + upload.byte_count > self._max_bytes:
            self._uploads.popitem(last=False)
        upload_id = secrets.token_urlsafe(12)
        self._uploads[upload_id] = upload
        return upload_id

    def get(self, upload_id: str) -> Upload | None:
        if upload_id in self._uploads:
            self._uploads.move_to_end(upload_id)
        return self._uploads.get(upload_id)

    def _count_bytes(self) -> int:
        return sum(upload.byte_count for upload in self._uploads.values())
