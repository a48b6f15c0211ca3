"""Times as formats write them."""

import math
import re
from collections.abc import Iterable, Iterator

from otp_referee.transcript.sentence import Cue

CLOCK = r"-?\d{1,4}:\d{1,2}(?::\d{1,2})?(?:[.,]\d{1,9})?"
_CLOCK = re.compile(CLOCK)
_GAP = 0.3
# No word takes twenty seconds, nor as little as twenty milliseconds.
_LONGEST_WORD = 20
_LATEST = 1e15


def seconds(stamp: str) -> float:
    """A clock time such as 01:02.5, or a number with either decimal mark. Raises ValueError."""
    stamp = stamp.strip().replace(",", ".")
    if not _CLOCK.fullmatch(stamp):
        number = float("".join(stamp.removesuffix("s").split()))
        if not (math.isfinite(number) and abs(number) < _LATEST):
            raise ValueError(stamp)
        return number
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

    def times(self, start: object, end: object, text: str) -> tuple[float | None, float | None]:
        """Both in seconds, or neither: starts alone measure no pause. Raises ValueError."""
        if start in (None, "") or end in (None, ""):
            return None, None
        first, last = _time(start), _time(end)
        if self._scale is None and last > first and text.strip():
            slow = (last - first) / len(text.split()) > _LONGEST_WORD
            self._scale = 1000 if slow and ":" not in str(start) else 1
        return first / (self._scale or 1), last / (self._scale or 1)


def _time(value: object) -> float:
    try:
        return seconds(str(value))
    except ValueError:
        raise ValueError(str(value)[:40]) from None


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
