"""The `referee` command."""

import gc
import io
import os
import pkgutil
import sys
from importlib import import_module
from typing import Annotated

import typer

from otp_referee import __version__
from otp_referee.base.errors import RefereeError
from otp_referee.base.imports import spare_torch
from otp_referee.base.languages import tell
from otp_referee.base.text import excerpt, printable
from otp_referee.cli import commands

_OWN_OPTIONS = ("--help", "-h", "--version")
_FIRST = ("demo", "play", "serve", "watch", "listen", "spot", "ask", "ending", "score")


def _show_version(asked: bool) -> None:
    if asked:
        print(f"otp-referee {__version__}")
        raise typer.Exit


def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version and exit.")
    ] = False,
) -> None:
    """An impartial referee for Once Upon a Time, in French and English.

    Start with `referee demo`. `cat tale.txt | referee` is `referee watch`.
    """


def run(arguments: list[str]) -> int:
    """Run a command line, and give its exit status."""
    names = [module.name for module in pkgutil.iter_modules(commands.__path__)]
    names.sort(key=lambda name: _FIRST.index(name) if name in _FIRST else len(_FIRST))
    first = arguments[0] if arguments else ""
    if not arguments and sys.stdin.isatty():
        arguments = ["--help"]
    elif first not in (*names, *_OWN_OPTIONS) and (not first.isalpha() or os.path.isfile(first)):  # noqa: PTH113
        arguments = ["watch", *arguments]
    app = typer.Typer(
        callback=_options,
        add_completion=False,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["--help", "-h"]},
    )
    for name in arguments[:1] if arguments[0] in names else names:
        app.command(name)(getattr(import_module(f"{commands.__name__}.{name}"), name))
    try:
        _check_encoding(arguments)
        status = app(arguments, prog_name="referee", standalone_mode=False)
    except RefereeError as error:
        return _fail(str(error))
    except typer.Abort:
        return 130
    except typer.TyperException as error:
        return _fail(tell("errors.usage", cause=error.format_message()))
    except OSError as error:
        return _fail(
            tell("errors.system", name=error.filename or "stdout", cause=error.strerror or error)
        )
    return status if isinstance(status, int) else 0


def _check_encoding(arguments: list[str]) -> None:
    """Bytes that are no text would break a library far from here. A file's name may hold them."""
    for argument in arguments:
        if argument.encode(errors="replace").decode() != argument and not os.path.exists(argument):  # noqa: PTH110
            raise RefereeError(tell("errors.argument", argument=excerpt(argument)))


def _fail(message: str) -> int:
    print(f"referee: {printable(message)}", file=sys.stderr)
    return 2


def main() -> None:
    # NumPy's products are small here, and its threads would only slow the models' own.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Loading makes many objects and no garbage: collecting as often as usual only slows it.
    gc.set_threshold(50_000)
    spare_torch()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Pipes and files get UTF-8 whatever the locale; a terminal keeps its own encoding.
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")
    try:
        status = run(sys.argv[1:])
        sys.stdout.flush()
    except KeyboardInterrupt:
        status = 130
    except BrokenPipeError:
        status = 0
    except SystemExit:
        status = 0  # Typer's way of saying that the reader has closed the pipe.
    # Threads may still be loading a model or waiting on input: leave without them.
    os._exit(status)
