"""`referee report`"""

from pathlib import Path
from typing import Annotated

import typer

from otp_referee.base.errors import RefereeError
from otp_referee.cli import scoring
from otp_referee.cli.options import HowStrict, Lang, warn
from otp_referee.referee.options import Genre, Strictness


def report(
    files: scoring.Files = None,
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="FILE", help="The page; - prints it.")
    ] = Path("report.html"),
    group: Annotated[
        str | None, typer.Option(metavar="COLUMN", help="Show the scores of each group.")
    ] = None,
    most: Annotated[
        int, typer.Option(min=1, metavar="N", help="Stories shown in full, from the lowest up.")
    ] = 100,
    saved: scoring.SavedScores = None,
    lang: Lang = None,
    genre: scoring.AnyGenre = Genre.TALE,
    strictness: HowStrict = Strictness.NORMAL,
    text_column: scoring.TextColumn = None,
    id_column: scoring.IdColumn = None,
    transcript: scoring.Transcript = False,
    workers: scoring.Workers = None,
) -> None:
    """Write one self-contained HTML page on a story or a corpus."""
    from otp_referee.research.cases import saved_records
    from otp_referee.research.corpus import Corpus
    from otp_referee.research.page import report_page
    from otp_referee.research.settings import Settings
    from otp_referee.research.workers import Run
    from otp_referee.research.writing import check_folder, drafting

    if saved and files:
        raise RefereeError("report takes either stories or --scores")
    printed = str(output) == "-"
    if not printed and output.suffix.lower() not in (".html", ".htm"):
        raise RefereeError(f"cannot write {output}: its name must end in .html")
    check_folder(output)
    corpus = Corpus(files or [], text_column, id_column, lang, transcript)
    corpus.check_apart(output)
    if saved:
        records = saved_records(saved, sentences=True)
    else:
        records = Run(Settings(genre, strictness), True, workers).records(corpus)
        records = scoring.with_progress(records, corpus if scoring.can_reread(files) else None)
    page = report_page(records, group, most)
    if printed:
        print(page, end="")
        return
    with drafting(output) as draft:
        draft.write_text(page, "utf-8")
    warn(f"wrote {output}")
