"""Which format a transcript is in, from its first lines."""

from collections.abc import Sequence

from otp_referee.transcript.formats.plain import Plain
from otp_referee.transcript.formats.reader import Reader

# In order of priority: the first to claim a text reads it.
FORMATS: dict[str, type[Reader]] = {"plain": Plain}


def find_format(name: str) -> type[Reader]:
    return FORMATS[name]


def detect(head: Sequence[str]) -> type[Reader]:
    return next(reader for reader in FORMATS.values() if reader.claims(head))


def is_preamble(line: str) -> bool:
    return not line.strip()
