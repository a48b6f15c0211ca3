"""Trains the heads "spoken" and "clash", and the regression of each ground."""

import math
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from models.corpora import Narration, Row, draw, narrations, rows
from models.heads import Case, Head, Regression, fold_of
from models.moments import Moment, replay
from models.passes import in_parallel, parses_remembered
from otp_referee.nlp import encoder
from otp_referee.rulings.challenges import absurdity, contradiction, listing, stagnation
from otp_referee.rulings.challenges.challenge import Strictness
from otp_referee.rulings.challenges.evidence import gather
from otp_referee.rulings.challenges.hearing import OUTPUTS, Hearing, in_context
from otp_referee.rulings.challenges.listener import ALOUD

# What a ground may cost, out of fold: the share of sound twins challenged, and challenges per
# 4,500 words of sound tales. Its bias is the highest that keeps to both.
ALLOWED = {
    "contradiction": (0.045, 0.35),
    "stagnation": (0.002, 0.2),
    "listing": (0.005, 0.2),
    "absurdity": (0.012, 0.2),
    "nonsense": (0.005, 0.2),
}
# Games are closest to real play, and sound tales are few for the words that they stand for.
_COSTS = {("game", 1): 1.6, ("tale", 0): 4}
# Few twins explain a change in the sentences between, so its weight cannot be learnt from them.
_BENEFIT_OF_THE_DOUBT = 4.0
_EASY_PAIRS_KEPT = 3  # one in so many of the harmless pairs is trained on


@dataclass
class Weighing:
    """One use of a ground's regression. NaN is a label that is not known."""

    moment: Moment
    clues: Mapping[str, float]
    label: float


def train_challenges() -> None:
    told = list(narrations())
    with parses_remembered():
        _train_evidence(told)
        found = in_parallel(_cases, told)
        contexts = {moment: case for moments, _ in found for moment, case in moments.items()}
        clash = Head(fact_cases() + [case for _, pairs in found for case in pairs], epochs=5)
        clash.save("clash")
        logits = _train_spoken(contexts, clash)
        weighings = in_parallel(lambda each: _weighings(each, logits, clash), told)
    for ground in ALLOWED:
        _train_ground(ground, [w for by_ground in weighings for w in by_ground[ground]], told)


def _train_spoken(contexts: Mapping[Moment, Case], clash: Head) -> dict[Moment, dict[str, float]]:
    cases = list(contexts.values())
    spoken = Head(cases, epochs=4, width=32)
    spoken.save("spoken")
    table = np.hstack([spoken.logits(cases), clash.logits(cases)]).tolist()
    names = (*OUTPUTS, "clash")
    return {m: dict(zip(names, row, strict=True)) for m, row in zip(contexts, table, strict=True)}


def _train_evidence(told: list[Narration]) -> None:
    """Which earlier sentence a contradiction goes against, given that there is one."""
    clues, labels, groups = [], [], []
    for narration in (each for each in told if each.faults):
        for moment, memory in replay(narration):
            if moment.fault and moment.fault["kind"] == "contradiction":
                for evidence in gather(memory):
                    clues.append(evidence.clues)
                    labels.append(evidence.place == moment.fault["against"])
                    groups.append(narration.group)
    Regression.fit(clues, labels, groups).save("evidence")


def fact_cases() -> list[Case]:
    def cases(row: Row) -> list[Case]:
        context = " ".join(row["context"])
        pairs = [(context, row["contradicts"], 1), (context, row["consistent"], 0)]
        if row.get("mended"):
            pairs.append((" ".join(row["mended"]), row["contradicts"], 0))
        return [Case.of(encoder.encode(a, b), [label], row["id"]) for a, b, label in pairs]

    return [case for found in in_parallel(cases, rows("facts")) for case in found]


def _cases(narration: Narration) -> tuple[dict[Moment, Case], list[Case]]:
    """Each sentence in its context, and the pairs that "clash" learns from."""
    contexts, pairs, group = {}, [], narration.group
    for moment, memory in replay(narration):
        labels = [moment.label(output) for output in OUTPUTS]
        weight = 3 if 1 in labels else 1
        contexts[moment] = Case.of(in_context(memory, moment.place), labels, group, weight)
        chosen = [evidence for evidence, _ in contradiction.suspects(memory, ())]
        for evidence in gather(memory):
            label = moment.label_against(evidence.place)
            if label == 1 or moment.mends(evidence.place):
                pairs.append(Case.of(evidence.since(), [label], group, 2))
                pairs.append(Case.of(evidence.alone(), [label], group, 2))
            elif label == 0 and evidence.place in [each.place for each in chosen]:
                lot = draw(f"{group} {moment.place} {evidence.place}")
                if lot % _EASY_PAIRS_KEPT == 0:
                    question = evidence.alone() if lot % 5 else evidence.since()
                    pairs.append(Case.of(question, [0], group))
    return contexts, pairs


def _weighings(
    narration: Narration, logits: Mapping[Moment, dict[str, float]], clash: Head
) -> dict[str, list[Weighing]]:
    def read(question: encoder.Question) -> float:
        return float(clash.logits([Case.of(question, [], narration.group)])[0, 0])

    found = defaultdict(list)
    for moment, memory in replay(narration):
        hearing = Hearing(memory, logits[moment], logits.get(moment.before(), {}))
        by_ground = {
            "stagnation": stagnation.clues(hearing),
            "listing": listing.clues(hearing),
            "absurdity": absurdity.clues(hearing, "absurdity"),
            "nonsense": absurdity.clues(hearing, "nonsense"),
        }
        for ground, clues in by_ground.items():
            found[ground].append(Weighing(moment, clues, moment.label(ground)))
        for evidence, clues in contradiction.examine(hearing, (), read):
            found["contradiction"].append(
                Weighing(moment, clues, moment.label_against(evidence.place))
            )
    return found


def _train_ground(ground: str, weighings: list[Weighing], told: list[Narration]) -> None:
    known = [each for each in weighings if not math.isnan(each.label)]
    groups = [each.moment.narration.group for each in known]
    weights = [_COSTS.get((each.moment.narration.kind, each.label), 1) for each in known]
    labels = [each.label == 1 for each in known]
    regression = Regression.fit([each.clues for each in known], labels, groups, weights, strength=3)
    if ground == "contradiction":
        regression.weights["excused"] -= _BENEFIT_OF_THE_DOUBT
    # A fault is raised once, so what counts is each narration's worst sentence, or each tale's.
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
    above = {kind: sum(peak > line for peak in found.values()) for kind, found in peaks.items()}
    print(f"{ground}: line {line:.2f}; above it, out of fold: {above}")
    aloud = ALOUD[Strictness.NORMAL]
    regression.bias += math.log(aloud / (1 - aloud)) - line
    regression.save(ground)
