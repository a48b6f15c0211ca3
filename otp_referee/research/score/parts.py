"""The named parts of coherence, each from 0 to 1, and their blend."""

import json
import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cache
from itertools import combinations, pairwise
from statistics import fmean

from otp_referee.referee.cast.cast import Entity
from otp_referee.research.score.results import SentenceScore
from otp_referee.research.score.sentences import HeardStory
from otp_referee.research.score.settings import BLEND

_SPOILT = 5  # sentences, by one contradiction
_STAGNATION = 0.25  # outside tales, the referee takes many a quiet passage for one
_HALF_DEVELOPED = 50  # distinct content words
_CUTS, _SHORTEST = 24, 4  # where a stretch may start or end, and its fewest sentences


def measure(heard: HeardStory) -> dict[str, float | None]:
    """A single sentence has neither continuity nor flow."""
    told, matter = heard.sentences, len(heard.lemmas)
    found = {
        "consistency": math.exp(-_SPOILT * fmean(_likely(s.contradiction) for s in told)),
        "progression": _progression(told),
        "development": matter / (matter + _HALF_DEVELOPED),
        "continuity": _continuity(heard.entities) if told[1:] else None,
        "flow": fmean(map(_follows, told[1:])) if told[1:] else None,
        "plausibility": 1 - fmean(max(s.garbled, _likely(s.absurdity)) for s in told),
    }
    return {name: None if value is None else round(value, 4) for name, value in found.items()}


def blend(parts: Mapping[str, float | None], weights: Mapping[str, float] | None = None) -> float:
    """The weighted mean of the parts that the story has."""
    weights = weights or _weights()
    known = {name: value for name, value in parts.items() if value is not None}
    return round(fmean(known.values(), [weights[name] for name in known]), 4)


def _likely(confidence: float) -> float:
    """Faint doubts would add up over a sound story."""
    return confidence if confidence >= 0.5 else 0.0


def _progression(told: Sequence[SentenceScore]) -> float:
    idle = [max(s.echo, _STAGNATION * _likely(s.stagnation), _likely(s.listing)) for s in told]
    return 1 - fmean(idle, [max(1, s.words) for s in told])


def _follows(sentence: SentenceScore) -> float:
    return (1 - (sentence.foreign or 0)) * (1 - (sentence.misplaced or 0))


def _continuity(entities: Sequence[set[Entity]]) -> float:
    """How long the characters and things last, unless a stretch shares even less with the rest."""
    places, count = defaultdict(list), len(entities)
    for place, present in enumerate(entities):
        for entity in present:
            places[entity].append(place)
    # Each mention, with the first and last places of its entity.
    mentions = [(place, found[0], found[-1]) for found in places.values() for place in found]
    # A long absence does not count as lasting, or a shuffle would make everything last longer.
    stretch = max(_SHORTEST, count / 4)
    lasting = sum(
        len(found) * sum(b - a for a, b in pairwise(found) if b - a <= stretch)
        for found in places.values()
    )
    shares = [lasting / max(1, len(mentions)) / (count - 1)]
    cuts = sorted({round(count * n / _CUTS) for n in range(_CUTS + 1)})
    for start, end in combinations(cuts, 2):
        if stretch <= end - start <= count / 2:
            tied = [a < start or b >= end for place, a, b in mentions if start <= place < end]
            shares += [fmean(tied)] if tied else []
    return min(shares)


@cache
def _weights() -> dict[str, float]:
    weights: dict[str, float] = json.loads(BLEND.read_bytes())["weights"]
    return weights
