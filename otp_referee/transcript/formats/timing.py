"""Times as formats write them."""

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress

from otp_referee.transcript.sentence import Cue

CLOCK = r"-?\d{1,4}:\d{1,2}(?::\d{1,2})?(?:[.,]\d{1,9})?"
_CLOCK = re.compile(CLOCK)
_GAP = 0.3
_GAPS = ("", "none", "null", "nan", "na", "n/a", "-")
# No word takes twenty seconds, nor as little as twenty milliseconds.
_LONGEST_WORD = 20
_LATEST = 1e15


def seconds(stamp: str) -> float:
    """A clock time such as 01:02.5, or a number with either decimal mark. Raises ValueError."""
    written, stamp = stamp[:40], stamp.strip().replace(",", ".")
    if not _CLOCK.fullmatch(stamp):
        with suppress(ValueError):
            if abs(number := float("".join(stamp.removesuffix("s").split()))) < _LATEST:
                return number
        raise ValueError(written)
    whole, _, fraction = stamp.lstrip("-").partition(".")
    fields = whole.split(":")
    total = float(sum(int(field) * 60**power for power, field in enumerate(reversed(fields))))
    if fraction:
        # Teams pads nothing, and its last field counts milliseconds: 0:0:39.20 is 39.020 s.
        unpadded = len(fields) == 3 and len(fields[1]) == 1
        total += int(fraction) / 10 ** max(len(fraction), 3 * unpadded)
    return -total if stamp.startswith("-") else total


class Unit:
    """Tables and JSON do not say whether they count seconds or milliseconds: the pace does."""

    def __init__(self) -> None:
        self._scale: float | None = None

    def times(self, fields: Mapping[str, object], text: str) -> tuple[float | None, float | None]:
        """Both in seconds, or neither: starts alone measure no pause. Raises ValueError."""
        start, end, duration = (
            None if str(value).lower() in _GAPS else str(value)
            for value in map(fields.get, ("start", "end", "duration"))
        )
        if start is None or not (length := end or duration):
            return None, None
        first = seconds(start)
        last = seconds(length) + (0 if end else first)
        if self._scale is None and last > first and text.strip():
            slow = (last - first) / len(text.split()) > _LONGEST_WORD
            self._scale = 1000 if slow and ":" not in start else 1
        return first / (self._scale or 1), last / (self._scale or 1)


def is_time(text: str) -> bool:
    return bool(_CLOCK.fullmatch(text) or re.fullmatch(r"\d{1,14}(?:[.,]\d+)?", text))


def phrases(words: Iterable[Cue]) -> Iterator[Cue]:
    """Timed words, joined up to each pause or final stop. A word may lack times."""
    phrase: Cue | None = None
    for word in words:
        if phrase is None:
            phrase = word
        elif word.start is None or phrase.end is None:
            phrase = phrase._replace(text=f"{phrase.text} {word.text}")
            if phrase.end is None:
                phrase = phrase._replace(start=word.start, end=word.end)
        elif word.start - phrase.end >= _GAP or phrase.text.endswith((".", "!", "?")):
            yield phrase
            phrase = word
        else:
            phrase = phrase._replace(text=f"{phrase.text} {word.text}", end=word.end)
    if phrase:
        yield phrase
