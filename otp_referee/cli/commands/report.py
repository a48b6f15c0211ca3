"""`referee report`"""

from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Any

import typer

from otp_referee.base.errors import RefereeError
from otp_referee.base.files import write_whole
from otp_referee.base.languages import tell
from otp_referee.cli import scoring
from otp_referee.cli.options import HowStrict, Lang, Overwrite, warn
from otp_referee.research import DEFAULTS


def report(
    files: scoring.Files = None,
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="FILE", help="The page; - prints it.")
    ] = Path("report.html"),
    overwrite: Overwrite = False,
    group: Annotated[
        str | None, typer.Option(metavar="COLUMN", help="Show the scores of each group.")
    ] = None,
    most: Annotated[
        int, typer.Option(min=1, metavar="N", help="Stories shown in full, from the lowest up.")
    ] = 100,
    saved: scoring.SavedScores = None,
    lang: Lang = None,
    genre: scoring.WhichGenre = DEFAULTS.genre,
    strictness: HowStrict = DEFAULTS.strictness,
    text_column: scoring.TextColumn = None,
    id_column: scoring.IdColumn = None,
    transcript: scoring.Transcript = False,
    workers: scoring.Workers = None,
) -> None:
    """Write one self-contained HTML page on a story or a corpus."""
    from otp_referee.research.io.records import saved_records
    from otp_referee.research.report.page import report_page
    from otp_referee.research.score.settings import Settings
    from otp_referee.research.score.workers import Run

    if saved and files:
        raise RefereeError(tell("research.error.stories_or_scores"))
    corpus = scoring.open_corpus(
        [saved] if saved else files, text_column, id_column, lang, transcript
    )
    is_printed = str(output) == "-"
    if not is_printed:
        if output.suffix.lower() not in (".html", ".htm"):
            raise RefereeError(tell("research.error.suffix", name=output, kinds=".html"))
        corpus.check_output(output, overwrite=overwrite)

    def publish(records: Iterable[dict[str, Any]]) -> None:
        page = report_page(records, group, most)
        if is_printed:
            print(page, end="")
        else:
            write_whole(output, page.encode(), overwrite=overwrite)
            warn(tell("research.notice.wrote", name=output))

    if saved:
        publish(saved_records(saved, warn, sentences=True))
    else:
        run = Run(Settings.of(genre, strictness), sentences=True, workers=workers)
        with scoring.reading(corpus) as stories:
            publish(scoring.with_progress(run.records(stories), corpus))
