"""Whether a move that was chosen a moment ago still means what its player saw."""

from collections.abc import Iterable

from otp_referee.game import moves
from otp_referee.game.events import Event, Happened
from otp_referee.table.entries import Entry, Redo, Undo

_ANY_MOVE, _UNDO = "any move", "undo"


class Moments:
    """`now` counts the changes of the game. A screen shows it, and sends it back with a move."""

    def __init__(self) -> None:
        self.now = 0
        self._last: dict[object, int] = {}

    def note(self, entry: Entry, events: Iterable[Event]) -> None:
        if isinstance(entry, moves.Tell) and entry.aside:
            return
        self.now += 1
        changes: list[object] = [event.kind for event in events]
        if not isinstance(entry, moves.Rule):
            changes.append(_ANY_MOVE)
        if isinstance(entry, Undo | Redo):
            changes.append(_UNDO)
        if isinstance(entry, moves.Claim | moves.Discard):
            changes.append(("by", entry.player))
        self._last |= dict.fromkeys(changes, self.now)

    def is_stale(self, entry: Entry, seen: int) -> bool:
        """A new sentence spoils no tap: a listener's card must not lose a race to it."""
        spoilers: list[object]
        match entry:
            case Undo() | Redo():
                spoilers = [_ANY_MOVE]
            case moves.Vote() | moves.CloseVote():
                spoilers = [Happened.VOTE_OPENED]
            case moves.Appeal() if entry.ruling is None:
                spoilers = [Happened.RULED]
            case moves.Challenge():
                spoilers = [Happened.TURN, Happened.PLAYED, ("by", entry.player)]
            case _ if isinstance(entry, moves.Claim | moves.Pass | moves.Discard):
                spoilers = [Happened.TURN, ("by", entry.player)]
            case _:
                spoilers = []
        return any(self._last.get(change, 0) > seen for change in (_UNDO, *spoilers))
