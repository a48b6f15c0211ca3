"""The host's powers: the seats, the choices, the deal, the box, and setting a game right."""

import asyncio
from dataclasses import replace

from otp_referee.base.text import printable
from otp_referee.cards.card import Card
from otp_referee.game import moves
from otp_referee.table.lessons import Lesson
from otp_referee.web import requests
from otp_referee.web.room import Room
from otp_referee.web.room_setup import RoomSetup


async def host(room: Room, request: requests.HostRequest) -> None:
    match request:
        case requests.Choose():
            chosen = request.model_dump(exclude_unset=True, exclude={"id", "do", "game", "seen"})
            if set(chosen) != {"hints"}:
                check_not_begun(room.setup)
            choices = replace(room.setup.choices, **chosen)
            await room.adopt(replace(room.setup, choices=choices), room.table)
        case requests.Seating():
            await _reseat(room, request)
        case requests.Rename():
            name = " ".join(printable(request.to).split())
            seat = room.setup.seat(request.name)
            renamed = room.setup.renaming(seat.name, name)
            if room.is_playing(seat.name):
                await room.push(moves.Rename(seat.name, name))
            else:
                await room.adopt(renamed, room.table)
        case requests.Recount():
            await room.push(moves.Recount(request.name, request.cards), request.seen)
        case requests.Title():
            await asyncio.to_thread(room.dealt_table.name_tale, request.title)
            room.changed()
        case requests.Teach() | requests.Keep() | requests.Forget():
            await asyncio.to_thread(_change_box, room, request)
            room.changed()
        case requests.Hosting(do="deal"):
            if room.table and not room.table.state.winner:
                raise room.setup.error("begun")
            await room.deal()
        case requests.Hosting(do="undo"):
            await room.follow(
                await asyncio.to_thread(room.dealt_table.undo, request.seen), back=True
            )
        case requests.Hosting(do="redo"):
            await room.follow(await asyncio.to_thread(room.dealt_table.redo, request.seen))
        case requests.Hosting(do="close_vote"):
            await room.push(moves.CloseVote(), request.seen)
        case requests.Hosting(do="retry"):
            room.wake_again()
        case requests.Hosting(do="lobby"):
            await room.stop_game()
        case requests.Hosting(do="close"):
            room.close()


def check_not_begun(setup: RoomSetup) -> None:
    if setup.game:
        raise setup.error("settled")


async def _reseat(room: Room, request: requests.Seating) -> None:
    setup = room.setup
    if request.do == "add_seat":
        setup, seat = setup.seating(request.name, None)
        if room.table:
            await room.push(moves.Join(seat.name))
        else:
            await room.adopt(setup, None)
        return
    seat = setup.seat(request.name)
    match request.do:
        case "deal_in":
            await room.push(moves.Join(seat.name))
        case "hand_over":
            await room.push(moves.HandOver(seat.name), request.seen)
        case "remove_seat" if room.is_playing(seat.name):
            await room.push(moves.Leave(seat.name))
        case "remove_seat":
            await room.adopt(setup.without(seat.name), room.table)
        case "free_seat":
            await room.adopt(setup.with_seat(replace(seat, digest=None)), room.table)
        case "move_up":
            check_not_begun(setup)
            seats = list(setup.without(seat.name).seats)
            seats.insert(max(0, setup.seats.index(seat) - 1), seat)
            await room.adopt(replace(setup, seats=tuple(seats)), None)
        case _:
            check_not_begun(setup)
            await room.adopt(setup.with_seat(replace(seat, gentle=request.do == "gentle")), None)


def _change_box(room: Room, request: requests.Teach | requests.Keep | requests.Forget) -> None:
    box, table = room.open_box(), room.table
    if isinstance(request, requests.Forget):
        box.forget(request.card)
    elif isinstance(request, requests.Keep):
        name = " ".join(printable(request.name).split())
        box.keep(Card(name, request.category, request.interrupt), instead_of=request.card)
    elif not (card := (table.card(request.card) if table else None) or box.get(request.card)):
        raise room.setup.error("not_in_box", card=request.card)
    elif table and request.counts is not None:
        table.teach(Lesson(card, request.words, request.counts))
    else:
        box.teach(card, request.words, request.counts)
