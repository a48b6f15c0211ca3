"""The named parts of coherence, each from 0 to 1, their blend, and the band that it falls in."""

import json
import math
from collections.abc import Iterable, Mapping
from functools import cache
from statistics import fmean

from otp_referee.research.score.sentences import HeardStory
from otp_referee.research.score.settings import BLEND

_HALF_DEVELOPED = 20  # distinct content words
LOWEST_PART = 0.01  # so that one part at zero still leaves an order among such stories
# The lowest score of each band. docs/figures.md has the scores that they lie between.
_BANDS = {"sound": 0.65, "damaged": 0.45, "threadless": 0.0}


def measure(heard: HeardStory) -> dict[str, float | None]:
    """A single sentence has neither continuity nor flow."""
    told, matter = heard.sentences, len(heard.lemmas)
    idle = [max(s.echo, s.stagnation, s.listing) for s in told]
    found = {
        "consistency": _free_of(s.contradiction for s in told),
        "progression": 1 - fmean(idle, [max(1, s.words) for s in told]),
        "development": matter / (matter + _HALF_DEVELOPED),
        "continuity": _free_of(s.foreign for s in told),
        "flow": _free_of(s.misplaced for s in told),
        "plausibility": _free_of(max(s.garbled, s.absurdity) for s in told),
    }
    return {name: None if value is None else round(value, 4) for name, value in found.items()}


def blend(parts: Mapping[str, float | None]) -> float:
    """A product, since a story that fails in one way is not saved by the other five."""
    known = {name: max(LOWEST_PART, value) for name, value in parts.items() if value is not None}
    return round(math.prod(value ** _weights()[name] for name, value in known.items()), 4)


def band(coherence: float) -> str:
    return next(name for name, lowest in _BANDS.items() if coherence >= lowest)


def _free_of(chances: Iterable[float | None]) -> float | None:
    known = [chance for chance in chances if chance is not None]
    return 1 - fmean(known) if known else None


@cache
def _weights() -> dict[str, float]:
    weights: dict[str, float] = json.loads(BLEND.read_bytes())["weights"]
    return weights
