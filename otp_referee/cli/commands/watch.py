"""`referee watch`"""

import sys
from typing import Annotated

import typer

from otp_referee.cli.narration import Format, NarrationFile, open_narration
from otp_referee.cli.options import AsJson, DeckFile, HowStrict, Lang, Silence, Without
from otp_referee.cli.watching import Hands, Recap, Teller, Watch
from otp_referee.referee.options import Strictness


def watch(
    file: NarrationFile = None,
    lang: Lang = None,
    deck: DeckFile = None,
    hand: Hands = None,
    teller: Teller = None,
    strictness: HowStrict = Strictness.NORMAL,
    without: Without = None,
    silence: Silence = 7.0,
    live: Annotated[bool, typer.Option("--live", help="Time silences by the clock.")] = False,
    recap: Recap = False,
    format: Format = None,
    as_json: AsJson = False,
) -> None:
    """Referee a narration as it arrives."""
    table = Watch(
        lang, deck, hand, teller, strictness, without, silence, recap=recap, as_json=as_json
    )
    narration = open_narration(file, format=format, lang=table.lang, live=live, silence=silence)
    if live or (file is None and sys.stdin.isatty()):
        table.warm_up()
        table.follow(narration, narration.lang)
    else:
        from otp_referee.cli.read_ahead import read_ahead

        table.follow(read_ahead(narration, narration.lang), narration.lang)
