"""Trains the head "ending"."""

from dataclasses import replace
from math import nan

from models.contradiction import fact_cases
from models.corpora import Row, group_of, rows, twin_of
from models.heads import Case, Regression, train_head
from models.passes import in_parallel
from otp_referee.referee.rulings import ending


def proposals() -> list[tuple[Row, ending.Proposal]]:
    tales = {story["id"]: twin_of(story) for story in rows("stories")}
    return [
        (row, ending.Proposal(row["ending"], tales[row["story"]], row["lang"]))
        for row in rows("endings")
    ]


def train_ending() -> None:
    labelled = proposals()

    def case(pair: tuple[Row, ending.Proposal]) -> Case:
        row, proposal = pair
        labels = [row["sensible"], *(row["kind"] == kind for kind in ending.OUTPUTS[1:])]
        return Case.of(proposal.question, labels, group_of(row))

    # Contradicting Endings are few, and the facts show many more ways to contradict.
    facts = [replace(c, labels=[nan, nan, *c.labels], weight=0.5) for c in fact_cases()]
    logits = train_head("ending", in_parallel(case, labelled) + facts, epochs=6)
    pairs = zip((proposal for _, proposal in labelled), logits, strict=False)
    clues = in_parallel(lambda pair: ending.clues(*pair), pairs)
    labels = [row["sensible"] for row, _ in labelled]
    # Tables go easy (R23): refusing a good Ending is the worse mistake.
    weights = [1.2 if sensible else 1 for sensible in labels]
    regression = Regression.fit(clues, labels, [group_of(row) for row, _ in labelled], weights)
    regression.save("ending")
    for side in (True, False):
        right = [
            (regression.logit(c) > 0) == y for c, y in zip(clues, labels, strict=True) if y == side
        ]
        print(f"ending, sensible {side}: {sum(right) / len(right):.3f} right, out of fold")
