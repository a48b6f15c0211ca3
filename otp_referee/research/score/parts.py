"""The named parts of coherence, each from 0 to 1, their blend, and the band that it falls in."""

import json
import math
from collections.abc import Iterable, Mapping
from functools import cache
from statistics import fmean

from otp_referee.research.score.sentences import HeardStory
from otp_referee.research.score.settings import BLEND

_HALF_DEVELOPED = 20  # distinct content words
_OUTCOME = 0.3  # the share of its development that a story loses if it gets nowhere
LOWEST_PART = 0.01  # so that one part at zero still leaves an order among such stories
# Where each band starts. docs/figures.md has the figures that these bounds lie between.
_BANDS = {"sound": 0.7, "damaged": 0.15, "threadless": 0.0}


def measure(heard: HeardStory) -> dict[str, float | None]:
    """A single sentence has neither continuity nor flow."""
    told, matter = heard.sentences, len(heard.lemmas)
    idle = [max(s.echo, s.stagnation, s.listing) for s in told]
    outcome = max(s.outcome for s in told[len(told) // 2 :])
    found = {
        "consistency": _free_of(max(s.contradiction, s.unfounded or 0) for s in told),
        "progression": 1 - fmean(idle, [max(1, s.words) for s in told]),
        "development": matter / (matter + _HALF_DEVELOPED) * (1 - _OUTCOME * (1 - outcome)),
        "continuity": _free_of(s.foreign for s in told),
        "flow": _free_of(s.misplaced for s in told),
        "plausibility": _free_of(max(s.garbled, s.absurdity) for s in told),
    }
    return {name: None if value is None else round(value, 4) for name, value in found.items()}


def blend(parts: Mapping[str, float | None]) -> float:
    """A product, since a story that fails in one way is not saved by the other five."""
    known = {name: max(LOWEST_PART, value) for name, value in parts.items() if value is not None}
    return round(math.prod(value ** _weights()[name] for name, value in known.items()), 4)


def thread(parts: Mapping[str, float | None]) -> float | None:
    """How well the sentences hang together. Unlike coherence, it is fair to a short, plain tale."""
    continuity, flow = parts["continuity"], parts["flow"]
    return None if continuity is None or flow is None else continuity * flow


def band(parts: Mapping[str, float | None]) -> str | None:
    found = thread(parts)
    return None if found is None else next(name for name in _BANDS if found >= _BANDS[name])


def _free_of(chances: Iterable[float | None]) -> float | None:
    known = [chance for chance in chances if chance is not None]
    return 1 - fmean(known) if known else None


@cache
def _weights() -> dict[str, float]:
    weights: dict[str, float] = json.loads(BLEND.read_bytes())["weights"]
    return weights
