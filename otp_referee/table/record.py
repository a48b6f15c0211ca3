"""A game with the referee's notes, built entry by entry. Playing and replaying both go this way."""

from otp_referee.base.errors import RefereeError
from otp_referee.base.messages import say
from otp_referee.game.events import Event
from otp_referee.game.game import Game
from otp_referee.game.moves import Rule
from otp_referee.game.setup import Setup
from otp_referee.table.entries import Entry, Heard, Undo


class Record:
    def __init__(self, setup: Setup) -> None:
        self.game = Game(setup)
        self.heard: dict[int, Heard] = {}

    def check(self, entry: Entry) -> None:
        """Raise `RefereeError` unless `add` would take the entry."""
        lang = self.game.setup.lang
        if isinstance(entry, Undo):
            if not self.game.history:
                raise RefereeError(say(lang, "table.error.nothing_to_undo"))
        elif isinstance(entry, Heard):
            if not 0 <= entry.sentence < len(self.game.state.tale):
                raise RefereeError(say(lang, "game.illegal.no_sentence"))
        else:
            self.game.check(entry)

    def add(self, entry: Entry) -> tuple[Event, ...]:
        """The events that the entry brought about or, for `Undo`, took back."""
        self.check(entry)
        if isinstance(entry, Heard):
            self.heard[entry.sentence] = entry
            return ()
        if isinstance(entry, Undo):
            return self._undo()
        return self.game.push(entry)

    def _undo(self) -> tuple[Event, ...]:
        made = self.game.pop()
        events = made.events
        if isinstance(made.move, Rule):
            events = self.game.pop().events + events
        self.heard.pop(len(self.game.state.tale), None)
        return events
