"""Where the user's games and boxes are kept."""

import os
from datetime import datetime
from pathlib import Path

from otp_referee.base.errors import RefereeError
from otp_referee.base.languages import tell

VARIABLE = "OTP_REFEREE_DATA"
STAMP = "%Y-%m-%d-%H%M%S"


def data_folder() -> Path:
    if chosen := os.environ.get(VARIABLE):
        return Path(chosen).expanduser()
    from platformdirs import user_data_path

    return user_data_path("otp-referee", appauthor=False)


def games_folder() -> Path:
    return data_folder() / "games"


def game_paths() -> list[Path]:
    return list(games_folder().glob("*.jsonl"))


def new_game_path(suffix: str = "") -> Path:
    """A free name in the user's folder of games, from the date and time."""
    return free_path(games_folder() / f"{datetime.now():{STAMP}}{suffix}.jsonl")


def last_game_path() -> Path:
    if not (games := game_paths()):
        raise RefereeError(tell("table.saved.none", folder=games_folder()))
    return max(games, key=lambda game: game.stat().st_mtime_ns)


def free_path(path: Path) -> Path:
    """`path`, or the first of NAME-2, NAME-3… that is not taken."""
    free, number = path, 1
    while free.exists():
        number += 1
        free = path.with_stem(f"{path.stem}-{number}")
    return free
