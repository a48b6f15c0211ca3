"""The routes of one table: opening it, its seats, its deck and its sockets."""

import asyncio
from dataclasses import replace
from io import BytesIO
from typing import Any

import segno
from fastapi import APIRouter, HTTPException, Request, Response, WebSocket
from pydantic import BaseModel

from otp_referee.base.languages import tell, told_in
from otp_referee.base.messages import say
from otp_referee.base.text import excerpt, printable
from otp_referee.cards.deck_file import MOST_BYTES, DeckError
from otp_referee.lexicon.deck_reading import understand_deck
from otp_referee.web import http, sockets
from otp_referee.web.hosting import check_not_begun
from otp_referee.web.refusals import refusal
from otp_referee.web.room import Room
from otp_referee.web.room_setup import Cards, Choices, Language, digest, new_token
from otp_referee.web.rooms import Rooms
from otp_referee.web.site import Site


class _NewTable(BaseModel):
    lang: Language
    cards: Cards = "ours"


class _NewSeat(BaseModel):
    name: str


class _NewScreen(BaseModel):
    ticket: str


def found(rooms: Rooms, code: str) -> Room:
    if room := rooms.find(code):
        return room
    raise HTTPException(404, tell("web.error.no_table"))


def table_routes(rooms: Rooms, site: Site) -> APIRouter:
    routes = APIRouter(prefix="/api")

    @routes.post("/tables", status_code=201)
    async def open_table(request: Request) -> dict[str, str]:
        form = await http.form(request, _NewTable)
        if not site.may_open_table(*http.caller(request)):
            raise HTTPException(403, say(form.lang, "web.error.not_here"))
        room, token = await rooms.open(Choices(form.lang, form.cards))
        return {"code": room.setup.code, "token": token}

    @routes.post("/screens", status_code=201)
    async def become_screen(request: Request) -> dict[str, str]:
        room = found(rooms, rooms.redeem((await http.form(request, _NewScreen)).ticket))
        return {"code": room.setup.code, "token": await room.add_screen()}

    @routes.get("/tables/{code}")
    async def table(code: str) -> dict[str, Any]:
        room = found(rooms, code)
        free = [seat.name for seat in room.setup.seats if not seat.digest]
        return {"lang": room.lang, "begun": room.table is not None, "free_seats": free}

    @routes.get("/tables/{code}/qr.svg")
    async def qr_code(code: str) -> Response:
        image = BytesIO()
        square = segno.make_qr(site.join_url(found(rooms, code).setup.code), error="m")
        square.save(image, kind="svg", omitsize=True, border=3, dark="#2b1d12", light="#fffdf6")
        return Response(image.getvalue(), media_type="image/svg+xml")

    @routes.post("/tables/{code}/seats", status_code=201)
    async def take_seat(code: str, request: Request) -> dict[str, str]:
        room, form, token = found(rooms, code), await http.form(request, _NewSeat), new_token()
        async with room.turnstile:
            setup, seat = room.setup.seating(form.name, digest(token))
            await room.adopt(setup, room.table)
        return {"name": seat.name, "token": token}

    @routes.put("/tables/{code}/deck", response_model=None)
    async def upload_deck(
        code: str, request: Request, name: str = "deck"
    ) -> dict[str, int] | Response:
        room, name = found(rooms, code), excerpt(printable(name), 60)
        if not room.setup.is_screen(digest(http.bearer(request))):
            raise HTTPException(403, str(room.setup.error("host_only")))
        with told_in(room.lang):
            content = await http.body(request, MOST_BYTES)
            try:
                reading = await asyncio.to_thread(understand_deck, content, name, lang=room.lang)
            except DeckError as error:
                return refusal(request.scope, 400, str(error), faults=error.faults)
        deck = reading.deck
        async with room.turnstile:
            check_not_begun(room.setup)
            choices = replace(room.setup.choices, cards="file", lang=deck.lang or room.lang)
            setup = replace(room.setup, choices=choices, upload=deck, upload_name=name)
            await room.adopt(replace(setup, upload_notes=reading.notes), None)
        return {"cards": len(deck.cards), "endings": len(deck.endings)}

    @routes.websocket("/tables/{code}/socket")
    async def page_socket(socket: WebSocket, code: str) -> None:
        await sockets.serve_page(socket, rooms.find(code), site)

    @routes.websocket("/tables/{code}/microphone")
    async def microphone_socket(socket: WebSocket, code: str) -> None:
        await sockets.serve_microphone(socket, rooms.find(code), rooms, site)

    return routes
