"""The routes of whoever runs the server: every table at once, and the shelf of tales."""

import asyncio
from dataclasses import asdict
from pathlib import Path

from fastapi import APIRouter, Depends, HTTPException, Request
from pydantic import BaseModel

from otp_referee.base.files import write_errors
from otp_referee.base.languages import tell
from otp_referee.table import shelf
from otp_referee.table.saved.folder import game_paths
from otp_referee.table.table import Table
from otp_referee.web import book_links, http, limits
from otp_referee.web.picture import Json
from otp_referee.web.room import Room
from otp_referee.web.rooms import Rooms
from otp_referee.web.site import Site
from otp_referee.web.table_routes import found

_SENTENCES_SHOWN = 4


class _Title(BaseModel):
    title: str


def host_routes(rooms: Rooms, site: Site) -> APIRouter:
    async def host_only(request: Request) -> None:
        if not site.is_host(*http.caller(request)):
            raise HTTPException(403, tell("web.error.server_host_only"))

    routes = APIRouter(prefix="/api", dependencies=[Depends(host_only)])

    @routes.get("/class")
    async def every_table() -> Json:
        told = [room.game_name for room in rooms.open_rooms if room.table and room.table.state.tale]
        return {
            "tables": [_overview(room) for room in rooms.open_rooms],
            "books": book_links.link(told) if told else None,
        }

    @routes.post("/class/{code}/ticket", status_code=201)
    async def ticket(code: str) -> Json:
        return {
            "ticket": rooms.ticket(found(rooms, code)),
            "address": site.for_players,
            "minutes": limits.TICKET_SECONDS // 60,
        }

    @routes.delete("/class/{code}")
    async def close_table(code: str) -> Json:
        found(rooms, code).close()
        return {}

    @routes.get("/shelf")
    async def tales() -> Json:
        at_table = {room.game_name: room.setup.code for room in rooms.open_rooms}
        return {
            "tales": [
                asdict(tale)
                | {"book": book_links.link([tale.name]), "table": at_table.get(tale.name)}
                for tale in await asyncio.to_thread(shelf.tales)
            ]
        }

    @routes.post("/shelf/{name}/table", status_code=201)
    async def resume(name: str) -> Json:
        async with rooms.shelving:
            if room := rooms.playing(name):
                token = await room.add_screen()
            else:
                room, token = await rooms.reopen(_path(name))
        return {"code": room.setup.code, "token": token}

    @routes.put("/shelf/{name}/title")
    async def name_tale(name: str, request: Request) -> Json:
        title = (await http.form(request, _Title)).title
        async with rooms.shelving:
            room = rooms.playing(name)
            table = room.dealt_table if room else await asyncio.to_thread(Table.resume, _path(name))
            await asyncio.to_thread(table.name_tale, title)
        if room:
            room.changed()
        return {}

    @routes.delete("/shelf/{name}")
    async def delete(name: str) -> Json:
        async with rooms.shelving:
            path = _path(name)
            if room := rooms.playing(name):
                async with room.turnstile:
                    if not room.dealt_table.state.winner:
                        raise HTTPException(409, tell("web.error.in_play", code=room.setup.code))
                    await room.stop_game()
            with write_errors(path):
                path.unlink()
        return {}

    return routes


def _path(name: str) -> Path:
    for path in game_paths():
        if path.stem == name:
            return path
    raise HTTPException(404, tell("web.error.no_book"))


def _overview(room: Room) -> Json:
    """All of it is public at that table."""
    overview: Json = {"code": room.setup.code, "seats": room.attendance(), "game": None}
    if room.table:
        game = room.table.view().game
        told = [sentence.text for sentence in game.tale if not sentence.struck]
        overview["game"] = {
            "title": room.table.title,
            "teller": game.teller,
            "voting": bool(game.dispute and game.dispute.voters),
            "winner": game.winner,
            "sentences": len(told),
            "latest": told[-_SENTENCES_SHOWN:],
            "book": book_links.link([room.game_name]),
        }
    return overview
