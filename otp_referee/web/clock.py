"""The silence clock (R16)."""

import time

from otp_referee.game.state import State


class Clock:
    """It runs from the Storyteller's last word or keystroke, and never before their first."""

    def __init__(self) -> None:
        self._since: float | None = None
        self.speaking = False
        self._moment: object = None

    @property
    def quiet(self) -> float | None:
        """Seconds of silence, or None while the clock stands still."""
        return None if self._since is None or self.speaking else time.monotonic() - self._since

    def follow(self, state: State) -> None:
        moment = state.teller, len(state.tale), state.dispute is None, state.winner
        if moment != self._moment:
            self._moment = moment
            telling = state.open_sentences and not (state.dispute or state.winner)
            self._since = time.monotonic() if telling else None

    def stir(self, *, speaking: bool = False) -> None:
        """A sign of life from the Storyteller."""
        self.speaking = speaking
        if self._since is not None:
            self._since = time.monotonic()
