"""Trains the heads on cards, "spotted" and "asked", and the head on Endings."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from models.calibration import calibrate, report
from models.material import Material
from models.networks import Case, Head, Recipe
from models.questions import Question
from otp_referee.cards.card import Card
from otp_referee.referee.rulings import ending
from otp_referee.referee.rulings.claim import Claim
from otp_referee.referee.rulings.mention import ANSWERING, LEADS, OUTPUTS, Evidence, tokens_of

SPOTTED = Recipe(OUTPUTS, poolings=(0, 1, 1, 1), epochs=5, width=16, rate=5e-4)
ASKED = Recipe(OUTPUTS, poolings=(0, 1, 1, 1), epochs=7, width=32, rate=6e-4, dropout=0.5)
ENDING = Recipe(ending.OUTPUTS, poolings=(1, 0, 1, 1), epochs=6, width=16, rate=3e-4)
# Written cases are traps, half of them false. Those heard in our games are as a table meets them.
_HEARD = 3
_CLAIMS_RIGHT = 0.55  # of the cards that a player lays on words that the lexicon lacks
_GUESSES_RIGHT = 0.08  # of the held cards that merely lie close to a sentence
# A disputed card or an Ending is not worded as ours are, and a sure wrong ruling costs cards.
_DISSENT = 0.04


def _labels(question: Question) -> dict[str, float]:
    # An element that is rated for importance is a mention too, even in a simile.
    row = {"mentioned": True} | question.row
    return {name: row[name] for name in OUTPUTS if row.get(name) is not None}


def train_cards(material: Material) -> None:
    # In this order, each card's matcher is loaded once.
    questions = sorted(material.cards, key=lambda each: (each.row["lang"], each.row["card"]))
    evidence, spotted, asked = {}, {}, {}
    for question in questions:
        row, line, labels = question.row, question.line, _labels(question)
        claim = Claim.of(Card(row["card"], row["category"]), row["text"], row["lang"])
        if claim.settled is not None and claim.settled < 0.5:
            continue
        evidence[question], group = Evidence(claim), line.group
        if not claim.candidate:
            claim.rival  # noqa: B018 (found while the card's matcher is at hand)
        else:
            marked = tokens_of(claim.candidate.span, material.spans(line))
            spotted[question] = Case(material.states(line.passage), labels, group, marked)
        if question.prompt:
            asked[question] = Case(material.states(question.passage), labels, group, ANSWERING)
    for name, cases, recipe in (("spotted", spotted, SPOTTED), ("asked", asked, ASKED)):
        head = Head(list(cases.values()), recipe)
        head.save(name)
        for question, logits in zip(cases, head.logits(list(cases.values())), strict=True):
            setattr(evidence[question], name, logits)
    for output in OUTPUTS:
        known = [(q, found) for q, found in evidence.items() if _calibrates(output, q, found)]
        at_a_glance = [(q, Evidence(e.claim, e.spotted)) for q, e in known if _is_listed(e.claim)]
        _calibrate_cards(output, at_a_glance, _HEARD)
        for is_listed in (True, False):
            pairs = [(q, e) for q, e in known if e.asked and bool(e.spotted) == is_listed]
            is_claimed = output == "mentioned" and not is_listed
            dissent = _DISSENT if output == "mentioned" else 0
            _calibrate_cards(output, pairs, 1, _CLAIMS_RIGHT if is_claimed else None, dissent)
        if output == "mentioned":
            guesses = [
                (q, replace(e, is_a_guess=True)) for q, e in known if e.asked and not e.spotted
            ]
            _calibrate_cards(output, guesses, _HEARD, _GUESSES_RIGHT)


def _is_listed(claim: Claim) -> bool:
    return claim.candidate is not None and claim.candidate.via not in LEADS


def _calibrates(output: str, question: Question, found: Evidence) -> bool:
    """Cases that were written for importance are all mentions, which would make any look likely."""
    is_open = found.claim.settled is None and "mentioned" in question.row
    return output in _labels(question) and (output == "important" or is_open)


def _calibrate_cards(
    output: str,
    pairs: Sequence[tuple[Question, Evidence]],
    heard: float,
    share: float | None = None,
    dissent: float = 0,
) -> None:
    name, labels = pairs[0][1].calibration(output), [q.row[output] for q, _ in pairs]
    kinds = [question.row["id"].split("-")[1] for question, _ in pairs]
    weights = [heard if question.line.source != "card" else 1 for question, _ in pairs]
    clues = [found.clues(output) for _, found in pairs]
    chances = calibrate(name, clues, labels, weights, share, dissent)
    report(name, kinds, labels, chances > 0.5)


def train_ending(material: Material, contradiction: Head) -> None:
    cases, questions = [], material.endings
    for question in questions:
        row, passages = question.row, (question.line.passage, question.passage)
        states, marked = ending.joined(*map(material.states, passages))
        labels = {kind: row["kind"] == kind for kind in ending.OUTPUTS} | {
            "sensible": row["sensible"]
        }
        cases.append(Case(states, labels, question.line.group, marked))
    head = Head(cases, ENDING)
    head.save("ending")
    clashes = contradiction.logits([material.case(question.line) for question in questions])
    pairs = zip(head.logits(cases), clashes, strict=True)
    sensible = [question.row["sensible"] for question in questions]
    # Players steer toward their Ending, and tables go easy (R23).
    clues = [ending.clues(logits, clash["contradiction"]) for logits, clash in pairs]
    chances = calibrate("sensible", clues, sensible, share=0.6, dissent=_DISSENT)
    report("sensible", [each.row["kind"] for each in questions], sensible, np.array(chances) >= 0.5)
