"""Trains the head that hears stagnation, lists and absurdity."""

from models.calibration import calibrate_ground
from models.material import Material
from models.networks import Head, Recipe
from otp_referee.referee.challenges import stagnation

# The share of a table's sentences that are taken to have each fault.
_SHARES = {"stagnation": 0.02, "listing": 0.01, "absurdity": 0.01, "nonsense": 0.005}
_WEIGHTS = {"tale": 3.0}  # literary tales are few for the readers that they stand for
_GROUNDS = tuple(_SHARES)


def train_faults(material: Material) -> None:
    lines = [x for x in material.lines if x.labels.keys() & set(_GROUNDS) and x.source != "slip"]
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
        weights = [1 if x.labels[ground] else _WEIGHTS.get(x.source, 1) for x in known]
        calibrate_ground(ground, known, clues, weights, _SHARES[ground])
