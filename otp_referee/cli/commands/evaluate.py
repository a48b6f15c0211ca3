"""`referee evaluate`"""

from collections.abc import Iterable, Sequence
from itertools import groupby, islice
from pathlib import Path
from typing import Annotated, Any

import typer

from otp_referee.base.errors import RefereeError
from otp_referee.cli import scoring
from otp_referee.cli.options import AsJson, Lang, print_json, warn
from otp_referee.referee.options import Genre

_GLANCE = 1000  # rows in which a column has to show


def _column(help: str) -> Any:
    return typer.Option(metavar="COLUMN", help=help)


def evaluate(
    table: Annotated[Path, typer.Argument(help="Stories or scores: CSV, JSON Lines or Parquet.")],
    rating: Annotated[str | None, _column("People's ratings. By default, rating.")] = None,
    system: Annotated[str | None, _column("Also compare the means of these groups.")] = None,
    faults: Annotated[str | None, _column("Fault labels: yes or no, or kinds and places.")] = None,
    metric: Annotated[list[str] | None, _column("Another measure. May be repeated.")] = None,
    saved: scoring.SavedScores = None,
    lang: Lang = None,
    genre: scoring.AnyGenre = Genre.TALE,
    text_column: scoring.TextColumn = None,
    id_column: scoring.IdColumn = None,
    workers: scoring.Workers = None,
    as_json: AsJson = False,
) -> None:
    """Set scores against people's ratings, fault labels, or the damage that perturb made."""
    from otp_referee.research import agreement, cases, evaluation, tables
    from otp_referee.research.corpus import Corpus
    from otp_referee.research.settings import Settings
    from otp_referee.research.workers import Run

    if str(table) == "-":
        raise RefereeError("evaluate reads its table twice: give it a file")
    head = list(islice(tables.read_rows(table), _GLANCE))
    columns = {name: None for row in head for name in row.fields}
    damaged = {"source", "damage"} <= set(columns) and not (rating or faults)
    rating = rating or (None if faults or damaged else "rating")
    others = metric or []
    for name in filter(None, [rating, system, faults, text_column, id_column, *others]):
        if name not in columns:
            raise RefereeError(
                f"{table} has no column “{name}”: its columns are {', '.join(columns)}"
            )
    for row in head:  # now, rather than after an hour of scoring
        for name in filter(None, [rating, *others]):
            evaluation.number_in(row.fields, name, row.place)
    tables.needing("scipy.stats")
    corpus, signatures = Corpus([table], text_column, id_column, lang), set()

    def signed(records: Iterable[dict[str, Any]]) -> Iterable[dict[str, Any]]:
        for record in records:
            signatures.add(record["signature"])
            if record["reason"]:
                warn(f"story {record['id']} is left out: {record['reason']}")
            yield record

    if "signature" in columns or corpus.text_key(columns) is None:
        found = list(cases.given_cases(table, others))
        signatures = {str(c.columns["signature"]) for c in found if "signature" in c.columns}
    else:
        scored = scoring.with_progress(
            Run(Settings(genre), workers=workers).records(corpus), corpus
        )
        records = list(signed(cases.saved_records(saved) if saved else scored))
        found = list(cases.scored_cases(corpus, records, others))
    if not any(case.measures for case in found):
        raise RefereeError(f"{table} has neither stories nor scores: see --text-column, --metric")
    findings = [
        *(evaluation.against_ratings(found, rating, system) if rating else ()),
        *(evaluation.against_labels(found, faults) if faults else ()),
        *(evaluation.against_damage(found) if damaged else ()),
    ]
    bootstrap = f"bootstrap:{agreement.RESAMPLES}|seed:{agreement.SEED}"
    signature = "|".join([*sorted(signatures), bootstrap])
    if as_json:
        for finding in findings:
            print_json(finding | {"signature": signature})
    else:
        _show(findings)
        print(f"In brackets, 95% intervals.\n{signature}")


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
