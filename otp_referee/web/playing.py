"""From a player's request to the game's move, and who may make it."""

import asyncio
from dataclasses import replace

from otp_referee.base.errors import RefereeError
from otp_referee.base.messages import say
from otp_referee.cards.card import Card
from otp_referee.game import moves
from otp_referee.table.table import Table
from otp_referee.web import requests
from otp_referee.web.room import Guest, Room

# These rest on what was just said, which the microphone may not have written down yet.
_AFTER_THE_WORDS = ("play", "interrupt", "challenge", "end", "pass")


async def play(room: Room, guest: Guest, request: requests.Move, pause: float | None) -> None:
    player = _actor(room, guest, request)
    if request.do in _AFTER_THE_WORDS:
        await room.hear_out(player, cutting_in=request.do == "interrupt")
    if not isinstance(request, requests.Tell):
        await room.push(await _move(room.dealt_table, player, request, pause), request.seen)
    elif (await room.say(request.text, player)).call:
        raise room.setup.error("call")


async def mend(room: Room, guest: Guest, request: requests.Mend) -> None:
    index = request.sentence
    told = room.dealt_table.state.tale[index : index + 1]
    if not guest.is_host and any(sentence.teller != guest.player for sentence in told):
        raise room.setup.error("not_your_sentence")
    changes: dict[str, moves.TaleChange] = {
        "strike": moves.Strike(index),
        "restore": moves.Restore(index),
        "correct": moves.Correct(index, request.text),
    }
    await room.push(changes[request.do], request.seen)


def box_card(table: Table, named: requests.BoxCard) -> Card:
    """A real card, as the box or the lexicon knows it but for what the page has corrected."""
    card = table.card(named.card) or table.guess_card(named.card)
    interrupt = card.interrupt if named.interrupt is None else named.interrupt
    return replace(card, category=named.category or card.category, interrupt=interrupt)


def _actor(room: Room, guest: Guest, request: requests.Move) -> str:
    table = room.dealt_table
    if guest.player:
        if request.player not in (None, guest.player):
            raise room.setup.error("not_your_seat")
        if guest.player not in table.state.players:
            raise RefereeError(say(table.lang, "game.illegal.stranger", player=guest.player))
        return guest.player
    # Were it to try a dealt card for someone, the refusal would tell the host what they hold.
    if table.setup.deck and request.do not in ("tell", "pass", "appeal"):
        raise room.setup.error("phone_only")
    return room.setup.seat(request.player).name if request.player else table.state.teller


async def _move(
    table: Table, player: str, request: requests.Move, pause: float | None
) -> moves.PlayerMove | moves.Appeal:
    match request:
        case requests.Lay():
            lay = moves.Play if request.do == "play" else moves.Interrupt
            if table.setup.deck:
                return lay(player, _held(table, player, request.card))
            return lay(player, await asyncio.to_thread(box_card, table, request))
        case requests.Discard():
            return moves.Discard(
                player, _held(table, player, request.card) if request.card else None
            )
        case requests.Challenge():
            return moves.Challenge(player, request.ground.value, pause, request.against)
        case requests.End():
            return moves.End(player, request.ending)
        case requests.Vote():
            return moves.Vote(player, request.upheld)
        case requests.Appeal():
            return moves.Appeal(request.ruling)
    return moves.Pass(player) if request.do == "pass" else moves.SendBack(player)


def _held(table: Table, player: str, name: str) -> Card:
    """From the hand rather than the deck, where two cards may share a name."""
    for card in table.state.hands.get(player, ()):
        if card and card.name == name:
            return card
    raise RefereeError(say(table.lang, "game.illegal.not_held", player=player, card=name))
