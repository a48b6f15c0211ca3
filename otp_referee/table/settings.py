"""How a table wants its referee, and where the user's games and boxes are kept."""

import os
from dataclasses import dataclass
from pathlib import Path

from otp_referee.game.grounds import Ground
from otp_referee.referee.options import Strictness

VARIABLE = "OTP_REFEREE_DATA"


@dataclass(frozen=True)
class Settings:
    """`without` lists the grounds on which the referee keeps quiet and leaves it to a vote."""

    strictness: Strictness = Strictness.NORMAL
    without: tuple[Ground, ...] = ()
    silence: float = 7.0
    hints: bool = True


def data_folder() -> Path:
    if chosen := os.environ.get(VARIABLE):
        return Path(chosen).expanduser()
    from platformdirs import user_data_path

    return user_data_path("otp-referee", appauthor=False)
