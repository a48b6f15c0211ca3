"""The rows of a table, each with the measures that are to be judged."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from otp_referee.base.errors import RefereeError
from otp_referee.research.admission import Unscorable, admit
from otp_referee.research.baselines import LENGTH, baselines
from otp_referee.research.corpus import Story
from otp_referee.research.evaluation import Case, number_in
from otp_referee.research.records import FORMAT_VERSION, digest
from otp_referee.research.results import PARTS
from otp_referee.research.tables import Fields, read_rows

OURS = ("coherence", *PARTS)


def scored_cases(
    stories: Iterable[Story], records: Iterable[Fields], others: Sequence[str] = ()
) -> Iterator[Case]:
    """Ours, the baselines, and the `others` that the table has as columns."""
    waiting = iter(records)
    for story in stories:
        record = next(waiting, None)
        if record is None or record.get("digest") != digest(story):
            raise RefereeError(f"{story.place}: the saved scores are not of this story")
        measures = {name: record[name] for name in OURS}
        try:
            sentences, lang = admit(story.telling, story.lang)
            measures |= baselines([sentence.text for sentence in sentences], lang)
        except Unscorable:
            pass  # the record says why, and the story counts for no measure of ours
        measures |= _others(story.columns, others, story.place)
        yield Case(story.place, story.columns, measures, record["challenges"])


def given_cases(path: Path, others: Sequence[str]) -> Iterator[Case]:
    """A table with no text: its own columns are the measures, as in the output of `score`."""
    for row in read_rows(path):
        if row.fault:
            raise RefereeError(f"{row.place}: {row.fault}")
        ours = [name for name in OURS if name in row.fields and "signature" in row.fields]
        measures = {name: number_in(row.fields, name, row.place) for name in (*ours, *others)}
        if ours:
            measures[LENGTH] = number_in(row.fields, "words", row.place) or None
        challenges = row.fields.get("challenges") if ours else None
        yield Case(
            row.place, row.fields, measures, challenges if isinstance(challenges, list) else None
        )


def saved_records(path: Path, *, sentences: bool = False) -> Iterator[Fields]:
    """What `score` wrote as JSON Lines."""
    for row in read_rows(path):
        if row.fields.get("format_version") != FORMAT_VERSION or not {*OURS} <= {*row.fields}:
            raise RefereeError(f"{row.place}: not a line of `referee score --json`")
        if sentences and "sentences" not in row.fields:
            raise RefereeError(f"{row.place}: the sentences are missing: score with --sentences")
        yield row.fields


def _others(columns: Fields, names: Sequence[str], place: str) -> dict[str, float | None]:
    return {f"input_{n}" if n in OURS else n: number_in(columns, n, place) for n in names}
