"""Who may make a request, whether it is still fresh, and what carries it out."""

from otp_referee.base.errors import RefereeError
from otp_referee.base.messages import say
from otp_referee.web import asking, hosting, playing, requests
from otp_referee.web.picture import Json
from otp_referee.web.room import Guest, Room


async def carry_out(room: Room, guest: Guest, request: requests.Request) -> Json:
    """Do what is asked and give the answer's fields, or raise `RefereeError` and change nothing."""
    if guest.is_onlooker and request.do != "tale":
        raise room.setup.error("onlooker")
    if isinstance(request, requests.Query):
        return await asking.answer(room, guest, request)
    if isinstance(request, requests.Signal):
        await _signal(room, guest, request)
        return {}
    # A silence lasts until the tap, and not until the tap's turn comes.
    pause = room.clock.pause
    async with room.turnstile:
        if not room.welcomes(guest):
            raise room.setup.error("closed")
        if request.game not in (None, room.game_name):
            raise RefereeError(say(room.lang, "table.error.stale"))
        if isinstance(request, requests.Mend):
            await playing.mend(room, guest, request)
        elif not isinstance(request, requests.HostRequest):
            await playing.play(room, guest, request, pause)
        elif guest.is_host:
            await hosting.host(room, request)
        else:
            raise room.setup.error("host_only")
    return {}


async def _signal(room: Room, guest: Guest, signal: requests.Signal) -> None:
    if signal.do == "typing" and guest.player in (None, room.dealt_table.state.teller):
        room.clock.stir()
        room.changed()
    elif signal.do in ("asking", "done_asking") and not room.dealt_table.setup.deck:
        async with room.turnstile:
            if signal.do == "asking":
                await room.hear_out(None)
            guest.is_asking = signal.do == "asking"
        room.changed()
