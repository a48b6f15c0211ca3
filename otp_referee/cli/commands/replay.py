"""`referee replay`."""

import sys
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from otp_referee.base.files import check_output
from otp_referee.base.languages import tell
from otp_referee.cli.options import AsJson, Lang, Overwrite, print_json, warn


def replay(
    file: Annotated[
        str | None,
        typer.Argument(metavar="[FILE|last]", help="A saved game. On a terminal, the last one."),
    ] = None,
    book: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Write the storybook: .html, .md, or - for Markdown."),
    ] = None,
    title: Annotated[str | None, typer.Option(help="The storybook's title.")] = None,
    overwrite: Overwrite = False,
    lang: Lang = None,
    as_json: AsJson = False,
) -> None:
    """Show a saved game again, or make a storybook of it. No model is needed."""
    from otp_referee.cli.play.screen import Screen
    from otp_referee.game.events import Happened
    from otp_referee.table import storybook
    from otp_referee.table.saved import folder, loading
    from otp_referee.table.saved.format import MOST_BYTES

    path = None
    if file != "-" and (file or sys.stdin.isatty()):
        path = Path(file) if file and file != "last" else folder.last_game_path()
    if book and book != Path("-"):
        check_output(book, overwrite=overwrite, inputs=[path])
    if path:
        found = loading.load(path)
    else:
        found = loading.parse(sys.stdin.buffer.read(MOST_BYTES + 1), Path("stdin"))
    if found.torn_line:
        warn(tell("table.saved.torn", name=found.log.path, line=found.torn_line))
    game, heard = found.record.game, found.record.heard
    title = title or found.record.title

    if book == Path("-"):
        print(storybook.as_markdown(storybook.book(game.state, title)), end="")
    elif book:
        storybook.write(storybook.book(game.state, title), book, overwrite=overwrite)
    elif as_json:
        for event in game.events:
            print_json(asdict(event))
    else:
        screen = Screen(lang or game.setup.lang)
        for event in game.events:
            if event.kind is Happened.TOLD and event.sentence in heard:
                screen.sentence(game.state.tale[event.sentence], heard[event.sentence])
                screen.remarks(heard[event.sentence])
            else:
                screen.events([event])
