"""The two WebSockets: a page's, and the table's microphone."""

import asyncio
import json
from contextlib import suppress
from typing import Any

from pydantic import ValidationError
from starlette.websockets import WebSocket, WebSocketDisconnect

from otp_referee.base.errors import RefereeError
from otp_referee.base.languages import told_in
from otp_referee.web import http, limits
from otp_referee.web.dispatch import carry_out
from otp_referee.web.picture import picture
from otp_referee.web.requests import REQUEST, Hello
from otp_referee.web.room import Guest, Room
from otp_referee.web.room_setup import new_token
from otp_referee.web.rooms import Rooms
from otp_referee.web.site import Site

# Close codes after which a page does not call back by itself.
UNWELCOME, REPLACED = 4401, 4409


async def serve_page(socket: WebSocket, room: Room | None, site: Site) -> None:
    if not (greeted := await _greet(socket, room, site)):
        return
    room, guest, _ = greeted
    room.enter(guest)
    showing = asyncio.create_task(_show(socket, room, guest, site))
    pace = limits.Pace(*limits.MESSAGES)
    try:
        while (message := await _receive(socket)) is not None:
            with told_in(room.lang):
                answer = await _answer(room, guest, message, pace)
            await _send(socket, answer | {"id": _id_of(message)})
    finally:
        showing.cancel()
        room.leave(guest)


async def serve_microphone(socket: WebSocket, room: Room | None, rooms: Rooms, site: Site) -> None:
    if not (greeted := await _greet(socket, room, site)):
        return
    room, guest, hello = greeted

    async def notify(message: str) -> None:
        await _send(socket, {"type": "notice", "message": message})

    try:
        from otp_referee.web.microphone import Microphone

        if not guest.is_host:
            raise room.setup.error("host_only")
        listening = sum(bool(other.catch_up) for other in rooms.open_rooms)
        if room.catch_up or listening >= limits.MOST_MICROPHONES:
            raise room.setup.error("microphones", most=limits.MOST_MICROPHONES)
        microphone = Microphone(room, hello.rate, notify)
        room.catch_up = microphone.catch_up
        try:
            await microphone.open()
            room.changed()
            await _send(socket, {"type": "listening"})
            # Two bytes a sample: twice the pace of real sound, and half a minute of backlog.
            pace = limits.Pace(4 * hello.rate, 60 * hello.rate)
            while isinstance(sound := await _receive(socket), bytes) and not room.closed:
                if not pace.allows(max(len(sound), 512)):
                    raise room.setup.error("too_fast")
                await microphone.hear(sound)
        finally:
            try:
                await microphone.close()
            finally:
                room.catch_up = None
                room.changed()
    except RefereeError as error:
        await notify(str(error))
    await _close(socket, 1000)


async def _greet(
    socket: WebSocket, room: Room | None, site: Site
) -> tuple[Room, Guest, Hello] | None:
    """The token comes as a first message, which no log or history keeps as it would an address."""
    await socket.accept()
    with suppress(TimeoutError, ValidationError):
        message = await asyncio.wait_for(_receive(socket), limits.HELLO_SECONDS)
        hello = Hello.model_validate_json(message or "")
        guest = room.guest(hello.token) if room and not hello.look else None
        if hello.look and socket.client and site.is_host(socket.client.host, hello.token):
            guest = Guest(new_token(), None, is_onlooker=True)
        if room and not room.closed and guest:
            return room, guest, hello
    await _close(socket, UNWELCOME)
    return None


async def _show(socket: WebSocket, room: Room, guest: Guest, site: Site) -> None:
    while True:
        # A picture comes even when nothing changes, so that a page can tell a server that is stuck.
        with suppress(TimeoutError):
            await asyncio.wait_for(guest.stale.wait(), limits.PULSE_SECONDS)
        guest.stale.clear()
        if not room.welcomes(guest) or guest not in room.guests:
            await _close(socket, REPLACED if room.welcomes(guest) else UNWELCOME)
            return
        await _send(socket, picture(room, guest, site))


async def _answer(
    room: Room, guest: Guest, message: str | bytes, pace: limits.Pace
) -> dict[str, Any]:
    try:
        if not pace.allows():
            await asyncio.sleep(1 / limits.MESSAGES[0])  # A flood must not keep the loop busy.
            raise room.setup.error("too_fast")
        try:
            request = REQUEST.validate_json(message)
        except ValidationError as error:
            raise http.misunderstood(error) from None
        return {"type": "done", **await carry_out(room, guest, request)}
    except RefereeError as error:
        return {"type": "refused", "message": str(error)}


def _id_of(message: str | bytes) -> int | None:
    """Even a request that is refused unread gets an answer that its page can match."""
    with suppress(ValueError, RecursionError, AttributeError):
        if isinstance(number := json.loads(message).get("id"), int):
            return number
    return None


async def _receive(socket: WebSocket) -> str | bytes | None:
    """None once the page has gone."""
    message = await socket.receive()
    text: str | None = message.get("text")
    return message.get("bytes") if text is None else text


async def _send(socket: WebSocket, message: dict[str, Any]) -> None:
    # A page that has gone is noticed by the loop that reads from it.
    with suppress(WebSocketDisconnect, RuntimeError):
        await socket.send_json(message)


async def _close(socket: WebSocket, code: int) -> None:
    with suppress(WebSocketDisconnect, RuntimeError):
        await socket.close(code)
