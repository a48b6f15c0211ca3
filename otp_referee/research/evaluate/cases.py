"""The rows of a table, each with the measures that are to be judged."""

from collections.abc import Iterable, Iterator, Sequence

from otp_referee.base.errors import RefereeError
from otp_referee.base.languages import tell
from otp_referee.research.evaluate.baselines import LENGTH, baselines
from otp_referee.research.evaluate.findings import Case, number_in
from otp_referee.research.io.columns import Story
from otp_referee.research.io.records import FIGURES, digest
from otp_referee.research.io.rows import Fields, Row
from otp_referee.research.score.admission import Unscorable, admit


def scored_cases(
    stories: Iterable[Story], records: Iterable[Fields], others: Sequence[str] = ()
) -> Iterator[Case]:
    """Ours, the baselines, and the `others` that the table has as columns."""
    waiting = iter(records)
    for story in stories:
        record = next(waiting, None)
        if record is None or record.get("digest") != digest(story):
            raise RefereeError(tell("research.error.other_scores", place=story.place))
        measures = {name: record[name] for name in FIGURES}
        try:
            sentences, lang = admit(story.telling, story.lang)
            measures |= baselines([sentence.text for sentence in sentences], lang)
        except Unscorable:
            pass  # the record says why, and the story counts for no measure of ours
        measures |= _others(story.columns, others, story.place)
        yield Case(story.place, story.columns, measures, record["challenges"])


def given_cases(rows: Iterable[Row], others: Sequence[str]) -> Iterator[Case]:
    """A table with no text: its own columns are the measures, as in the output of `score`."""
    for row in rows:
        if row.fault:
            raise RefereeError(tell("research.error.at", place=row.place, cause=row.fault))
        ours = [name for name in FIGURES if name in row.fields and "signature" in row.fields]
        measures = {name: number_in(row.fields, name, row.place) for name in (*ours, *others)}
        if ours:
            measures[LENGTH] = number_in(row.fields, "words", row.place) or None
        challenges = row.fields.get("challenges") if ours else None
        yield Case(
            row.place, row.fields, measures, challenges if isinstance(challenges, list) else None
        )


def _others(columns: Fields, names: Sequence[str], place: str) -> dict[str, float | None]:
    return {f"input_{n}" if n in FIGURES else n: number_in(columns, n, place) for n in names}
