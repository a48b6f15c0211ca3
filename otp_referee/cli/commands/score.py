"""`referee score`"""

from pathlib import Path
from typing import Annotated

import typer

from otp_referee.cli.options import AsJson, HowStrict, Lang, print_json
from otp_referee.rulings.challenges.challenge import Genre, Strictness


def score(
    files: Annotated[list[Path] | None, typer.Argument(metavar="FILE...")] = None,
    lang: Lang = None,
    genre: Genre = Genre.TALE,
    strictness: HowStrict = Strictness.NORMAL,
    as_json: AsJson = False,
) -> None:
    """Coherence of each story, with the faults found."""
    from otp_referee.research.corpus import Corpus
    from otp_referee.research.scoring import score_row

    for story in Corpus(files or [], lang=lang):
        print_json(score_row(story, genre, strictness))
