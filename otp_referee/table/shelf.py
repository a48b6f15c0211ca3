"""The tales in the user's folder of games."""

from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache
from pathlib import Path

from otp_referee.base.errors import RefereeError
from otp_referee.base.text import excerpt
from otp_referee.table.saved.folder import STAMP, game_paths
from otp_referee.table.saved.loading import load
from otp_referee.table.storybook import tellers


@dataclass(frozen=True)
class Tale:
    """`name` is its file's. With no `title` of its own, a tale goes by its first words."""

    name: str
    title: str
    date: datetime
    tellers: tuple[str, ...] = ()
    winner: str | None = None
    damage: str | None = None


def tales() -> list[Tale]:
    """The latest first. A game in which nothing was told is no tale."""
    found = []
    for path in game_paths():
        if path.is_file():
            status = path.stat()
            found.append(_tale(path, status.st_mtime, status.st_size))
    return sorted(filter(None, found), key=lambda tale: tale.date, reverse=True)


@lru_cache(maxsize=4096)
def _tale(path: Path, changed: float, size: int) -> Tale | None:
    # Format 1 holds no date, but the referee named its files after theirs.
    try:
        date = datetime.strptime("-".join(path.stem.split("-")[:4]), STAMP).astimezone()
    except ValueError:
        date = datetime.fromtimestamp(changed).astimezone()
    try:
        saved = load(path)
    except RefereeError as error:
        return Tale(path.stem, path.name, date, damage=str(error))
    state = saved.record.game.state
    opening = next((sentence.text for sentence in state.tale if not sentence.struck), state.closing)
    if not opening:
        return None
    title, started = saved.record.title or excerpt(opening, 70), saved.header.started
    return Tale(
        path.stem, title, (started or date).astimezone(), tuple(tellers(state)), state.winner
    )
