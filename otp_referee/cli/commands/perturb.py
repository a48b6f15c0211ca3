"""`referee perturb`"""

from pathlib import Path
from typing import Annotated

import typer

from otp_referee.base.errors import RefereeError
from otp_referee.cli import scoring
from otp_referee.cli.options import Lang, print_json, warn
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
    overwrite: Annotated[bool, typer.Option("--overwrite", help="Replace the output.")] = False,
    lang: Lang = None,
    text_column: scoring.TextColumn = None,
    id_column: scoring.IdColumn = None,
    transcript: scoring.Transcript = False,
) -> None:
    """Print each story and damaged copies of it as JSON Lines, to test any measure."""
    from otp_referee.research import writing
    from otp_referee.research.copies import damaged_copies
    from otp_referee.research.corpus import Corpus

    corpus = Corpus(files or [], text_column, id_column, lang, transcript)
    rows = damaged_copies(corpus, list(dict.fromkeys(damage or Damage)), seed, warn)
    if output is None:
        for row in rows:
            print_json(row)
        return
    corpus.check_apart(output)
    writing.check_writable(output)
    if output.exists() and not overwrite:
        raise RefereeError(f"{output} already exists: choose another file, or use --overwrite")
    writing.write_once(output, rows)
