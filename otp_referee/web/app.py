"""The routes. docs/web.md lists them."""

import asyncio
import mimetypes
import secrets
from dataclasses import replace
from io import BytesIO
from pathlib import Path
from typing import Any, TypeVar

import segno
from fastapi import FastAPI, HTTPException, Request, WebSocket
from fastapi.responses import FileResponse, HTMLResponse, JSONResponse, Response
from fastapi.staticfiles import StaticFiles
from pydantic import BaseModel, ValidationError

from otp_referee.base import messages
from otp_referee.base.errors import RefereeError
from otp_referee.base.languages import LANGUAGES, check_language, tell, told_in
from otp_referee.base.text import excerpt, printable
from otp_referee.cards import deck_file
from otp_referee.lexicon.deck_reading import understand_deck
from otp_referee.table.storybook import as_html
from otp_referee.web import limits, sockets
from otp_referee.web.guard import Guard
from otp_referee.web.hall import Hall
from otp_referee.web.hosting import check_not_begun
from otp_referee.web.plan import Cards, Choices, Language, digest, new_token
from otp_referee.web.room import Room
from otp_referee.web.site import Site

_STATIC = Path(__file__).with_name("static")
_BOOK_POLICY = "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'"
Form = TypeVar("Form", bound=BaseModel)


class _NewTable(BaseModel):
    lang: Language
    cards: Cards = "ours"


class _NewSeat(BaseModel):
    name: str


def create_app(hall: Hall, site: Site) -> FastAPI:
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

    def find(code: str) -> Room:
        if room := hall.find(code):
            return room
        raise HTTPException(404, tell("web.error.no_table"))

    @app.exception_handler(RefereeError)
    async def refused(request: Request, error: RefereeError) -> Response:
        return JSONResponse({"message": str(error)}, 400)

    @app.exception_handler(HTTPException)
    async def turned_away(request: Request, error: HTTPException) -> Response:
        return JSONResponse({"message": error.detail}, error.status_code)

    @app.get("/")
    @app.get("/table/{code}")
    @app.get("/join/{code}")
    async def page() -> Response:
        return FileResponse(_STATIC / "index.html")

    @app.get("/words/{lang}")
    async def words(lang: str) -> dict[str, Any]:
        lang = check_language(lang)
        names = {key: messages.area(lang, "language")[key] for key in ("category", "ground")}
        return {**messages.area(lang, "web")["page"], **names}

    @app.get("/api/server")
    async def server(request: Request) -> dict[str, Any]:
        return {
            "languages": {lang: messages.say(lang, "language.name") for lang in LANGUAGES},
            "may_open": _may_open(request, site),
        }

    @app.post("/api/tables", status_code=201)
    async def open_table(request: Request) -> dict[str, str]:
        form = await _form(request, _NewTable)
        if not _may_open(request, site):
            raise HTTPException(403, messages.say(form.lang, "web.error.not_here"))
        room, token = await hall.open(Choices(form.lang, form.cards))
        return {"code": room.plan.code, "token": token}

    @app.get("/api/tables/{code}")
    async def table(code: str) -> dict[str, Any]:
        room = find(code)
        free = [seat.name for seat in room.plan.seats if not seat.digest]
        return {"lang": room.lang, "begun": room.table is not None, "free_seats": free}

    @app.get("/api/tables/{code}/qr.svg")
    async def qr_code(code: str) -> Response:
        image = BytesIO()
        square = segno.make_qr(site.join_url(find(code).plan.code), error="m")
        square.save(image, kind="svg", omitsize=True, border=3, dark="#2b1d12", light="#fffdf6")
        return Response(image.getvalue(), media_type="image/svg+xml")

    @app.post("/api/tables/{code}/seats", status_code=201)
    async def take_seat(code: str, request: Request) -> dict[str, str]:
        room, form, token = find(code), await _form(request, _NewSeat), new_token()
        async with room.turnstile:
            plan, seat = room.plan.seating(form.name, digest(token))
            await room.adopt(plan, room.table)
        return {"name": seat.name, "token": token}

    @app.put("/api/tables/{code}/deck")
    async def upload_deck(code: str, request: Request, name: str = "deck") -> dict[str, int]:
        room, name = find(code), excerpt(printable(name), 60)
        if digest(_bearer(request)) != room.plan.host:
            raise HTTPException(403, str(room.plan.error("host_only")))
        content = await _body(request, deck_file.MOST_BYTES)
        with told_in(room.lang):
            deck = await asyncio.to_thread(
                lambda: understand_deck(content, name, lang=room.lang).deck
            )
        async with room.turnstile:
            check_not_begun(room.plan)
            choices = replace(room.plan.choices, cards="file", lang=deck.lang or room.lang)
            await room.adopt(
                replace(room.plan, choices=choices, upload=deck, upload_name=name), None
            )
        return {"cards": len(deck.cards), "endings": len(deck.endings)}

    @app.get("/book/{code}/{key}")
    async def storybook(code: str, key: str) -> Response:
        room = hall.find(code)
        if not (
            room and room.table and secrets.compare_digest(digest(key), digest(room.plan.book))
        ):
            raise HTTPException(404, tell("web.error.no_book"))
        book = await asyncio.to_thread(as_html, room.table.state)
        return HTMLResponse(book, headers={"Content-Security-Policy": _BOOK_POLICY})

    @app.websocket("/api/tables/{code}/socket")
    async def page_socket(socket: WebSocket, code: str) -> None:
        await sockets.serve_page(socket, hall.find(code), site)

    @app.websocket("/api/tables/{code}/microphone")
    async def microphone_socket(socket: WebSocket, code: str) -> None:
        await sockets.serve_microphone(socket, hall.find(code), hall)

    return app


def _bearer(request: Request) -> str:
    return request.headers.get("authorization", "").removeprefix("Bearer ")


def _may_open(request: Request, site: Site) -> bool:
    return request.client is not None and site.may_open_table(request.client.host, _bearer(request))


async def _body(request: Request, most: int) -> bytes:
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > most:
            raise HTTPException(413, tell("web.error.too_big", kilobytes=most // 1000))
    return bytes(body)


async def _form(request: Request, form: type[Form]) -> Form:
    try:
        return form.model_validate_json(await _body(request, limits.MESSAGE_BYTES))
    except ValidationError as error:
        raise RefereeError(
            tell("web.error.bad_request", cause=sockets.first_fault(error))
        ) from None
