"""Measures set against ratings, fault labels or controlled damage."""

import json
import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from statistics import fmean

from otp_referee.base.errors import RefereeError
from otp_referee.base.languages import tell
from otp_referee.research import agreement
from otp_referee.research.agreement import estimate
from otp_referee.research.evaluate.baselines import LENGTH
from otp_referee.research.io.rows import Fields

UNDAMAGED = "none"
_SOUND = ("", "0", "false", "no", "non", "faux", "null", UNDAMAGED, "sound")
# A gradual fault has no one sentence: a challenge this near to the label counts.
_SLACK = {"stagnation": 2, "listing": 1}


@dataclass(frozen=True)
class Case:
    """One story: its cells, each measure of it, and the referee's challenges if it was scored."""

    place: str
    columns: Fields
    measures: dict[str, float | None]
    challenges: list[Fields] | None = None


def number_in(columns: Fields, name: str, place: str) -> float | None:
    """None for an empty cell. A decimal comma is understood."""
    cell = columns.get(name)
    if cell is None or str(cell).strip().lower() in ("", "na", "nan", "n/a", "#n/a"):
        return None
    with suppress(ValueError, TypeError, OverflowError):
        if math.isfinite(value := float(cell.replace(",", ".") if isinstance(cell, str) else cell)):
            return value
    raise RefereeError(tell("research.error.not_a_number", place=place, column=name))


def against_ratings(cases: Sequence[Case], rating: str, system: str | None) -> Iterator[Fields]:
    rated = [(c, r) for c in cases if (r := number_in(c.columns, rating, c.place)) is not None]
    for level in ("story", "system") if system else ("story",):
        for name in _names(cases):
            groups = defaultdict(list)
            for n, (case, people) in enumerate(rated):
                if (value := case.measures.get(name)) is not None:
                    key = str(case.columns.get(system or "")) if level == "system" else str(n)
                    groups[key].append((value, people, case.measures.get(LENGTH) or 0))
            means = [list(map(fmean, zip(*rows, strict=True))) for rows in groups.values()]
            ours, theirs, lengths = ([row[column] for row in means] for column in range(3))
            figures = {
                "spearman": estimate(agreement.spearman, ours, theirs),
                "kendall": estimate(agreement.kendall, ours, theirs),
            }
            if name != LENGTH and any(lengths):
                fixed = estimate(agreement.spearman_at_fixed_length, ours, theirs, lengths)
                figures["spearman_at_fixed_length"] = fixed
            yield _finding(f"ratings by {level}", name, len(means), figures)


def against_labels(cases: Sequence[Case], column: str) -> Iterator[Fields]:
    """A label is yes or no, or names faults, each with its `kind` and its `index` (or `at`)."""
    labels = [_faults_in(case.columns.get(column)) for case in cases]
    for name in _names(cases):
        known = [
            (value, bool(faults))
            for case, faults in zip(cases, labels, strict=True)
            if (value := case.measures.get(name)) is not None
        ]
        area = estimate(agreement.area_under_curve, [v for v, _ in known], [f for _, f in known])
        yield _finding("fault labels", name, len(known), {"area_under_curve": area})
    found: dict[str, list[bool]] = defaultdict(list)
    right: dict[str, list[bool]] = defaultdict(list)
    for case, faults in zip(cases, labels, strict=True):
        if case.challenges is not None:
            planted = [place for place in map(_located, faults) if place]
            raised = [(each["kind"], each["index"]) for each in case.challenges]
            for tally, these, those in ((found, planted, raised), (right, raised, planted)):
                for kind, at in these:
                    near = (k == kind and abs(n - at) <= _SLACK.get(kind, 0) for k, n in those)
                    tally[kind].append(any(near))
    for kind in sorted({*found, *right}) if found else ():
        figures = {"recall": found[kind], "precision": right[kind]}
        shares = {key: estimate(agreement.share, flags) for key, flags in figures.items()}
        yield _finding("challenges", kind, len(found[kind]), shares)


def against_damage(cases: Sequence[Case]) -> Iterator[Fields]:
    """For a table made by `referee perturb`: each damaged copy beside its original."""
    whole = [case for case in cases if case.columns.get("damage") == UNDAMAGED]
    originals = {str(case.columns.get("source")): case for case in whole}
    if len(originals) < len(whole):
        raise RefereeError(tell("research.error.same_source"))
    for damage in Counter(str(case.columns.get("damage")) for case in cases):
        pairs = [
            (originals[source], case)
            for case in cases
            if case.columns.get("damage") == damage != UNDAMAGED
            and (source := str(case.columns.get("source"))) in originals
        ]
        for name in _names(cases) if pairs else ():
            values = ((a.measures.get(name), b.measures.get(name)) for a, b in pairs)
            drops = [a - b for a, b in values if a is not None and b is not None]
            figures = {
                "original_wins": estimate(agreement.share, [drop > 0 for drop in drops]),
                "mean_move": estimate(agreement.share, list(map(abs, drops))),
            }
            yield _finding(f"damage: {damage}", name, len(drops), figures)


def _names(cases: Sequence[Case]) -> list[str]:
    return list(dict.fromkeys(name for case in cases for name in case.measures))


def _finding(test: str, name: str, count: int, figures: dict[str, agreement.Estimate]) -> Fields:
    return {"test": test, "measure": name, "n": count} | {
        k: v._asdict() for k, v in figures.items()
    }


def _faults_in(cell: object) -> list[object]:
    if isinstance(cell, str):
        if cell.strip().lower() in _SOUND:
            return []
        with suppress(ValueError, RecursionError):
            cell = json.loads(cell)
    return cell if isinstance(cell, list) else [cell] if cell else []


def _located(fault: object) -> tuple[str, int] | None:
    if isinstance(fault, dict) and isinstance(at := fault.get("index", fault.get("at")), int):
        return str(fault.get("kind")), at
    return None
