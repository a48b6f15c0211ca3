"""A game: its state, its legal moves, and the moves that led there."""

from dataclasses import replace
from hashlib import sha256
from typing import NamedTuple

from otp_referee.base.messages import say
from otp_referee.game.deal import deal
from otp_referee.game.events import Event
from otp_referee.game.legal_moves import LegalMoves
from otp_referee.game.legality import IllegalMove, refusal
from otp_referee.game.moves import Move
from otp_referee.game.setup import Setup
from otp_referee.game.state import State
from otp_referee.game.step import Step
from otp_referee.game.view import View, view


class Made(NamedTuple):
    before: State
    move: Move
    events: tuple[Event, ...]
    after: State


class Game:
    """The same setup and the same moves always give the same game."""

    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self.state, opening = deal(setup)
        self.opening = tuple(opening)
        self.history: list[Made] = []

    def legal_moves(self, player: str | None = None) -> LegalMoves:
        return LegalMoves(self.state, player)

    def view(self, player: str | None = None) -> View:
        return view(self.state, player)

    def check(self, move: Move) -> None:
        """Raise `IllegalMove`, in the game's language, unless `move` can be made now."""
        if refused := refusal(self.state, move):
            card = getattr(move, "card", None)
            cause = say(
                self.setup.lang,
                f"game.illegal.{refused.key}",
                player=getattr(move, "player", ""),
                teller=self.state.teller,
                card=card.name if card else "?",
            )
            raise IllegalMove(f"{cause} (R{refused.rule})", refused.rule)

    def preview(self, move: Move) -> Made:
        """What `push` would do."""
        self.check(move)
        step = Step(self.state, move)
        return Made(self.state, move, tuple(step.events), step.state)

    def push(self, move: Move) -> tuple[Event, ...]:
        """Make a move. An illegal one changes nothing."""
        made = self.preview(move)
        self.history.append(made)
        self.state = made.after
        return made.events

    def pop(self) -> Made:
        """Take back the last move."""
        made = self.history.pop()
        self.state = made.before
        return made

    @property
    def events(self) -> list[Event]:
        return [*self.opening, *(event for made in self.history for event in made.events)]

    def next_setup(self) -> Setup:
        """The same table with a new shuffle. Whoever holds most cards starts (R6)."""
        seed = int.from_bytes(sha256(f"{self.setup.seed}/next".encode()).digest()[:16])
        return replace(self.setup, seed=seed, starters=self.state.next_starters)
