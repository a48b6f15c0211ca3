"""Trains the head that finds contradictions, and calibrates it with the reader's attention."""

from collections.abc import Mapping

from models.calibration import calibrate_ground
from models.corpora import is_drawn
from models.lines import POINTED, Line
from models.material import Material
from models.networks import Case, Head, Recipe
from models.pointer import Look, train_pointer
from otp_referee.nlp.head import pointer_clues
from otp_referee.referee.rulings.mention import tokens_of

RECIPE = Recipe(("contradiction",), epochs=4, width=32, rate=2.5e-4, dropout=0.2)
_FAULT = 2  # the weight of a fault against a sound sentence
_PLAIN = 0.4  # the share of short stories' sound sentences that it learns from
_SHARE = 0.05  # of a table's sentences, that are taken to be contradictions
# How much a sound sentence counts in the calibration. Those that were written as traps are far
# commoner in the corpora than at a table, and literary tales are few.
_SOUND_AT_A_TABLE = {"game": 1, "tale": 2, "story": 0.5, "slip": 0.15, "fact": 0.15}


def case_of(material: Material, line: Line) -> Case:
    case = material.case(line, _FAULT if line.labels["contradiction"] else 1)
    if line.word:
        start = line.text.index(line.word)
        case.fault = tokens_of((start, start + len(line.word)), material.spans(line))
    return case


def train_contradiction(material: Material, memorable: Mapping[tuple[str, ...], float]) -> Head:
    lines = [line for line in material.lines + material.facts if "contradiction" in line.labels]
    endings = [each.line for each in material.endings if each.line.labels]
    taught = [
        line
        for line in lines
        if line.labels["contradiction"]
        or line.source not in ("story", "damaged")
        or is_drawn(line.text, _PLAIN)
    ]
    head = Head([case_of(material, line) for line in taught + endings], RECIPE)
    head.save("contradiction")

    lines, looks = [line for line in lines if line.told and line.source in POINTED], []
    for line, (z, salience) in zip(
        lines, head.unseen(list(map(material.case, lines))), strict=True
    ):
        worth = [memorable.get(line.told[: n + 1], 0.0) for n in range(len(line.told))]
        clues = pointer_clues(material.passes.gaze(line.passage), salience, worth)
        weight = 1 if line.labels["contradiction"] else _SOUND_AT_A_TABLE[line.source]
        looks.append(Look(line, z["contradiction"], clues, weight))
    pairs = zip(looks, train_pointer(looks), strict=True)
    evidence = [{"head": look.logit, "looking back": back} for look, back in pairs]
    calibrate_ground("contradiction", lines, evidence, [look.weight for look in looks], _SHARE)
    return head
