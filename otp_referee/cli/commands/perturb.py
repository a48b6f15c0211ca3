"""`referee perturb`"""

from pathlib import Path
from typing import Annotated

import typer

from otp_referee.cli import scoring
from otp_referee.cli.options import Lang, Overwrite, print_json, warn
from otp_referee.research.perturbations import Damage


def perturb(
    files: scoring.Files = None,
    damage: Annotated[
        list[Damage] | None, typer.Option(help="May be repeated. All of them if left out.")
    ] = None,
    seed: Annotated[int, typer.Option(help="The same seed gives the same damage.")] = 0,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="FILE", help=".jsonl, .csv or .parquet."),
    ] = None,
    overwrite: Overwrite = False,
    lang: Lang = None,
    text_column: scoring.TextColumn = None,
    id_column: scoring.IdColumn = None,
    transcript: scoring.Transcript = False,
) -> None:
    """Print each story and damaged copies of it as JSON Lines, to test any measure."""
    from otp_referee.research.io import writing
    from otp_referee.research.perturbations.copies import damaged_copies

    corpus = scoring.open_corpus(files, text_column, id_column, lang, transcript)
    with scoring.reading(corpus) as stories:
        rows = damaged_copies(stories, list(dict.fromkeys(damage or Damage)), seed, warn)
        if output:
            writing.check_kind(output)
            corpus.check_output(output, overwrite=overwrite)
            writing.write_once(output, rows, overwrite=overwrite)
        else:
            for row in rows:
                print_json(row)
