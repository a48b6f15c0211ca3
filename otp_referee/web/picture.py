"""What one page is shown. All of the game in it comes from that page's own `TableView`."""

from dataclasses import asdict
from typing import Any

from otp_referee.cards.card import Card
from otp_referee.game import moves
from otp_referee.game.events import Happened
from otp_referee.game.state import Dispute
from otp_referee.table.entries import Heard
from otp_referee.table.view import TableView
from otp_referee.web.room import Guest, Room
from otp_referee.web.site import Site

Json = dict[str, Any]

# A picture stays small however long the tale: the storybook holds all of it.
_SENTENCES_ON_TABLE, _SENTENCES_ON_PHONE = 60, 8
_OPENERS = (
    Happened.DEALT,
    Happened.CLAIMED,
    Happened.PASSED,
    Happened.STRUCK,
    Happened.INTERRUPTED_BY_CATEGORY,
)
_SHOWN_ELSEWHERE = (Happened.TOLD, Happened.VOTED, Happened.VOTE_OPENED)


def picture(room: Room, guest: Guest, site: Site) -> Json:
    plan, here = room.plan, {other.player for other in room.guests}
    return {
        "type": "picture",
        "code": plan.code,
        "me": guest.player,
        "address": site.for_players,
        "lan": bool(site.addresses),
        "choices": asdict(plan.choices),
        "upload": plan.upload and {"name": plan.upload_name, "cards": len(plan.upload.cards)},
        "seats": [
            {"name": s.name, "gentle": s.gentle, "phone": bool(s.digest), "here": s.name in here}
            for s in plan.seats
        ],
        "waking": room.waking,
        "trouble": room.trouble,
        "game": room.table and _game(room, room.table.view(guest.player)),
    }


def card_face(card: Card) -> Json:
    return {"name": card.name, "category": card.category, "interrupt": card.interrupt}


def _game(room: Room, view: TableView) -> Json:
    game, helps = view.game, room.plan.choices.hints
    heard = {each.sentence: each for each in view.heard}
    shown = _SENTENCES_ON_PHONE if game.player else _SENTENCES_ON_TABLE
    return {
        "hand": [card_face(card) for card in game.hand],
        "endings": game.endings,
        "can": game.can,
        "hints": [{"card": h.card.name, "reason": h.reason} for h in view.hints if helps],
        "own_box": game.own_box,
        "teller": game.teller,
        "cards": [seat.cards for seat in game.seats],
        "tale": [
            _sentence(view, index, heard.get(index), helps)
            for index in range(len(game.tale))[-shown:]
        ],
        "line": [card_face(laid.card) | {"player": laid.player} for laid in game.line],
        "questioned": game.questioned
        and {"name": game.questioned.card.name, "player": game.questioned.player},
        "may_discard": game.may_discard,
        "dispute": game.dispute and _dispute(game.dispute),
        "news": _news(view),
        "quiet": room.clock.quiet,
        "silence": view.settings.silence,
        "speaking": room.clock.speaking,
        "tapped": room.tapped,
        "deliberating": view.deliberating,
        "can_undo": view.can_undo,
        "winner": game.winner,
        "closing": game.closing,
        "book": f"/book/{room.plan.code}/{room.plan.book}",
    }


def _sentence(view: TableView, index: int, heard: Heard | None, helps: bool) -> Json:
    sentence = view.game.tale[index]
    marks = [
        (laid.span, {"card": laid.card.name, "category": laid.card.category, "laid": True})
        for laid in view.game.line
        if laid.sentence == index and laid.span
    ]
    mentions = heard.mentions if heard and helps else ()
    for said in sorted(mentions, key=lambda said: (said.span[1] - said.span[0], -said.confidence)):
        if all(said.span[1] <= start or end <= said.span[0] for (start, end), _ in marks):
            marks.append((said.span, {"card": said.card, "category": said.category}))
    # The text is cut here, because JavaScript does not count characters as Python does.
    pieces: list[Json] = []
    position = 0
    for (start, end), mark in sorted(marks, key=lambda each: each[0]):
        if position <= start:
            pieces += [{"text": sentence.text[position:start]}]
            pieces += [{"text": sentence.text[start:end], **mark}]
            position = end
    pieces.append({"text": sentence.text[position:]})
    return {
        "index": index,
        "teller": sentence.teller,
        "struck": sentence.struck,
        "open": index in view.game.open_sentences,
        "heard": heard is not None,
        "pieces": [piece for piece in pieces if piece["text"]],
        "said": [{"name": said.card, "category": said.category} for said in mentions],
        "remarks": [
            {"ground": each.kind, "reason": each.reason}
            for each in (heard.challenges if heard else ())
        ],
    }


def _dispute(dispute: Dispute) -> Json:
    claim = dispute.claim
    return {
        "kind": claim.kind,
        "player": claim.player,
        "card": card_face(claim.card) if isinstance(claim, moves.Play | moves.Interrupt) else None,
        "voters": dispute.voters,
        "awaited": dispute.awaited,
    }


def _news(view: TableView) -> list[Json]:
    """The latest move and all that came of it."""
    start = max((n for n, event in enumerate(view.events) if event.kind in _OPENERS), default=0)
    news: list[Json] = []
    for place, event in enumerate(view.events[start:], start):
        if event.kind is Happened.APPEALED:
            # What the ruling brought about no longer stands.
            news = [item for item in news if item["kind"] in (Happened.CLAIMED, Happened.RULED)]
        if event.kind not in _SHOWN_ELSEWHERE:
            # The number tells a move from an earlier one with the very same words.
            line = {"number": view.earlier_events + place, "text": view.narration[place]}
            news.append(line | {"kind": event.kind, "upheld": event.upheld, "close": event.close})
    return news
