"""Trains the heads "mention" and "importance", which read the same pass."""

from collections.abc import Sequence
from math import nan

from models.corpora import Row, group_of, rows
from models.heads import Case, Regression, train_head
from models.passes import in_parallel
from otp_referee.cards.card import Card
from otp_referee.referee.rulings import importance, mention

_FALSE_ALARM = 1.5  # its cost, against that of a miss


def _by_card(row: Row) -> tuple[str, str]:
    """In this order, each card's matcher is loaded once."""
    return row["lang"], row["card"]


def claim_of(row: Row) -> mention.Claim:
    return mention.claim(Card(row["card"], row["category"]), row["text"], row["lang"])


def _case(row: Row, labels: Sequence[float]) -> Case:
    return Case.of(claim_of(row).question, labels, group_of(row))


def train_mention() -> None:
    # An element that is rated for importance is a mention too, even in a simile.
    rated = [row | {"mentioned": True} for row in rows("importance")]
    labelled = sorted(rows("mentions") + rows("heard") + rated, key=_by_card)
    cases = in_parallel(lambda row: _case(row, [row["mentioned"]]), labelled)
    logits = train_head("mention", cases, epochs=5)[:, 0]
    weigh_mentions(mention_clues(labelled, logits))


def mention_clues(labelled: list[Row], logits: Sequence[float]) -> list[tuple[Row, dict]]:
    def clues(pair: tuple[Row, float]) -> dict | None:
        claim = claim_of(pair[0])
        is_asked = "context" not in pair[0] and mention.settled(claim) is None
        return mention.clues(claim, pair[1]) if is_asked else None

    found = in_parallel(clues, zip(labelled, logits, strict=True))
    return [(row, each) for row, each in zip(labelled, found, strict=True) if each]


def weigh_mentions(asked: list[tuple[Row, dict]]) -> Regression:
    labels = [row["mentioned"] for row, _ in asked]
    weights = [1 if mentioned else _FALSE_ALARM for mentioned in labels]
    groups = [group_of(row) for row, _ in asked]
    regression = Regression.fit([clues for _, clues in asked], labels, groups, weights)
    regression.save("mention")
    return regression


def train_importance() -> None:
    labelled = rows("importance") + [
        row for row in rows("heard") if row.get("important") is not None
    ]
    labelled.sort(key=_by_card)

    def case(row: Row) -> Case:
        parts = (*importance.ROLES, *importance.PASSING)
        kinds = [row["kind"] == part if row.get("kind") in parts else nan for part in parts]
        return _case(row, [row["important"], *kinds])

    logits = train_head("importance", in_parallel(case, labelled), epochs=8)[:, 0]
    clues = [
        importance.clues(claim_of(row), row.get("context", []), logit)
        for row, logit in zip(labelled, logits, strict=True)
    ]
    labels = [row["important"] for row in labelled]
    regression = Regression.fit(clues, labels, list(map(group_of, labelled)))
    regression.save("importance")
    right = [(regression.logit(c) > 0) == y for c, y in zip(clues, labels, strict=True)]
    print(f"importance: {sum(right) / len(right):.3f} right of {len(right)}, out of fold")
