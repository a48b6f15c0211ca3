"""From a page's request to the game's move, and who may make it."""

import asyncio
from dataclasses import replace
from itertools import pairwise
from typing import Any

from otp_referee.base.errors import RefereeError
from otp_referee.base.messages import say
from otp_referee.cards.card import Card, bare_name
from otp_referee.cards.deck_file import built_in_deck
from otp_referee.game import moves
from otp_referee.table.calls import Call, hear_call
from otp_referee.table.table import LONGEST_SENTENCE, Table
from otp_referee.transcript.boundaries import sentence_ends
from otp_referee.web import requests
from otp_referee.web.hosting import host
from otp_referee.web.picture import card_face
from otp_referee.web.room import Guest, Room

# These rest on what was just said, which the microphone may not have written down yet.
_AFTER_THE_WORDS = ("play", "interrupt", "challenge", "end", "pass")
# People with real cards need not report their turns, so the whole tale may still be open.
_JUST_SAID = 3


async def carry_out(room: Room, guest: Guest, request: requests.Request) -> dict[str, Any]:
    """Do what is asked and give the answer's fields, or raise `RefereeError` and change nothing."""
    match request:
        case requests.Typing():
            if guest.player in (None, room.game.state.teller):
                room.clock.stir()
                room.changed()
            return {}
        case requests.Ask():
            return await _ask(room, request.card)
        case requests.KnownCards():
            return {"cards": _known_cards(_own_box(room))}
    # A silence lasts until the tap, and not until the tap's turn comes.
    pause = room.clock.quiet
    async with room.turnstile:
        if not room.welcomes(guest):
            raise room.plan.error("closed")
        if not isinstance(request, requests.HostRequest):
            await _move(room, _actor(room, guest, request), request, pause)
        elif guest.player is None:
            await host(room, request)
        else:
            raise room.plan.error("host_only")
    return {}


def _actor(room: Room, guest: Guest, request: requests.Move) -> str:
    if guest.player:
        if request.player not in (None, guest.player):
            raise room.plan.error("not_your_seat")
        return guest.player
    # Were it to try a dealt card for someone, the refusal would tell the host what they hold.
    if room.game.setup.deck and request.do not in ("tell", "pass", "appeal"):
        raise room.plan.error("phone_only")
    return room.plan.seat(request.player).name if request.player else room.game.state.teller


async def _move(room: Room, player: str, request: requests.Move, pause: float | None) -> None:
    if room.ears and request.do in _AFTER_THE_WORDS:
        await room.ears.catch_up(player)
    match request:
        case requests.Tell():
            await _tell(room, player, request.text)
        case requests.Lay():
            lay = moves.Play if request.do == "play" else moves.Interrupt
            await room.push(lay(player, await _laid(room, player, request)))
        case requests.Discard():
            card = _held(room.game, player, request.card) if request.card else None
            await room.push(moves.Discard(player, card))
        case requests.Challenge():
            await room.push(moves.Challenge(player, request.ground.value, pause))
        case requests.End():
            await room.push(moves.End(player, request.ending))
        case requests.Vote():
            await room.push(moves.Vote(player, request.upheld))
        case requests.Plain(do="pass"):
            await room.push(moves.Pass(player))
        case requests.Plain(do="send_back"):
            await room.push(moves.SendBack(player))
        case requests.Plain(do="appeal"):
            await room.push(moves.Appeal())


async def _tell(room: Room, player: str, text: str) -> None:
    call = hear_call(text, room.lang)
    if call is Call.PASS:
        await room.push(moves.Pass(player))
        return
    if call:
        raise room.plan.error("call")
    # Each sentence may pay for a card (R8). A text that is too long goes whole, to be refused.
    ends = sentence_ends(text) if len(text) <= LONGEST_SENTENCE else ()
    parts = [text[start:end] for start, end in pairwise([0, *ends, len(text)])]
    sentences = [part for part in parts if part.strip()]
    if not all(any(map(str.isalnum, sentence)) for sentence in sentences):
        sentences = []
    for sentence in sentences or [text]:
        await room.push(moves.Tell(player, sentence))


async def _laid(room: Room, player: str, request: requests.Lay) -> Card:
    if room.game.setup.deck:
        return _held(room.game, player, request.card)
    card = await asyncio.to_thread(_from_box, room.game, request.card)
    interrupt = card.interrupt if request.interrupt is None else request.interrupt
    return replace(card, category=request.category or card.category, interrupt=interrupt)


def _held(table: Table, player: str, name: str) -> Card:
    """From the hand rather than the deck, where two cards may share a name."""
    for card in table.state.hands[player]:
        if card and card.name == name:
            return card
    raise RefereeError(say(table.lang, "game.illegal.not_held", player=player, card=name))


def _own_box(room: Room) -> Table:
    if room.game.setup.deck:
        raise room.plan.error("box_only")
    return room.game


def _from_box(table: Table, name: str) -> Card:
    ours = built_in_deck(table.lang).get(name)
    # Our Interrupt marks are not those of their box.
    return table.card(name) or (replace(ours, interrupt=False) if ours else table.guess_card(name))


def _known_cards(table: Table) -> list[dict[str, Any]]:
    ours = (replace(card, interrupt=False) for card in built_in_deck(table.lang).cards)
    cards = {bare_name(card.name): card for card in (*ours, *table.box.deck.cards)}
    return [card_face(cards[name]) for name in sorted(cards)]


async def _ask(room: Room, name: str) -> dict[str, Any]:
    table = _own_box(room)
    if room.ears:
        async with room.turnstile:
            if room.ears:
                await room.ears.catch_up(None)
    card = await asyncio.to_thread(_from_box, table, name)
    tale = table.state.tale
    if all(sentence.struck for sentence in tale):
        # The card may still be laid down by its category, so the page needs its face.
        reason = say(table.lang, "table.error.nothing_told")
        return {"card": card_face(card), "ruling": "no", "reason": reason, "sentence": None}
    rule = await room.on_referee_thread(lambda: table.ask(card, last=_JUST_SAID))
    said = table.state.tale[rule.sentence : rule.sentence + 1] if rule.sentence is not None else ()
    return {
        "card": card_face(card),
        "ruling": "vote" if rule.close else "yes" if rule.upheld else "no",
        "reason": rule.reason,
        "sentence": said[0].text if said and rule.span else None,
    }
