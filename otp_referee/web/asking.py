"""The requests that only ask, and change nothing in the game."""

import asyncio
from dataclasses import replace

from otp_referee.cards.card import bare_name
from otp_referee.cards.deck_file import built_in_deck
from otp_referee.game import moves
from otp_referee.game.grounds import Ground
from otp_referee.game.state import State
from otp_referee.table.table import Table
from otp_referee.web import requests
from otp_referee.web.picture import Json, card_face
from otp_referee.web.playing import box_card
from otp_referee.web.room import Guest, Room


async def answer(room: Room, guest: Guest, request: requests.Query) -> Json:
    match request:
        case requests.Ask():
            return await _does_it_count(room, guest, request)
        case requests.Look(do="tale"):
            return {"tale": _whole_tale(room.dealt_table.state)}
        case requests.Look(do="contradiction"):
            return await _contradiction(room)
        case requests.Look(do="known_cards"):
            return {"cards": await asyncio.to_thread(_known_cards, _own_box(room))}
        case _ if not guest.is_host:
            raise room.setup.error("host_only")
        case requests.Look(do="deck"):
            return await asyncio.to_thread(_deck, room)
        case _:
            return await asyncio.to_thread(_box, room)


async def _does_it_count(room: Room, guest: Guest, request: requests.Ask) -> Json:
    """The ruling that laying the card down would get, for each player who might hold it."""
    table = _own_box(room)
    await _hear_out(room)
    card = await asyncio.to_thread(box_card, table, request)
    state, answers = table.state, list[Json]()
    # A ruling depends on the player only by these two things.
    alike: dict[tuple[bool, bool], list[str]] = {}
    for player in [guest.player] if guest.player else state.players:
        alike.setdefault((player == state.teller, player in state.gentle), []).append(player)
    for players in alike.values():
        rule = await room.on_referee_thread(table.ask, card, players[0])
        quoted = table.state.tale[rule.sentence :][:1] if rule.span else ()
        ruled = {
            "ruling": "close" if rule.close else "yes" if rule.upheld else "no",
            "reason": rule.reason,
            "sentence": quoted[0].text if quoted else None,
        }
        if same := next((each for each in answers if each | ruled == each), None):
            same["players"] += players
        else:
            answers.append(ruled | {"players": players})
    return {"card": card_face(card, table.lang), "answers": answers}


async def _contradiction(room: Room) -> Json:
    """What a challenger picks the earlier sentence from, with the referee's guess."""
    await _hear_out(room)
    table = room.dealt_table
    challenge = moves.Challenge(table.state.left_of(table.state.teller), Ground.CONTRADICTION)
    ruling = await room.on_referee_thread(table.foresee, challenge)
    return {"tale": _whole_tale(table.state), "guess": ruling.against}


async def _hear_out(room: Room) -> None:
    if room.microphones:
        async with room.turnstile:
            await room.hear_out(None)


def _whole_tale(state: State) -> list[Json]:
    return [
        {"index": index, "teller": each.teller, "text": each.text, "struck": each.struck}
        for index, each in enumerate(state.tale)
    ]


def _own_box(room: Room) -> Table:
    if room.dealt_table.setup.deck:
        raise room.setup.error("box_only")
    return room.dealt_table


def _known_cards(table: Table) -> list[Json]:
    table.box.read()
    ours = (replace(card, interrupt=False) for card in built_in_deck(table.lang).cards)
    cards = {bare_name(card.name): card for card in (*ours, *table.box.deck.cards)}
    return [card_face(cards[name], table.lang) for name in sorted(cards)]


def _deck(room: Room) -> Json:
    deck = room.setup.deck
    if not deck:
        raise room.setup.error("no_upload")
    return {"cards": [card_face(card, room.lang) for card in deck.cards], "endings": deck.endings}


def _box(room: Room) -> Json:
    box = room.open_box()
    return {
        "cards": [card_face(card, room.lang) for card in dict.fromkeys(box.deck.cards)],
        "lessons": [
            {"card": each.card.name, "words": each.words, "counts": each.counts}
            for each in box.lessons
        ],
    }
