"""Assembles the routes, with what holds for all of them: access control, a timeout and error replies."""

import asyncio
import secrets
from collections.abc import Collection

import msgspec
from aiohttp import web
from aiohttp.typedefs import Handler, Middleware

from bot.errors import WordswipeError
from bot.text import Notify
from bot.web.bodies import BodyReceiver
from bot.web.device_feed import DeviceFeed, WatchedDevice
from bot.web.messages import reword_error
from bot.web.page_routes import PageRoutes
from bot.web.solve_routes import MAX_TEXT_BYTES, SolveRoutes
from bot.web.solver import BoardSolver, RequestBuilder
from bot.web.uploads import UploadStore
from bot.web.workers import Workers

_REQUEST_TIMEOUT_S = 60
_ADDRESS_ADVICE = "Open the address that `wordswipe serve` printed."
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; img-src data:; style-src 'unsafe-inline'; "
    "script-src 'unsafe-inline'; connect-src 'self'; frame-ancestors 'none'",
    "Cache-Control": "no-store",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}


def create_app(
    token: str,
    hosts: Collection[str],
    build_request: RequestBuilder,
    watched_device: WatchedDevice | None,
    notify: Notify,
) -> web.Application:
    """Every route is under /`token`/, and needs one of `hosts` in its Host header."""
    solver, workers, bodies, store = BoardSolver(build_request), Workers(), BodyReceiver(), UploadStore()
    device_feed = watched_device and DeviceFeed(watched_device, solver, workers, store, notify)
    page_routes = PageRoutes(solver, workers, bodies, store, device_feed)
    solve_routes = SolveRoutes(solver, workers, bodies)
    middlewares = [_build_error_middleware(notify), _build_access_middleware(token, hosts)]
    app = web.Application(middlewares=middlewares, client_max_size=MAX_TEXT_BYTES)
    app.on_response_prepare.append(_add_security_headers)
    app.router.add_get(f"/{token}/", page_routes.get_page)
    app.router.add_post(f"/{token}/uploads", page_routes.post_upload, name="uploads")
    app.router.add_post(f"/{token}/answer", page_routes.post_answer, name="answer")
    app.router.add_get(f"/{token}/device", page_routes.get_device_event)
    app.router.add_post(f"/{token}/solve", solve_routes.post_solve)
    app.router.add_post(f"/{token}/solve.png", solve_routes.post_solve_png)
    workers.screenshots.start(solver.preload_models)
    if device_feed:
        device_feed.start()
    return app


def _build_access_middleware(token: str, hosts: Collection[str]) -> Middleware:
    @web.middleware
    async def check_access(request: web.Request, handler: Handler) -> web.StreamResponse:
        if request.headers.get("Host", "").lower().partition(":")[0] not in hosts:
            raise web.HTTPForbidden(text=f"That is not this server's name. {_ADDRESS_ADVICE}")
        given_token = request.path.removeprefix("/").partition("/")[0]
        if not secrets.compare_digest(given_token.encode(errors="replace"), token.encode()):
            raise web.HTTPForbidden(text=f"The token is missing or wrong. {_ADDRESS_ADVICE}")
        if request.path == f"/{token}":  # The page's requests are relative to the final slash.
            return web.Response(status=308, headers={"Location": f"/{token}/"})
        return await handler(request)

    return check_access


def _build_error_middleware(notify: Notify) -> Middleware:
    @web.middleware
    async def report_errors(request: web.Request, handler: Handler) -> web.StreamResponse:
        try:
            async with asyncio.timeout(_REQUEST_TIMEOUT_S):
                return await handler(request)
        except web.HTTPException as error:
            status, message = error.status, error.text
        except msgspec.DecodeError as error:
            status, message = 400, f"The request is invalid: {error}."
        except WordswipeError as error:
            is_from_page = request.match_info.route.name in ("uploads", "answer")
            status, message = 422, reword_error(error, has_controls=is_from_page)
        except TimeoutError:
            status, message = (
                503,
                f"No answer was ready within {_REQUEST_TIMEOUT_S} s. Send less, or try again.",
            )
        except Exception as error:
            status, message = 500, f"wordswipe failed unexpectedly ({type(error).__name__}: {error})."
            notify(f"Error: {message}")
        return web.json_response({"error": message}, status=status)

    return report_errors


async def _add_security_headers(_: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(_HEADERS)
