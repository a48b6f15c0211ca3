"""Trains the heads "mention" and "importance", which read the same pass."""

from collections.abc import Sequence
from math import nan

from models.corpora import Row, group_of, rows
from models.heads import Case, Regression, train_head
from models.passes import in_parallel
from otp_referee.cards.card import Card
from otp_referee.rulings import importance, mention


def claim_of(row: Row) -> mention.Claim:
    return mention.claim(Card(row["card"], row["category"]), row["text"], row["lang"])


def _case(row: Row, labels: Sequence[float]) -> Case:
    return Case.of(claim_of(row).question, labels, group_of(row))


def train_mention() -> None:
    # An element that is rated for importance is a mention too, even in a simile.
    labelled = (
        rows("mentions") + rows("heard") + [row | {"mentioned": True} for row in rows("importance")]
    )
    labelled.sort(key=lambda row: (row["lang"], row["card"]))
    cases = in_parallel(lambda row: _case(row, [row["mentioned"]]), labelled)
    logits = train_head("mention", cases, epochs=6)[:, 0]
    asked = [
        (r, x)
        for r, x in zip(labelled, logits, strict=True)
        if mention.settled(claim_of(r)) is None and "important" not in r
    ]
    clues = [mention.clues(claim_of(row), logit) for row, logit in asked]
    labels = [row["mentioned"] for row, _ in asked]
    regression = Regression.fit(clues, labels, [group_of(row) for row, _ in asked])
    regression.save("mention")
    for kind in ("head", "unlisted"):
        right = [
            (regression.logit(c) > 0) == y for c, y in zip(clues, labels, strict=True) if kind in c
        ]
        print(f"mention, {kind}: {sum(right) / len(right):.3f} right of {len(right)}, out of fold")


def train_importance() -> None:
    labelled = rows("importance") + [
        row for row in rows("heard") if row.get("important") is not None
    ]
    labelled.sort(key=lambda row: (row["lang"], row["card"]))

    def case(row: Row) -> Case:
        parts = (*importance.ROLES, *importance.PASSING)
        kinds = [row["kind"] == part if row.get("kind") in parts else nan for part in parts]
        return _case(row, [row["important"], *kinds])

    logits = train_head("importance", in_parallel(case, labelled), epochs=14)[:, 0]
    clues = [
        importance.clues(claim_of(row), row.get("context", []), logit)
        for row, logit in zip(labelled, logits, strict=True)
    ]
    labels = [row["important"] for row in labelled]
    regression = Regression.fit(clues, labels, list(map(group_of, labelled)))
    regression.save("importance")
    right = [(regression.logit(c) > 0) == y for c, y in zip(clues, labels, strict=True)]
    print(f"importance: {sum(right) / len(right):.3f} right of {len(right)}, out of fold")
