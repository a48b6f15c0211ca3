"""A game with the referee's notes, built entry by entry. Playing and replaying both go this way."""

from dataclasses import replace

from otp_referee.base.errors import RefereeError
from otp_referee.base.messages import say
from otp_referee.base.text import LONGEST_SENTENCE
from otp_referee.game import moves
from otp_referee.game.events import Event, Happened
from otp_referee.game.game import Game, Made
from otp_referee.game.setup import Setup
from otp_referee.game.state import State
from otp_referee.table.entries import Entry, Heard, Redo, Title, Undo
from otp_referee.table.moments import Moments

LONGEST_TALE = 2_000
MOST_MOVES = 20_000
LONGEST_TITLE = 100
# The events that give a sentence its words.
WORDED = (Happened.TOLD, Happened.TALKED, Happened.CORRECTED)


class Record:
    """`taken_back` holds the events that no longer stand, if the last thing done was an undo."""

    def __init__(self, setup: Setup) -> None:
        self.game = Game(setup)
        self.heard: dict[int, Heard] = {}
        self.title = ""
        self.moments = Moments()
        self.taken_back: tuple[Event, ...] = ()
        self._undone: list[list[tuple[Made, State]]] = []
        self._moves = 0

    @property
    def to_undo(self) -> Made | None:
        """The player's move that an undo would take back."""
        return self.game.history[-self._depth] if self._depth <= len(self.game.earlier) else None

    @property
    def _depth(self) -> int:
        """An undo takes the move's ruling with it, and the table talk since."""
        latest = (made.move for made in reversed(self.game.history))
        for depth, move in enumerate(latest, 1):
            if not (isinstance(move, moves.Tell) and move.aside):
                return depth + isinstance(move, moves.Rule)
        return len(self.game.history) + 1

    @property
    def to_redo(self) -> Made | None:
        return self._undone[-1][0][0] if self._undone else None

    def check(self, entry: Entry, *, saved: bool = False) -> None:
        """Raise `RefereeError` unless `add` would take the entry."""
        tale = self.game.state.tale
        if self._moves >= MOST_MOVES and not isinstance(entry, Heard | moves.Rule):
            raise self._error("table.error.long_game", most=MOST_MOVES)
        match entry:
            case Undo() if not self.to_undo:
                raise self._error("table.error.nothing_to_undo")
            case Redo() if not self.to_redo:
                raise self._error("table.error.nothing_to_redo")
            case Heard() if not 0 <= entry.sentence < len(tale):
                raise self._error("game.illegal.no_sentence")
            case Title() if len(entry.text) > LONGEST_TITLE:
                raise self._error("table.error.long_title", most=LONGEST_TITLE)
            case moves.Tell() if len(tale) >= LONGEST_TALE:
                raise self._error("table.error.long_tale", most=LONGEST_TALE)
            case moves.Tell() | moves.Correct() if len(entry.text) > LONGEST_SENTENCE:
                raise self._error("errors.too_long", length=len(entry.text), limit=LONGEST_SENTENCE)
        if isinstance(entry, moves.Move):
            self.game.check(entry, saved=saved)

    def add(self, entry: Entry, *, saved: bool = False) -> tuple[Event, ...]:
        """The events that the entry brought about or, for `Undo`, took back."""
        self.check(entry, saved=saved)
        self._moves += not isinstance(entry, Heard | moves.Rule)
        match entry:
            case Heard():
                self.heard[entry.sentence] = entry
                return ()
            case Title():
                self.title = entry.text
                return ()
            case Undo():
                events = self._undo(entry)
            case Redo():
                events = self._redo()
            case _:
                if isinstance(entry, moves.Restore) and self.game.state.tale[entry.sentence].aside:
                    self._unhear(entry.sentence)
                events = self.game.push(entry, saved=saved)
                self._undone.clear()
        self.taken_back = events if isinstance(entry, Undo) else ()
        self.moments.note(entry, events)
        for event in events:
            if event.kind in WORDED and event.sentence is not None:
                self._unhear(event.sentence)
        return events

    def _undo(self, undo: Undo) -> tuple[Event, ...]:
        left = self.game.state
        popped = [self.game.pop() for _ in range(self._depth)][::-1]
        if undo.shuffle:
            self.game.stir(left)
        self._undone.append(popped)
        return tuple(event for made, _ in popped for event in made.events)

    def _redo(self) -> tuple[Event, ...]:
        left, popped = self.game.state, self._undone.pop()
        for made, after in popped:
            self.game.put_back(made, after)
        self.game.stir(left)
        return tuple(event for made, _ in popped for event in made.events)

    def _unhear(self, index: int) -> None:
        """The sentence has other words: what was noticed in it, or against it, no longer holds."""
        self.heard.pop(index, None)
        for later in range(index + 1, len(self.game.state.tale)):
            if (heard := self.heard.get(later)) and heard.challenges:
                others = tuple(each for each in heard.challenges if each.against != index)
                self.heard[later] = replace(heard, challenges=others)

    def _error(self, key: str, **fields: object) -> RefereeError:
        return RefereeError(say(self.game.setup.lang, key, **fields))
