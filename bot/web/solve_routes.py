"""`solve` and `solve.png`, which answer a picture or typed letters in one request and keep nothing."""

from collections.abc import AsyncIterator, Callable
from functools import partial
from typing import Annotated, Any

import msgspec
from aiohttp import web

from bot.answers.printing import solved_to_json
from bot.answers.solving import Solved
from bot.errors import UsageError
from bot.report.readings import with_others
from bot.text import counted, decode_text, is_binary
from bot.vision.pictures import is_pdf
from bot.web.answers import render_answer_sheet
from bot.web.bodies import BodyReceiver
from bot.web.solver import BoardSolver, PreparedBoard
from bot.web.uploads import Upload
from bot.web.workers import Workers
from bot.words.selection import parse_selection

MAX_TEXT_BYTES = 200_000
_MAX_BOARD_COUNT = 50
_SAMPLE_BYTES = 4096


class _SolveQuery(msgspec.Struct, forbid_unknown_fields=True):
    """The query string. Each parameter is the option of `wordswipe solve` with the same name."""

    game: str | None = None
    language: str | None = None
    pattern: str | None = None
    length: str | None = None
    sort: str | None = None
    top: Annotated[int, msgspec.Meta(ge=0)] = 0
    pick: Annotated[int, msgspec.Meta(ge=1)] | None = None


type _Formatter[Result] = Callable[[Solved, list[str]], Result]
"""Takes a solved board and its notices."""


class SolveRoutes:
    def __init__(self, solver: BoardSolver, workers: Workers, bodies: BodyReceiver) -> None:
        self._solver = solver
        self._workers = workers
        self._bodies = bodies

    async def post_solve(self, request: web.Request) -> web.Response:
        """Respond with what `solve --json` prints. `warning` says where a limit cut the file short."""
        query = _parse_query(request)
        warnings: list[str] = []
        async with self._bodies.receive(request) as body:
            boards = self._iterate_boards(body, query, warnings.append)
            results = [await self._solve(board, query, _encode_json) async for board in boards]
        # Each result stays encoded, in a tenth of the memory, and only the first one's keys are decoded.
        first = msgspec.json.decode(results[0], type=dict[str, msgspec.Raw])
        others: list[Any] = results[1:]
        content = with_others([first, *others]) | ({"warning": " ".join(warnings)} if warnings else {})
        return web.Response(body=msgspec.json.encode(content), content_type="application/json")

    async def post_solve_png(self, request: web.Request) -> web.Response:
        query = _parse_query(request)
        query.pick = query.pick or 1
        async with self._bodies.receive(request) as body:
            (board,) = [board async for board in self._iterate_boards(body, query, lambda _: None)]
            return web.Response(
                body=await self._solve(board, query, render_answer_sheet), content_type="image/png"
            )

    async def _iterate_boards(
        self, body: bytes, query: _SolveQuery, warn: Callable[[str], None]
    ) -> AsyncIterator[PreparedBoard]:
        """Yield the board that `query` picks, or else every board within the limits."""
        overrides = self._solver.parse_overrides(query.game, query.language)
        if text := _decode_if_text(body):
            boards = await self._workers.run_search(partial(self._solver.parse_boards, text, overrides))
            for index in _select_indices(len(boards), query.pick, warn):
                yield boards[index]
            return
        upload = await Upload.from_content(body, overrides, self._solver, self._workers)
        await upload.read_pages(query.pick or _MAX_BOARD_COUNT)
        if upload.read_page_count < upload.page_count:
            warn(f"Only the first {upload.read_page_count} of {upload.page_count} pages were read.")
        for index in _select_indices(upload.board_count, query.pick, warn):
            yield await upload.prepare_board(index, overrides)

    async def _solve[Result](
        self, board: PreparedBoard, query: _SolveQuery, format_result: _Formatter[Result]
    ) -> Result:
        def solve_and_format() -> Result:
            notices = list(board.notices)
            overrides = self._solver.parse_overrides(query.game, query.language)
            selection = parse_selection(query.pattern, query.length, query.sort)
            solved = self._solver.solve(board.source, overrides, selection, notices.append)
            return format_result(solved._replace(request=solved.request._replace(top=query.top)), notices)

        return await self._workers.run_search(solve_and_format)


def _parse_query(request: web.Request) -> _SolveQuery:
    parameters = {name: value for name, value in request.query.items() if value}
    return msgspec.convert(parameters, _SolveQuery, strict=False)


def _decode_if_text(body: bytes) -> str:
    """Return "" for a body that is to be read as a picture."""
    if is_pdf(body) or is_binary(decode_text(body[:_SAMPLE_BYTES])):
        return ""
    if len(body) > MAX_TEXT_BYTES:
        message = f"The body is not a picture, and as text it is over {MAX_TEXT_BYTES // 1000} kB."
        raise web.HTTPRequestEntityTooLarge(MAX_TEXT_BYTES, len(body), text=message)
    return decode_text(body)


def _select_indices(board_count: int, pick: int | None, warn: Callable[[str], None]) -> range:
    if pick:
        if pick > board_count:
            raise UsageError(f"pick={pick} names no board: the body has {counted(board_count, 'board')}.")
        return range(pick - 1, pick)
    if board_count > _MAX_BOARD_COUNT:
        warn(f"Only the first {_MAX_BOARD_COUNT} boards were solved.")
    return range(min(board_count, _MAX_BOARD_COUNT))


def _encode_json(solved: Solved, _: list[str]) -> msgspec.Raw:
    return msgspec.Raw(msgspec.json.encode(solved_to_json(solved)))
