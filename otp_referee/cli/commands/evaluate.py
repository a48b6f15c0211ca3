"""`referee evaluate`"""

from collections.abc import Iterable, Sequence
from itertools import groupby, islice
from pathlib import Path
from typing import Annotated, Any

import typer

from otp_referee.base.errors import RefereeError
from otp_referee.base.languages import tell
from otp_referee.base.text import printable
from otp_referee.cli import scoring
from otp_referee.cli.options import AsJson, Lang, print_json, warn
from otp_referee.research import DEFAULTS

_GLANCE = 1000  # rows in which a column has to show


def _column(help: str) -> Any:
    return typer.Option(metavar="COLUMN", help=help)


def evaluate(
    table: Annotated[Path, typer.Argument(help="A table of stories, or of scores.")],
    rating: Annotated[str | None, _column("People's ratings. By default, rating.")] = None,
    system: Annotated[str | None, _column("Also compare the means of these groups.")] = None,
    faults: Annotated[str | None, _column("Fault labels: yes or no, or kinds and places.")] = None,
    metric: Annotated[list[str] | None, _column("Another measure. May be repeated.")] = None,
    saved: scoring.SavedScores = None,
    lang: Lang = None,
    genre: scoring.WhichGenre = DEFAULTS.genre,
    text_column: scoring.TextColumn = None,
    id_column: scoring.IdColumn = None,
    workers: scoring.Workers = None,
    as_json: AsJson = False,
) -> None:
    """Set scores against people's ratings, fault labels, or the damage that perturb made."""
    from otp_referee.research import agreement
    from otp_referee.research.evaluate import cases, findings
    from otp_referee.research.io.columns import find_column, no_column
    from otp_referee.research.io.records import saved_records
    from otp_referee.research.io.rows import read_rows
    from otp_referee.research.score.settings import Settings
    from otp_referee.research.score.workers import Run

    corpus, signatures = scoring.open_corpus([table], text_column, id_column, lang), set()
    if not corpus.can_reread:
        raise RefereeError(tell("research.error.piped_table"))
    wanted = [*corpus.columns.text_names, rating or faults or "rating"]
    head = list(islice(read_rows(table, wanted, corpus.notify), _GLANCE))
    columns = {name: None for row in head for name in row.fields}

    def column(name: str) -> str:
        if found := find_column(name, columns):
            return found
        raise no_column(str(table), name, columns)

    damaged = {"source", "damage"} <= set(columns) and not (rating or faults)
    rating = rating or (None if faults or damaged else "rating")
    named = (name and column(name) for name in (rating, system, faults, text_column, id_column))
    rating, system, faults, _, _ = named
    others = list(map(column, metric or []))
    for row in head:  # now, rather than after an hour of scoring
        for name in filter(None, [rating, *others]):
            findings.number_in(row.fields, name, row.place)

    def signed(records: Iterable[dict[str, Any]]) -> Iterable[dict[str, Any]]:
        for record in records:
            signatures.add(record["signature"])
            if record["reason"]:
                warn(tell("research.notice.left_out", id=record["id"], reason=record["reason"]))
            yield record

    if "signature" in columns or corpus.columns.text_key(columns) is None:
        found = list(cases.given_cases(read_rows(table, wanted, corpus.notify), others))
        signatures = {str(c.columns["signature"]) for c in found if "signature" in c.columns}
    else:
        run = Run(Settings.of(genre, DEFAULTS.strictness), workers=workers)
        scored = scoring.with_progress(run.records(corpus), corpus)
        records = list(signed(saved_records(saved, warn) if saved else scored))
        found = list(cases.scored_cases(corpus, records, others))
    if not any(case.measures for case in found):
        raise RefereeError(tell("research.error.no_measure", name=table))
    results = [
        *(findings.against_ratings(found, rating, system) if rating else ()),
        *(findings.against_labels(found, faults) if faults else ()),
        *(findings.against_damage(found) if damaged else ()),
    ]
    bootstrap = f"bootstrap:{agreement.RESAMPLES}|seed:{agreement.SEED}"
    signature = "|".join([*sorted(signatures), bootstrap])
    if as_json:
        for finding in results:
            print_json(finding | {"signature": signature})
    else:
        _show(results)
        print(tell("research.notice.intervals"), printable(signature), sep="\n")


def _show(findings: Sequence[dict[str, Any]]) -> None:
    for test, group in groupby(findings, lambda finding: finding["test"]):
        rows = list(group)
        names = list({key: None for row in rows for key in row if isinstance(row[key], dict)})
        cells = [[r["measure"], str(r["n"]), *(_cell(r.get(name)) for name in names)] for r in rows]
        scoring.print_table([[test, "n", *(name.replace("_", " ") for name in names)], *cells])
        print()


def _cell(estimate: dict[str, Any] | None) -> str:
    if estimate is None or estimate["value"] is None:
        return "-"
    return "{value:.2f} [{low:5.2f}, {high:5.2f}]".format(**estimate)
