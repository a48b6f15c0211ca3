"""The address of a storybook: it cannot be guessed, and lasts as long as its game is kept."""

import hmac
import secrets
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from otp_referee.base.decoding import read_bytes
from otp_referee.base.files import locked, write_whole
from otp_referee.table.saved.folder import data_folder, game_paths


def link(names: Iterable[str]) -> str:
    """To one page with all these games, each named as its file is, less the ending."""
    return f"/book/tale/{'.'.join(map(_key, names))}"


def games(keys: str) -> list[Path]:
    """Those of a link's last part that are still there."""
    kept = {_key(path.stem): path for path in game_paths()}
    return [kept[key] for key in dict.fromkeys(keys.split(".")) if key in kept]


def _key(name: str) -> str:
    secret = _secret(data_folder() / "books.key")
    return hmac.new(secret, name.encode(errors="replace"), "sha256").hexdigest()[:24]


@cache
def _secret(path: Path) -> bytes:
    with locked(path):
        if not path.exists():
            write_whole(path, secrets.token_hex().encode(), overwrite=False)
        return read_bytes(path, 1_000_000)
