"""`referee replay`."""

import sys
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from otp_referee.base.languages import tell
from otp_referee.cli.options import AsJson, Lang, print_json, warn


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
    lang: Lang = None,
    as_json: AsJson = False,
) -> None:
    """Show a saved game again, or make a storybook of it. No model is needed."""
    from otp_referee.cli.play.screen import Screen
    from otp_referee.game.events import Happened
    from otp_referee.table import saved, storybook

    if file == "-" or (file is None and not sys.stdin.isatty()):
        found = saved.parse(sys.stdin.buffer.read(saved.MOST_BYTES + 1), Path("stdin"))
    else:
        found = saved.load(Path(file) if file and file != "last" else saved.last_game_path())
    if found.torn_line:
        warn(tell("table.saved.torn", name=found.log.path, line=found.torn_line))
    game, heard = found.record.game, found.record.heard

    if book == Path("-"):
        print(storybook.as_markdown(game.state, title), end="")
    elif book:
        storybook.write(game.state, book, title)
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
