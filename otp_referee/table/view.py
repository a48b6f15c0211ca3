"""The one gate between a table and a player's screen."""

from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass
from typing import Any

from otp_referee.base.messages import say
from otp_referee.cards.card import Card
from otp_referee.game.game import Made
from otp_referee.game.legality import refusal
from otp_referee.game.moves import Interrupt, Play
from otp_referee.game.state import Appealable, State
from otp_referee.game.view import View
from otp_referee.referee.rulings.ruling import Ruling
from otp_referee.table.entries import Heard
from otp_referee.table.event_words import narrate
from otp_referee.table.lessons import Offer
from otp_referee.table.news import Exhibit, News, exhibits, news
from otp_referee.table.overheard import Pending, Query
from otp_referee.table.record import Record
from otp_referee.table.remarks import Remark, remarks
from otp_referee.table.settings import Settings

# More than any one move brings about, with its votes and the sentences that follow it.
_LATEST_EVENTS = 60


@dataclass(frozen=True)
class Hint:
    """A card that this player could lay down now. `move` is "play" or "interrupt"."""

    move: str
    card: Card
    reason: str


@dataclass(frozen=True)
class OpenRuling:
    """One that `Appeal(number)` puts to a vote. `about` names it in a word or two."""

    number: int
    player: str
    about: str


@dataclass(frozen=True)
class TableView:
    """`game.hand`, `game.endings`, `game.can` and `hints` are the player's; the rest is public.

    `moment` goes back with a move, as `seen`. `undo` and `redo` say what those would take back or
    put back. `patience` is the seconds after which this Storyteller's pause is a silence.
    `queries` are the calls that the referee is not sure of: the player's, or all that show no hand.
    """

    game: View
    settings: Settings
    title: str
    moment: int
    heard: tuple[Heard, ...]
    hints: tuple[Hint, ...]
    news: News | None
    remarks: tuple[Remark, ...]
    exhibits: tuple[Exhibit, ...]
    appeals: tuple[OpenRuling, ...]
    queries: tuple[Query, ...]
    offer: Offer | None
    patience: float
    deliberating: bool
    undo: str | None
    redo: str | None

    def to_dict(self) -> dict[str, Any]:
        """Ready for `json.dumps`."""
        return asdict(self)


def view(
    record: Record, settings: Settings, offer: Offer | None, pending: Pending, player: str | None
) -> TableView:
    game, heard = record.game, record.heard
    state, lang = game.state, game.setup.lang

    def in_words(made: Made | None) -> str | None:
        return narrate(made.events[0], lang) if made else None

    answer = pending.answer if pending.moment == record.moments.now else None
    return TableView(
        game=game.view(player),
        settings=settings,
        title=record.title,
        moment=record.moments.now,
        heard=tuple(heard.values()),
        hints=tuple(_hints(state, heard, player)) if player and settings.hints else (),
        news=answer or news(state, game.events[-_LATEST_EVENTS:], record.taken_back),
        remarks=() if state.dispute or state.winner else tuple(remarks(state, heard)),
        exhibits=tuple(exhibits(state)),
        appeals=tuple(_open_ruling(each, lang) for each in state.open_appeals),
        queries=tuple(
            each for each in open_queries(record, pending) if _is_for(each, state, player)
        ),
        offer=offer,
        patience=settings.toward(state.teller, state).patience,
        deliberating=len(heard) < len(state.tale)
        or bool(state.dispute and not state.dispute.ruling),
        undo=in_words(record.to_undo),
        redo=in_words(record.to_redo),
    )


def open_queries(record: Record, pending: Pending) -> Iterator[Query]:
    state = record.game.state
    for each in pending.queries if state.is_recent(pending.length) else ():
        if not (refusal(state, each.move) or record.moments.is_stale(each.move, pending.moment)):
            yield each


def _is_for(query: Query, state: State, player: str | None) -> bool:
    is_public = not state.setup.deck or query.move.kind == "pass"
    return query.move.player == player if player else is_public


def _open_ruling(ruling: Appealable, lang: str) -> OpenRuling:
    claim, card = ruling.dispute.claim, ruling.dispute.event.card
    about = card.name if card else say(lang, f"table.about.{claim.kind}")
    return OpenRuling(ruling.number, claim.player, about)


def _hints(state: State, heard: Mapping[int, Heard], player: str) -> Iterator[Hint]:
    lang, telling = state.setup.lang, player == state.teller
    must_matter = (telling or state.setup.options.importance) and player not in state.gentle
    for card in filter(None, dict.fromkeys(state.hands[player])):
        move = Play(player, card) if telling else Interrupt(player, card)
        if refusal(state, move):
            continue
        said = [
            state.tale[index].text[slice(*mention.span)]
            for index in state.sentences_for(move)
            if index in heard
            for mention in heard[index].mentions
            # A hint that leads to a penalty is worse than none.
            if mention.card.casefold() == card.name.casefold()
            and Ruling.of(mention.confidence) is Ruling.YES
            and (mention.important or not must_matter)
        ]
        if not telling and state.opens_category(card):
            yield Hint(move.kind, card, say(lang, "table.hint.category", card=card.name))
        elif said:
            reason = say(lang, f"table.hint.{move.kind}", card=card.name, words=said[-1])
            yield Hint(move.kind, card, reason)
