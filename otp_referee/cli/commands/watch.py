"""`referee watch`"""

import sys
from typing import Annotated

import typer

from otp_referee.cli.narration import Format, NarrationFile, open_narration
from otp_referee.cli.options import AsJson, DeckFile, HowStrict, Lang, Overwrite, Silence, Without
from otp_referee.cli.watching import Book, Hands, Outputs, Recap, Teller, Watch
from otp_referee.referee.options import Options


def watch(
    file: NarrationFile = None,
    lang: Lang = None,
    deck: DeckFile = None,
    hand: Hands = None,
    teller: Teller = None,
    strictness: HowStrict = Options.strictness,
    without: Without = None,
    silence: Silence = Options.silence,
    live: Annotated[bool, typer.Option("--live", help="Time silences by the clock.")] = False,
    recap: Recap = False,
    book: Book = None,
    overwrite: Overwrite = False,
    format: Format = None,
    as_json: AsJson = False,
) -> None:
    """Referee a tale, or follow a whole game, as it arrives."""
    options = Options(strictness, tuple(without or ()), silence)
    outputs = Outputs(recap, as_json, book, overwrite, inputs=[file, deck])
    table = Watch(lang, deck, hand, teller, options, outputs)
    narration = open_narration(file, format=format, lang=table.lang, live=live, silence=silence)
    is_typed = file is None and sys.stdin.isatty()
    if live or is_typed:
        table.warm_up()
    table.follow((s for s in narration if not (is_typed and table.toggle(s.text))), narration.lang)
