"""The next state of a game while it is being worked out, and the events on the way."""

from dataclasses import replace
from typing import Any

from otp_referee.cards.card import Card
from otp_referee.game.events import Event, Happened
from otp_referee.game.state import State


class Draft:
    def __init__(self, state: State) -> None:
        self.state = state
        self.events: list[Event] = []

    def set(self, **changes: Any) -> None:
        self.state = replace(self.state, **changes)

    def emit(
        self, kind: Happened, player: str | None = None, card: Card | None = None, **details: Any
    ) -> None:
        self.events.append(Event(kind, player, card, **details))

    def turn_to(self, teller: str) -> None:
        # What the new Storyteller said before an appeal held them up stays open.
        tale, start = self.state.tale, len(self.state.tale)
        while start > self.state.open_from and tale[start - 1].teller == teller:
            start -= 1
        self.set(teller=teller, open_from=start, just_played=None)
        self.set(questioned=None, may_discard=None)
        self.emit(Happened.TURN, teller)

    def draw(self, player: str, count: int) -> None:
        drawn: tuple[Card | None, ...] = (None,) * count
        if self.state.setup.deck:
            drawn, pile = self.state.story_pile.draw(count, self.state.stirred)
            if pile.shuffles > self.state.story_pile.shuffles:
                self.emit(Happened.RESHUFFLED)
            self.set(story_pile=pile)
        if drawn:
            self.give(player, drawn)
            self.emit(Happened.DREW, player, count=len(drawn))
        if len(drawn) < count:
            self.emit(Happened.DRAW_SKIPPED, player)

    def give(self, player: str, cards: tuple[Card | None, ...]) -> None:
        self.set(hands={**self.state.hands, player: self.state.hands[player] + cards})
