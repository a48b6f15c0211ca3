"""Trains the heads that read every sentence for its faults and for the story's thread."""

from collections.abc import Sequence

from models.calibration import calibrate, report
from models.lines import DAMAGES, Line
from models.material import Material
from models.networks import Head, Recipe
from otp_referee.nlp.head import Clues
from otp_referee.referee.challenges import stagnation
from otp_referee.referee.challenges.manners import ALOUD
from otp_referee.referee.options import Strictness

# The share of a table's sentences that are taken to have each fault.
SHARES = {
    "contradiction": 0.05,
    "stagnation": 0.02,
    "listing": 0.01,
    "absurdity": 0.01,
    "nonsense": 0.005,
}
# Literary tales are few for the readers that they stand for; a slip's twin is a rare trap.
_WEIGHTS = {"tale": 3.0, "slip": 0.5}
_GROUNDS = ("stagnation", "listing", "absurdity", "nonsense")


def calibrate_ground(ground: str, lines: Sequence[Line], clues: Sequence[Clues]) -> None:
    labels = [line.labels[ground] for line in lines]
    weights = [1 if y else _WEIGHTS.get(x.source, 1) for x, y in zip(lines, labels, strict=True)]
    chances = calibrate(ground, clues, labels, weights, SHARES[ground])
    report(ground, [line.source for line in lines], labels, chances >= ALOUD[Strictness.NORMAL])


def train_faults(material: Material) -> None:
    lines = [line for line in material.lines if line.labels.keys() & set(_GROUNDS)]
    cases = [material.case(line, 1 + 2 * any(map(line.labels.get, _GROUNDS))) for line in lines]
    head = Head(cases, Recipe(_GROUNDS, epochs=3, rate=5e-4))
    head.save("faults")
    logits = dict(zip(((*x.told, x.text) for x in lines), head.logits(cases), strict=True))
    for ground in _GROUNDS:
        known = [line for line in lines if ground in line.labels]
        if ground == "stagnation":
            known = [line for line in known if line.told in logits]
        now = [logits[*line.told, line.text][ground] for line in known]
        clues = [
            stagnation.clues(logits[x.told][ground], z) if ground == "stagnation" else {"head": z}
            for x, z in zip(known, now, strict=True)
        ]
        calibrate_ground(ground, known, clues)


def train_thread(material: Material) -> dict[tuple[str, ...], float]:
    """Gives how memorable each sentence is, for the pointer."""
    lines = [line for line in material.lines if line.source != "talk"]
    cases = [material.case(line, 1 + 2 * any(map(line.labels.get, DAMAGES))) for line in lines]
    head = Head(cases, Recipe(("memorable", *DAMAGES), epochs=2, width=12, rate=5e-4))
    head.save("thread")
    logits = head.logits(cases)
    for damage in DAMAGES:
        known = [n for n, line in enumerate(lines) if damage in line.labels]
        labels = [lines[n].labels[damage] for n in known]
        chances = calibrate(damage, [{"head": logits[n][damage]} for n in known], labels, share=0.3)
        report(damage, [lines[n].source for n in known], labels, chances > 0.5)
    return {(*x.told, x.text): z["memorable"] for x, z in zip(lines, logits, strict=True)}
