"""What one page is shown. All of the game in it comes from that page's own `TableView`."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from otp_referee.base.text import LONGEST_SENTENCE
from otp_referee.cards.card import Card
from otp_referee.game import moves
from otp_referee.game.setup import Options, most_players
from otp_referee.game.state import Dispute
from otp_referee.nlp.catalogue import EMBEDDER, READER
from otp_referee.speech.model import PARAKEET, is_installed
from otp_referee.table.card_emoji import emoji
from otp_referee.table.entries import Heard
from otp_referee.table.marking import pieces
from otp_referee.table.overheard import Query
from otp_referee.table.storybook import ending_once
from otp_referee.table.view import TableView
from otp_referee.web import book_links
from otp_referee.web.room import Guest, Room
from otp_referee.web.site import Site

Json = dict[str, Any]

# A picture stays small however long the tale: a page asks for the rest when it needs it.
_SENTENCES_ON_TABLE, _SENTENCES_ON_PHONE = 60, 8


def picture(room: Room, guest: Guest, site: Site) -> Json:
    setup = room.setup
    deck, upload = setup.deck, setup.upload
    return {
        "type": "picture",
        "code": setup.code,
        "me": guest.player,
        "address": site.for_players,
        "lan": bool(site.addresses),
        "longest": LONGEST_SENTENCE,
        "choices": asdict(setup.choices),
        "upload": upload
        and {
            "name": setup.upload_name,
            "cards": len(upload.cards),
            "endings": len(upload.endings),
            "notes": setup.upload_notes if guest.is_host and not room.table else (),
        },
        "deals_to": deck and most_players(deck, Options(setup.choices.hand_size)),
        "deal_takes": Options(setup.choices.hand_size).needs(max(2, len(setup.seats))),
        "seats": room.attendance(),
        "waking": room.waking,
        "downloads": _downloads(room),
        "can_hear": is_installed(),
        "trouble": room.trouble,
        "game": room.table and _game(room, room.table.view(guest.player), guest),
    }


def card_face(card: Card, lang: str) -> Json:
    face = {"name": card.name, "category": card.category, "interrupt": card.interrupt}
    return face | {"emoji": emoji(card, lang)}


def _game(room: Room, view: TableView, guest: Guest) -> Json:
    game, lang, helps = view.game, view.game.lang, room.setup.choices.hints
    heard = {each.sentence: each for each in view.heard}
    shown = _SENTENCES_ON_PHONE if guest.player else _SENTENCES_ON_TABLE
    echoes, closing = ending_once(game)
    microphone = room.open_microphone
    offer = view.offer if guest.is_host else None
    return {
        "name": room.game_name,
        "moment": view.moment,
        "title": view.title,
        "hand": [card_face(card, lang) for card in game.hand],
        "endings": game.endings or list(filter(None, [game.shared_ending])),
        "can": game.can,
        "hints": [{"card": h.card.name, "reason": h.reason} for h in view.hints if helps],
        "own_box": game.own_box,
        "teller": game.teller,
        "players": [seat.player for seat in game.seats],
        "cards": [seat.cards for seat in game.seats],
        "tale": [
            _sentence(view, index, heard.get(index), helps)
            for index in range(len(game.tale))[-shown:]
            if index not in echoes
        ],
        "line": [card_face(laid.card, lang) | {"player": laid.player} for laid in game.line],
        "questioned": game.questioned
        and {"name": game.questioned.card.name, "player": game.questioned.player},
        "may_discard": game.may_discard,
        "dispute": game.dispute and _dispute(game.dispute, lang),
        "exhibits": _dicts(view.exhibits),
        "news": view.news and asdict(view.news),
        "remarks": _dicts(view.remarks),
        "appeals": _dicts(view.appeals),
        "queries": [_query(each) for each in view.queries],
        "offer": offer
        and {
            "card": offer.lesson.card.name,
            "words": offer.lesson.words,
            "counts": offer.lesson.counts,
            "text": offer.text,
        },
        "quiet": room.clock.quiet,
        "silence": view.patience,
        # Whose is open. The table screen's has no name.
        "microphone": microphone and (room.holder(microphone.digest) or ""),
        "draft": microphone and _draft(room, microphone.draft, helps),
        "speaking": room.clock.speaking,
        "deaf": room.is_asking and bool(room.microphones),
        "tapped": room.tapped,
        "deliberating": view.deliberating,
        "undo": view.undo,
        "redo": view.redo,
        "winner": game.winner,
        "closing": closing,
        "book": book_links.link([room.game_name]),
    }


def _downloads(room: Room) -> list[Json]:
    """The models that this table waits for, in megabytes."""
    wanted = [("referee", model) for model in (READER, EMBEDDER) if room.waking]
    if not all(microphone.is_ready for microphone in room.microphones):
        wanted.append(("speech", PARAKEET))
    return [
        {"what": what, "done": done, "total": model.megabytes}
        for what, model in wanted
        if (done := model.fetched) is not None
    ]


def _draft(room: Room, text: str, helps: bool) -> list[Json]:
    """The words under way, with the cards that the lexicon finds in them. Nothing has ruled yet."""
    spotted = room.matcher.spot(text) if text and helps and room.matcher else []
    marks = [(s.span, {"name": s.card.name, "category": s.card.category}) for s in spotted]
    return [{"text": words, **(mark or {})} for words, mark in pieces(text, marks)]


def _sentence(view: TableView, index: int, heard: Heard | None, helps: bool) -> Json:
    game, sentence = view.game, view.game.tale[index]
    marks = [
        (laid.span, card_face(laid.card, game.lang) | {"laid": True})
        for laid in game.line
        if laid.sentence == index and laid.span
    ]
    mentions = heard.mentions if heard and helps else ()
    for said in sorted(mentions, key=lambda said: (said.span[1] - said.span[0], -said.confidence)):
        marks.append((said.span, {"name": said.card, "category": said.category}))
    return {
        "index": index,
        "teller": sentence.teller,
        "struck": sentence.struck,
        "aside": sentence.aside,
        "open": index in game.open_sentences,
        "heard": heard is not None,
        # The text is cut here, because JavaScript does not count characters as Python does.
        "pieces": [{"text": text, **(mark or {})} for text, mark in pieces(sentence.text, marks)],
        "said": [said.card for said in mentions],
    }


def _query(query: Query) -> Json:
    """With the request that the move's own button would send."""
    move = query.move
    request: Json = {"do": move.kind, "player": move.player}
    match move:
        case moves.Play() | moves.Interrupt():
            request["card"] = move.card.name
        case moves.Challenge():
            request["ground"] = move.ground
        case moves.End():
            request["ending"] = move.ending
    return {"question": query.question, "request": request}


def _dispute(dispute: Dispute, lang: str) -> Json:
    return {
        "kind": dispute.claim.kind,
        "player": dispute.claim.player,
        "card": dispute.event.card and card_face(dispute.event.card, lang),
        "voters": dispute.voters,
        "awaited": dispute.awaited,
    }


def _dicts(records: Sequence[Any]) -> list[Json]:
    return [asdict(record) for record in records]
