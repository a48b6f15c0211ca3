"""A game: its state, its legal moves, and the moves that led there."""

from collections import deque
from dataclasses import replace
from hashlib import sha256
from typing import NamedTuple

from otp_referee.game.deal import deal
from otp_referee.game.events import Event
from otp_referee.game.legal_moves import LegalMoves
from otp_referee.game.legality import illegal, impossibility, refusal
from otp_referee.game.moves import Move
from otp_referee.game.setup import Setup
from otp_referee.game.state import State
from otp_referee.game.step import Step
from otp_referee.game.view import View, view

DEEPEST_UNDO = 500


class Made(NamedTuple):
    move: Move
    events: tuple[Event, ...]


class Game:
    """The same setup and the same moves always give the same game."""

    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self.state, self.events = deal(setup)
        self.history: list[Made] = []
        # The state before each of the latest moves. Keeping them all would cost their square.
        self.earlier: deque[State] = deque(maxlen=DEEPEST_UNDO)

    def legal_moves(self, player: str | None = None) -> LegalMoves:
        return LegalMoves(self.state, player)

    def view(self, player: str | None = None) -> View:
        return view(self.state, player)

    def check(self, move: Move, *, saved: bool = False) -> None:
        """Raise `IllegalMove`, in the game's language, unless `move` can be made now."""
        if refused := (impossibility if saved else refusal)(self.state, move):
            raise illegal(self.state, move, refused)

    def push(self, move: Move, *, saved: bool = False) -> tuple[Event, ...]:
        """Make a move, or a `saved` one again. An illegal one changes nothing."""
        self.check(move, saved=saved)
        step = Step(self.state, move)
        self.put_back(Made(move, tuple(step.events)), step.state)
        return self.history[-1].events

    def pop(self) -> tuple[Made, State]:
        """Take back the last move. Gives it, with the state that it had led to."""
        after, self.state = self.state, self.earlier.pop()
        made = self.history.pop()
        del self.events[len(self.events) - len(made.events) :]
        return made, after

    def put_back(self, made: Made, after: State) -> None:
        """The reverse of `pop`."""
        self.earlier.append(self.state)
        self.history.append(made)
        self.events += made.events
        self.state = after

    def stir(self, left: State) -> None:
        """After going back from `left`: shuffle in any card that a player has seen since."""
        if left.stirred or not left.has_same_piles(self.state):
            self.state = replace(self.state, stirred=left.stirred + 1)

    def next_setup(self) -> Setup:
        """The same table with a new shuffle. Whoever holds most cards starts (R6)."""
        state = self.state
        return replace(
            self.setup,
            players=state.players,
            options=replace(self.setup.options, gentle=state.gentle),
            seed=int.from_bytes(sha256(f"{self.setup.seed}/next".encode()).digest()[:16]),
            starters=state.next_starters,
        ).drawn_by_lot()
