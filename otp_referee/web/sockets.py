"""The two WebSockets: a page's, and its microphone's."""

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
from otp_referee.web.microphone import Microphone
from otp_referee.web.picture import picture
from otp_referee.web.requests import REQUEST, Hello
from otp_referee.web.room import Guest, Room
from otp_referee.web.room_setup import new_token
from otp_referee.web.rooms import Rooms
from otp_referee.web.site import Site

# Close codes after which a page does not call back by itself.
UNWELCOME, REPLACED = 4401, 4409
_OVER, _TRY_AGAIN = 1000, 1013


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

    calls_back = False
    try:
        if guest.is_onlooker:
            raise room.setup.error("onlooker")
        heard = [other for other in rooms.open_rooms if other.microphones and other is not room]
        if len(heard) >= limits.MOST_TABLES_HEARD:
            raise room.setup.error("microphones", most=limits.MOST_TABLES_HEARD)
        microphone = Microphone(room, guest.digest, hello.rate, notify)
        # One for each seat and one for the screens. The older may be a connection that broke.
        others = [each for each in room.microphones if room.holder(each.digest) != guest.player]
        room.microphones = [*others, microphone]
        try:
            with told_in(room.lang):
                calls_back = await _listen(socket, room, guest, microphone, hello.rate)
        finally:
            try:
                await microphone.close()
            finally:
                room.microphones = [each for each in room.microphones if each is not microphone]
                room.changed()
    except RefereeError as error:
        await notify(str(error))
    await _close(socket, _TRY_AGAIN if calls_back else _OVER)


async def _listen(
    socket: WebSocket, room: Room, guest: Guest, microphone: Microphone, rate: int
) -> bool:
    """Whether the page should call back: it has stalled, or the table has changed language."""
    lang = room.lang
    await microphone.open()
    room.changed()
    await _send(socket, {"type": "listening"})
    # Two bytes a sample: twice the pace of real sound, and half a minute of backlog.
    pace = limits.Pace(4 * rate, 60 * rate)
    while room.lang == lang:
        try:
            sound = await asyncio.wait_for(_receive(socket), limits.MICROPHONE_PULSE_SECONDS)
        except TimeoutError:
            break
        if not (isinstance(sound, bytes) and room.welcomes(guest) and microphone.is_ready):
            return False
        if microphone not in room.microphones:
            raise room.setup.error("other_microphone")
        if not pace.allows(max(len(sound), 512)):
            raise room.setup.error("too_fast")
        await microphone.hear(sound)
    return True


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
