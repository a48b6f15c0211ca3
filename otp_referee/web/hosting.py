"""The host's powers: the seats, the choices, the deal, and setting a game right."""

import asyncio
from dataclasses import replace

from otp_referee.game import moves
from otp_referee.web import requests
from otp_referee.web.plan import Plan
from otp_referee.web.room import Room


async def host(room: Room, request: requests.HostRequest) -> None:
    match request:
        case requests.Choose():
            chosen = request.model_dump(exclude_unset=True, exclude={"id", "do"})
            if set(chosen) != {"hints"}:
                check_not_begun(room.plan)
            choices = replace(room.plan.choices, **chosen)
            await room.adopt(replace(room.plan, choices=choices), room.table)
        case requests.Seating():
            await room.adopt(_reseated(room.plan, request), room.table)
        case requests.Strike():
            await room.push(moves.Strike(request.sentence))
        case requests.Hosting(do="deal"):
            if room.table and not room.table.state.winner:
                raise room.plan.error("begun")
            await room.deal()
        case requests.Hosting(do="undo"):
            await asyncio.to_thread(room.game.undo)
            room.consult()
        case requests.Hosting(do="close_vote"):
            await room.push(moves.CloseVote())
        case requests.Hosting(do="retry"):
            room.wake_again()
        case requests.Hosting(do="lobby"):
            await room.adopt(replace(room.plan, game=None), None)
        case requests.Hosting(do="close"):
            room.close()


def check_not_begun(plan: Plan) -> None:
    if plan.game:
        raise plan.error("settled")


def _reseated(plan: Plan, request: requests.Seating) -> Plan:
    if request.do == "free_seat":
        return plan.with_seat(replace(plan.seat(request.name), digest=None))
    check_not_begun(plan)
    if request.do == "add_seat":
        return plan.seating(request.name, None)[0]
    seat, seats = plan.seat(request.name), list(plan.seats)
    if request.do in ("gentle", "not_gentle"):
        return plan.with_seat(replace(seat, gentle=request.do == "gentle"))
    place = seats.index(seat)
    seats.remove(seat)
    if request.do == "move_up":
        seats.insert(max(0, place - 1), seat)
    return replace(plan, seats=tuple(seats))
