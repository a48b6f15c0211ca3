"""The silence clock (R16). The candle shows it, and a challenge is ruled on it."""

import time

from otp_referee.game.state import State

# Seconds for which a silence that has ended can still be challenged: a tap takes a moment.
_REMEMBERED = 10


class Clock:
    """It runs from the Storyteller's last word or keystroke, or from when they got the tale.

    It waits for the tale's first sentence or its first pass, while people read their cards.
    """

    def __init__(self) -> None:
        self.speaking = False
        self._since: float | None = None
        self._turn: tuple[str, bool] | None = None
        self._told = 0
        self._begun = False
        self._ended: list[tuple[float, float]] = []

    @property
    def quiet(self) -> float | None:
        """Seconds of silence, or None while the clock stands still."""
        return None if self._since is None or self.speaking else time.monotonic() - self._since

    @property
    def pause(self) -> float | None:
        """The longest silence of the last moments, whether or not it goes on."""
        pauses = [length for _, length in self._recent()]
        return max([*pauses, self.quiet or 0.0]) if self._since is not None else None

    def follow(self, state: State, *, stopped: bool) -> None:
        turn = state.teller, not (stopped or state.dispute or state.winner)
        self._begun |= bool(state.tale or (self._turn and self._turn[0] != state.teller))
        if turn != self._turn or (self._since is None and turn[1]):
            self._turn, self._ended = turn, []
            self._since = time.monotonic() if turn[1] and self._begun else None
        elif len(state.tale) != self._told:
            self.stir(speaking=self.speaking)
        self._told = len(state.tale)

    def stir(self, *, speaking: bool = False) -> None:
        """A sign of life from the Storyteller."""
        if self._since is not None:
            self._ended = [*self._recent(), (time.monotonic(), self.quiet or 0.0)]
            self._since = time.monotonic()
        self.speaking = speaking

    def _recent(self) -> list[tuple[float, float]]:
        return [ended for ended in self._ended if time.monotonic() - ended[0] < _REMEMBERED]
