"""The regression of a ground, with its line drawn so that it seldom cries wolf."""

import math
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import accumulate

from models.corpora import Narration
from models.heads import Regression, fold_of
from models.moments import Moment
from otp_referee.referee.challenges.listener import ALOUD
from otp_referee.referee.options import Strictness

# What a ground may cost, out of fold: the share of sound twins challenged, and challenges per
# 4,500 words of sound tales. Its bias is the highest that keeps to both.
ALLOWED = {
    "contradiction": (0.065, 0.35),
    "stagnation": (0.002, 0.2),
    "listing": (0.005, 0.2),
    "absurdity": (0.012, 0.2),
    "nonsense": (0.005, 0.2),
}
# Short stories have no fact from long ago, so that clue has a line of its own: the lowest at which
# this share of the challenges in games is right.
_LONG_AGO, _RIGHT_IN_GAMES = "long ago", 0.75
# A change that may have been explained is let pass more readily than the twins alone would teach.
_EXCUSED, _BENEFIT_OF_THE_DOUBT = "excused", 2.0
# Games are closest to real play, and sound tales are few for the words that they stand for.
_COSTS = {("game", 1): 1.6, ("tale", 0): 4}


@dataclass
class Weighing:
    """One use of a ground's regression. NaN is a label that is not known."""

    moment: Moment
    clues: Mapping[str, float]
    label: float


def train_ground(ground: str, weighings: list[Weighing], told: list[Narration]) -> None:
    known = [each for each in weighings if not math.isnan(each.label)]
    groups = [each.moment.narration.group for each in known]
    weights = [_COSTS.get((each.moment.narration.kind, each.label), 1) for each in known]
    labels = [each.label == 1 for each in known]
    regression = Regression.fit([each.clues for each in known], labels, groups, weights, strength=3)
    if _EXCUSED in regression.weights:
        regression.weights[_EXCUSED] -= _BENEFIT_OF_THE_DOUBT
    recent = [each for each in known if not each.clues.get(_LONG_AGO)]
    line, aloud = _line(ground, regression, recent, told), ALOUD[Strictness.NORMAL]
    if old := [each for each in known if each.clues.get(_LONG_AGO)]:
        regression.weights[_LONG_AGO] += line - _line_in_games(regression, old)
    regression.bias += math.log(aloud / (1 - aloud)) - line
    regression.save(ground)


def _line_in_games(regression: Regression, known: list[Weighing]) -> float:
    peaks: dict[Moment, tuple[float, float]] = {}
    for each in known:
        if each.moment.narration.kind == "game" and fold_of(each.moment.narration.group) >= 0:
            found = regression.logit(each.clues), each.label
            peaks[each.moment] = max(found, peaks.get(each.moment, found))
    logits, labels = zip(*sorted(peaks.values(), reverse=True), strict=True)
    kept = [
        (n, right) for n, right in enumerate(accumulate(labels), 1) if right >= _RIGHT_IN_GAMES * n
    ]
    raised, right = kept[-1]
    print(f"{_LONG_AGO}: line {logits[raised - 1]:.2f}; {right} right of {raised}, out of fold")
    return logits[raised - 1]


def _line(
    ground: str, regression: Regression, known: list[Weighing], told: list[Narration]
) -> float:
    # A fault is raised once, so what counts is each short story's worst sentence.
    peaks: dict[str, dict[object, float]] = defaultdict(dict)
    for each in known:
        narration = each.moment.narration
        if fold_of(narration.group) >= 0:
            kind = f"{narration.kind} fault" if each.label else narration.kind
            key = narration if narration.kind in ("twin", "faulty") else each.moment
            peaks[kind][key] = max(peaks[kind].get(key, -math.inf), regression.logit(each.clues))
    trained = [each for each in told if fold_of(each.group) >= 0]
    twins = sum(each.kind == "twin" for each in trained)
    words = sum(len(s.split()) for each in trained if each.kind == "tale" for s in each.sentences)
    allowed = {"twin": ALLOWED[ground][0] * twins, "tale": ALLOWED[ground][1] * words / 4500}
    line = max(
        sorted([*peaks[kind].values(), *[-9] * (int(count) + 1)], reverse=True)[int(count)]
        for kind, count in allowed.items()
    )
    above = {
        kind: f"{sum(peak > line for peak in found.values())}/{len(found)}"
        for kind, found in peaks.items()
    }
    print(f"{ground}: line {line:.2f}; above it, out of fold: {above}")
    return line
