"""Trains the heads "clash" and "since", and the regression "contradiction"."""

from collections.abc import Iterator, Mapping

from models.corpora import Narration, Row, narrations, rows
from models.grounds import Weighing, train_ground
from models.heads import Case, Head
from models.moments import replay
from models.passes import in_parallel, parses_remembered
from otp_referee.nlp.head import Question
from otp_referee.referee.challenges import contradiction
from otp_referee.referee.challenges.evidence import Evidence, gather, set_against

_TELLING = 2  # the weight of a fault or of its twin, against a pair that is plainly harmless


def train_contradiction() -> None:
    told = list(narrations())
    with parses_remembered():
        alone = _flat(in_parallel(_alone, told))
        clash = Head(fact_cases() + alone, epochs=10, width=64, rate=2e-3)
        doubtful = _flat(in_parallel(lambda each: _since(each, clash), told))
        heads = {"clash": clash, "since": clash.refined(_mended_facts() + doubtful, epochs=8)}
        weighings = _flat(in_parallel(lambda each: _weighings(each, heads), told))
    for name, head in heads.items():
        head.save(name)
    train_ground("contradiction", weighings, told)


def fact_cases() -> list[Case]:
    def cases(row: Row) -> list[Case]:
        pairs = [(row["context"], row["contradicts"], 1), (row["context"], row["consistent"], 0)]
        if row.get("mended"):
            pairs.append((row["mended"], row["contradicts"], 0))
        return [Case.of(set_against(" ".join(a), [], b), [y], row["id"]) for a, b, y in pairs]

    return _flat(in_parallel(cases, rows("facts")))


def _mended_facts() -> list[Case]:
    """The facts whose context goes on, with or without an event that explains the change."""
    cases = []
    for row in rows("facts"):
        for field, label in (("context", 1), ("mended", 0)):
            context, cut = row.get(field) or [], row["against"] + 1
            if context[cut:]:
                question = set_against(" ".join(context[:cut]), context[cut:], row["contradicts"])
                cases.append(Case.of(question, [label], row["id"]))
    return cases


def _pairs(narration: Narration) -> Iterator[tuple[Evidence, float, float]]:
    """Each fault and its twin, and the harmless pairs that the memory picks: label and weight."""
    for moment, memory in replay(narration):
        chosen = {evidence.place for evidence, _ in contradiction.suspects(memory, ())}
        for evidence in gather(memory):
            label = moment.label_against(evidence.place)
            if label == 1 or moment.mends(evidence.place):
                yield evidence, label, _TELLING
            elif label == 0 and evidence.place in chosen:
                yield evidence, label, 1


def _alone(narration: Narration) -> list[Case]:
    # Without the sentences that explain it, such a twin would be a contradiction.
    is_explained = narration.kind == "twin" and len(narration.studied) > 1
    return [
        Case.of(evidence.alone(), [label], narration.group, weight)
        for evidence, label, weight in _pairs(narration)
        if not (is_explained and weight == _TELLING)
    ]


def _since(narration: Narration, clash: Head) -> list[Case]:
    return [
        Case.of(evidence.since(), [label], narration.group, weight)
        for evidence, label, weight in _pairs(narration)
        if weight == _TELLING or _logit(clash, evidence.alone(), narration) > contradiction.SUSPECT
    ]


def _weighings(narration: Narration, heads: Mapping[str, Head]) -> list[Weighing]:
    def logit(name: str, question: Question) -> float:
        return _logit(heads[name], question, narration)

    return [
        Weighing(moment, clues, moment.label_against(evidence.place))
        for moment, memory in replay(narration)
        if not moment.fault or moment.fault["against"] is not None
        for evidence, clues in contradiction.examine(contradiction.suspects(memory, ()), logit)
    ]


def _logit(head: Head, question: Question, narration: Narration) -> float:
    return float(head.logits([Case.of(question, [], narration.group)])[0, 0])


def _flat(lists: list[list]) -> list:
    return [item for items in lists for item in items]
