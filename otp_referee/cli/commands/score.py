"""`referee score`"""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Annotated, Any

import typer

from otp_referee.base.errors import RefereeError
from otp_referee.base.languages import tell
from otp_referee.base.messages import quote, say
from otp_referee.base.text import printable
from otp_referee.cli import scoring
from otp_referee.cli.options import AsJson, HowStrict, Lang, print_json, warn
from otp_referee.referee.options import Genre, Strictness

_BY_SENTENCE = ("novelty", "echo", "foreign", "misplaced", "garbled", "contradiction")


def score(
    files: scoring.Files = None,
    lang: Lang = None,
    genre: scoring.AnyGenre = Genre.TALE,
    strictness: HowStrict = Strictness.NORMAL,
    text_column: scoring.TextColumn = None,
    id_column: scoring.IdColumn = None,
    transcript: scoring.Transcript = False,
    sentences: Annotated[
        bool, typer.Option("--sentences", help="Add each sentence's raw scores.")
    ] = False,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="FILE", help=".jsonl, .csv or .parquet. Resumes."),
    ] = None,
    overwrite: Annotated[bool, typer.Option("--overwrite", help="Start afresh.")] = False,
    workers: scoring.Workers = None,
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Score on this Dask cluster.")
    ] = None,
    device: Annotated[str, typer.Option(metavar="cpu|cuda[:N]", help="GPUs are untested.")] = "cpu",
    as_json: AsJson = False,
) -> None:
    """Coherence of each story, with the faults found."""
    from otp_referee.research.corpus import Corpus, Story
    from otp_referee.research.journal import Journal
    from otp_referee.research.settings import Settings
    from otp_referee.research.workers import Run

    corpus = Corpus(files or [], text_column, id_column, lang, transcript)
    settings, bad_rows, total = Settings(genre, strictness, device), 0, 0

    def read() -> Iterator[Story]:
        nonlocal bad_rows, total
        for story in corpus:
            total += 1
            if story.fault:
                bad_rows += 1
                warn(story.fault)
            yield story

    stories, journal, done = read(), None, 0
    if output:
        corpus.check_apart(output)
        journal = Journal(output, overwrite=overwrite)
        if done := journal.skip_done(stories, settings.signature, sentences):
            warn(f"{journal.path} already holds {done:,} scores")
    records = Run(settings, sentences, workers, scheduler).records(stories)
    records = scoring.with_progress(records, corpus if scoring.can_reread(files) else None, done)
    if journal:
        journal.write(records)
    elif as_json:
        for record in records:
            print_json(record)
    else:
        _show(records)
    if bad_rows:
        raise RefereeError(
            f"{bad_rows:,} of {total:,} stories could not be read, and have no score"
        )
    if not total:
        warn("there is no story to score")


def _show(records: Iterable[dict[str, Any]]) -> None:
    from otp_referee.research.results import PARTS

    headings = {name: tell(f"research.part.{name}") for name in ("coherence", *PARTS)}
    record = None
    for count, record in enumerate(records):
        if not count:
            print(*headings.values(), tell("research.page.story"), sep="  ")
        cells = (scoring.figure(record[name]).rjust(len(title)) for name, title in headings.items())
        print(*cells, printable(str(record["id"])), sep="  ")
        for line in _remarks(record):
            print(f"    {printable(line)}")
        if told := record.get("sentences"):
            rows = [
                [f"    {s['index'] + 1}", *(scoring.figure(s[k]) for k in _BY_SENTENCE)]
                for s in told
            ]
            scoring.print_table([["", *_BY_SENTENCE], *rows])
        print(end="", flush=True)
    if record:
        print(f"\n{record['signature']}")


def _remarks(record: dict[str, Any]) -> Iterator[str]:
    if record["reason"]:
        yield tell("research.page.no_score", reason=record["reason"])
    for fault in record["challenges"]:
        ground = say(record["lang"], f"language.ground.{fault['kind']}").capitalize()
        yield f"{fault['index'] + 1}. {quote(fault['text'], record['lang'])}"
        yield f"   ! {ground}. {fault['reason']}"
