"""How a table wants its referee."""

from dataclasses import dataclass, replace

from otp_referee.game.state import State
from otp_referee.referee.options import Options, Strictness


@dataclass(frozen=True)
class Settings(Options):
    """A challenge on a ground that the referee does `without` is left to a vote."""

    hints: bool = True

    def toward(self, teller: str, state: State) -> "Settings":
        """The referee is gentle with a gentle player, whatever it is with the others (R19)."""
        return replace(self, strictness=Strictness.GENTLE) if teller in state.gentle else self
