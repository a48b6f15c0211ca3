"""The one gate between a table and a player's screen."""

from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass
from typing import Any

from otp_referee.base.messages import say
from otp_referee.cards.card import Card
from otp_referee.game.events import Event
from otp_referee.game.legality import refusal
from otp_referee.game.moves import Interrupt, Play
from otp_referee.game.state import State
from otp_referee.game.view import View
from otp_referee.referee.rulings.ruling import Ruling
from otp_referee.table.entries import Heard
from otp_referee.table.settings import Settings


@dataclass(frozen=True)
class Hint:
    """A card that this player could lay down now. `move` is "play" or "interrupt"."""

    move: str
    card: Card
    reason: str


@dataclass(frozen=True)
class TableView:
    """`game.hand`, `game.endings`, `game.can` and `hints` are the player's; the rest is public.

    `events` are the latest, and `narration` says them in words, one line each.
    `earlier_events` counts those before them.
    """

    game: View
    settings: Settings
    heard: tuple[Heard, ...]
    hints: tuple[Hint, ...]
    events: tuple[Event, ...]
    narration: tuple[str, ...]
    earlier_events: int
    deliberating: bool
    can_undo: bool

    def to_dict(self) -> dict[str, Any]:
        """Ready for `json.dumps`."""
        return asdict(self)


def hints(state: State, heard: Mapping[int, Heard], player: str) -> Iterator[Hint]:
    lang, options = state.setup.lang, state.setup.options
    telling = player == state.teller
    must_matter = (telling or options.importance) and player not in options.gentle
    said = {
        mention.card.casefold(): state.tale[index].text[slice(*mention.span)]
        for index in (state.unpaid_sentences if telling else state.open_sentences)
        if index in heard
        for mention in heard[index].mentions
        # A hint that leads to a penalty is worse than none.
        if Ruling.of(mention.confidence) is Ruling.YES and (mention.important or not must_matter)
    }
    for card in filter(None, dict.fromkeys(state.hands[player])):
        move = Play(player, card) if telling else Interrupt(player, card)
        if refusal(state, move):
            continue
        if not telling and state.opens_category(card):
            yield Hint(move.kind, card, say(lang, "table.hint.category", card=card.name))
        elif words := said.get(card.name.casefold()):
            reason = say(lang, f"table.hint.{move.kind}", card=card.name, words=words)
            yield Hint(move.kind, card, reason)
