"""`referee score`"""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Annotated, Any

import typer

from otp_referee.base.files import locked
from otp_referee.base.languages import tell
from otp_referee.base.messages import quote, say
from otp_referee.base.text import printable
from otp_referee.cli import scoring
from otp_referee.cli.options import AsJson, HowStrict, Lang, Overwrite, print_json, warn
from otp_referee.research import DEFAULTS

_BY_SENTENCE = ("novelty", "echo", "foreign", "misplaced", "garbled", "contradiction")


def score(
    files: scoring.Files = None,
    lang: Lang = None,
    genre: scoring.WhichGenre = DEFAULTS.genre,
    strictness: HowStrict = DEFAULTS.strictness,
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
    overwrite: Overwrite = False,
    workers: scoring.Workers = None,
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Score on this Dask cluster.")
    ] = None,
    device: Annotated[
        str, typer.Option(metavar="cpu|cuda[:N]", help="A GPU needs PyTorch with CUDA.")
    ] = "cpu",
    as_json: AsJson = False,
) -> None:
    """Coherence of each story, with the faults found."""
    from otp_referee.research.io.journal import Journal
    from otp_referee.research.score.settings import Settings
    from otp_referee.research.score.workers import Run

    corpus = scoring.open_corpus(files, text_column, id_column, lang, transcript)
    run = Run(Settings.of(genre, strictness, device), sentences, workers, scheduler)
    with scoring.reading(corpus) as stories:
        if output:
            journal = Journal(output, corpus, overwrite=overwrite)
            with locked(output, wait=False):
                left = journal.resume(stories, run.settings.signature, sentences)
                if journal.done:
                    warn(tell("research.notice.resumed", name=journal.path, count=journal.done))
                journal.write(scoring.with_progress(run.records(left), corpus, journal.done))
        elif as_json:
            for record in scoring.with_progress(run.records(stories), corpus):
                print_json(record)
        else:
            _show(scoring.with_progress(run.records(stories), corpus))


def _show(records: Iterable[dict[str, Any]]) -> None:
    from otp_referee.research.io.records import FIGURES

    headings = {name: tell(f"research.part.{name}") for name in FIGURES}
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
    if record["band"]:
        yield tell(f"research.band.{record['band']}")
    for fault in record["challenges"]:
        ground = say(record["lang"], f"language.ground.{fault['kind']}").capitalize()
        yield f"{fault['index'] + 1}. {quote(fault['text'], record['lang'])}"
        yield f"   ! {ground}. {fault['reason']}"
