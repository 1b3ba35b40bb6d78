"""The routes that the page uses: itself, `uploads`, `answer` and `device`."""

from functools import partial
from typing import Any

import msgspec
from aiohttp import web

from bot.board.layout_header import match_layout_header
from bot.board.tile import Bonus
from bot.errors import BoardError
from bot.report.page import build_served_page
from bot.report.path_sheet import SHEET_WORD_COUNT
from bot.text import counted
from bot.web.answers import PageQuery, apply_corrections, build_page_answer
from bot.web.bodies import MAX_UPLOAD_BYTES, UPLOAD_TOO_LARGE_MESSAGE, BodyReceiver
from bot.web.device_feed import DeviceFeed
from bot.web.solver import BoardSolver, Overrides, PreparedBoard
from bot.web.uploads import Upload, UploadStore
from bot.web.workers import Workers
from bot.words.languages import LANGUAGES, language_code
from bot.words.selection import parse_selection

_BONUS_DESCRIPTIONS = {
    Bonus.DL: "double letter",
    Bonus.TL: "triple letter",
    Bonus.QL: "quadruple letter",
    Bonus.DW: "double word",
    Bonus.TW: "triple word",
    Bonus.QW: "quadruple word",
    Bonus.EX: "explosion",
}


class PageRoutes:
    def __init__(
        self,
        solver: BoardSolver,
        workers: Workers,
        bodies: BodyReceiver,
        store: UploadStore,
        device_feed: DeviceFeed | None,
    ) -> None:
        self._solver = solver
        self._workers = workers
        self._bodies = bodies
        self._store = store
        self._device_feed = device_feed
        self._page_html = build_served_page(self._build_page_config())

    async def get_page(self, _: web.Request) -> web.Response:
        return web.Response(text=self._page_html, content_type="text/html")

    async def post_upload(self, request: web.Request) -> web.Response:
        """Read the picture as far as its first board. No game is assumed, so that it can be recognised."""
        overrides = self._solver.parse_overrides(None, request.query.get("language"))
        async with self._bodies.receive(request) as content:
            upload = await Upload.from_content(content, overrides, self._solver, self._workers)
            await upload.read_pages(board_count=1)
            return web.json_response({"upload_id": self._store.add(upload)})

    async def post_answer(self, request: web.Request) -> web.Response:
        query = msgspec.json.decode(await request.read(), type=PageQuery)
        overrides = self._solver.parse_overrides(query.game, query.language)
        if query.upload_id is None:
            content = await self._workers.run_search(partial(self._answer_letters, query, overrides))
        else:
            content = await self._answer_upload(query.upload_id, query, overrides)
        return web.Response(body=msgspec.json.encode(content), content_type="application/json")

    async def get_device_event(self, request: web.Request) -> web.Response:
        """A long poll for the event that follows the version in `after`."""
        if not (feed := self._device_feed):
            raise web.HTTPNotFound(text="No device is watched. Start `serve` with --phone or --window.")
        await feed.wait_for_change(msgspec.convert(request.query.get("after", 0), int, strict=False))
        return web.json_response({"version": feed.version, "upload_id": feed.upload_id, "error": feed.error})

    def _answer_letters(self, query: PageQuery, overrides: Overrides) -> dict[str, Any]:
        needs_header = query.is_wheel and not match_layout_header(query.letters)
        text = f"wheel: {query.letters}" if needs_header else query.letters
        boards = self._solver.parse_boards(text, overrides)
        if query.board_index >= len(boards):
            raise BoardError(
                f"The text has {counted(len(boards), 'board')}, so no board {query.board_index + 1}."
            )
        labels = [f"Board {number}" for number in range(1, len(boards) + 1)]
        return self._answer_board(boards[query.board_index], query, overrides, []) | {"board_labels": labels}

    async def _answer_upload(self, upload_id: str, query: PageQuery, overrides: Overrides) -> dict[str, Any]:
        if not (upload := self._store.get(upload_id)):
            raise web.HTTPGone(text="The picture is no longer in memory. Send it again.")
        notices = []
        if overrides.game and query.is_game_inherited:
            label = self._solver.catalogue.get(overrides.game).label
            recognised = await upload.prepare_board(query.board_index, upload.overrides)
            if self._solver.looks_like_other_game(recognised.source, overrides.game):
                notices.append(f"This board does not look like {label}, so that choice was cleared.")
                overrides = overrides._replace(game=None)
            elif recognised.source.game != overrides.game:
                notices.append(f"{label}, chosen for an earlier board, applies to this one too.")
        board = await upload.prepare_board(query.board_index, overrides)
        content = await self._workers.run_search(
            partial(self._answer_board, board, query, overrides, notices)
        )
        return content | {"board_labels": upload.list_board_labels()}

    def _answer_board(
        self, board: PreparedBoard, query: PageQuery, overrides: Overrides, game_notices: list[str]
    ) -> dict[str, Any]:
        selection = parse_selection(
            query.pattern.strip() or None, query.length.strip() or None, query.sort or None
        )
        source, correction_errors = apply_corrections(board.source, query.corrections)
        notices = [*game_notices, *board.notices]
        solved = self._solver.solve(source, overrides, selection, notices.append)
        content = build_page_answer(solved, board, notices, query.cached_image_id)
        return content | {"correction_errors": correction_errors, "game": overrides.game or ""}

    def _build_page_config(self) -> dict[str, Any]:
        catalogue, defaults = self._solver.catalogue, self._solver.build_request(Overrides()).choices
        language_labels = {code: language.native_name for code, language in LANGUAGES.items()}
        default_language = defaults.language and language_code(defaults.language)
        return {
            "choices": {
                "game": {
                    "labels": {profile.name: profile.label for profile in catalogue.profiles()},
                    "default_label": defaults.game and catalogue.get(defaults.game).label,
                },
                "language": {
                    "labels": language_labels,
                    "default_label": default_language
                    and language_labels.get(default_language, default_language),
                },
            },
            "bonuses": _BONUS_DESCRIPTIONS,
            "sheet_word_count": SHEET_WORD_COUNT,
            "max_upload_bytes": MAX_UPLOAD_BYTES,
            "upload_too_large_message": UPLOAD_TOO_LARGE_MESSAGE,
            "watches_device": self._device_feed is not None,
        }
