"""The application: the page, its words and the storybooks. docs/web.md lists every route."""

import asyncio
import mimetypes
from http import HTTPStatus
from pathlib import Path
from typing import Any

from fastapi import FastAPI, Request
from fastapi.responses import FileResponse, HTMLResponse, Response
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException

from otp_referee.base import messages
from otp_referee.base.errors import RefereeError
from otp_referee.base.languages import LANGUAGES, check_language, tell
from otp_referee.cards.deck_file import built_in_deck, format_deck
from otp_referee.table import storybook
from otp_referee.table.saved.loading import load
from otp_referee.web import book_links, http
from otp_referee.web.guard import Guard
from otp_referee.web.host_routes import host_routes
from otp_referee.web.refusals import refusal
from otp_referee.web.rooms import Rooms
from otp_referee.web.site import Site
from otp_referee.web.table_routes import table_routes

_STATIC = Path(__file__).with_name("static")
_BOOK_POLICY = "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'"


def create_app(rooms: Rooms, site: Site) -> FastAPI:
    # Windows takes these from its registry, where a script is often plain text.
    for kind, suffix in (
        ("text/javascript", ".js"),
        ("text/css", ".css"),
        ("image/svg+xml", ".svg"),
    ):
        mimetypes.add_type(kind, suffix)
    app = FastAPI(openapi_url=None)
    app.add_middleware(Guard, site=site)
    app.mount("/static", StaticFiles(directory=_STATIC))
    app.include_router(table_routes(rooms, site))
    app.include_router(host_routes(rooms, site))

    @app.exception_handler(RefereeError)
    async def refused(request: Request, error: RefereeError) -> Response:
        return refusal(request.scope, 400, str(error))

    @app.exception_handler(HTTPException)
    async def turned_away(request: Request, error: HTTPException) -> Response:
        is_ours = error.detail != HTTPStatus(error.status_code).phrase
        message = error.detail if is_ours else tell("web.error.no_page")
        return refusal(request.scope, error.status_code, message)

    @app.get("/")
    @app.get("/shelf")
    @app.get("/class")
    @app.get("/look/{code}")
    @app.get("/table/{code}")
    @app.get("/join/{code}")
    async def page() -> Response:
        return FileResponse(_STATIC / "index.html")

    @app.get("/words/{lang}")
    async def words(lang: str) -> dict[str, Any]:
        lang = check_language(lang)
        names = {key: messages.area(lang, "language")[key] for key in ("category", "ground")}
        return {**messages.area(lang, "web")["page"], **names}

    @app.get("/deck-template/{lang}")
    async def deck_template(lang: str) -> Response:
        # Without the mark, Excel takes a CSV file for Windows-1252.
        return Response(format_deck(built_in_deck(lang)).encode("utf-8-sig"), media_type="text/csv")

    @app.get("/api/server")
    async def server(request: Request) -> dict[str, Any]:
        return {
            "languages": {lang: messages.say(lang, "language.name") for lang in LANGUAGES},
            "ports": {"http": site.port, "https": site.secure_port},
            "may_open": site.may_open_table(*http.caller(request)),
            "is_host": site.is_host(*http.caller(request)),
        }

    @app.get("/book/{place}/{keys}")
    async def storybooks(place: str, keys: str) -> Response:
        room = rooms.find(place)
        games = (
            room.setup.first_book(keys) if room else await asyncio.to_thread(book_links.games, keys)
        )
        if not games:
            raise HTTPException(404, tell("web.error.no_book"))
        books = await asyncio.to_thread(_books, games)
        return HTMLResponse(books, headers={"Content-Security-Policy": _BOOK_POLICY})

    return app


def _books(games: list[Path]) -> str:
    records = (load(path).record for path in games)
    return storybook.as_html(storybook.book(each.game.state, each.title) for each in records)
