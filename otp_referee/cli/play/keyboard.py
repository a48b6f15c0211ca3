"""Where the players' lines come from: a terminal, or a script on a pipe."""

import io
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from typing import Protocol

from rich.console import RenderableType

from otp_referee.base.decoding import read_lines
from otp_referee.base.errors import RefereeError
from otp_referee.base.languages import detect_language, tell
from otp_referee.base.text import LONGEST_SENTENCE
from otp_referee.cli.play.screen import Screen
from otp_referee.table.table import Table

_LONGEST_LINE = 2 * LONGEST_SENTENCE
_LINES_AHEAD = 100


class Keyboard(Protocol):
    """`read` and `answer` raise `EOFError` when the players leave."""

    def read(self, prompt: Callable[[], str], table: Table) -> str:
        """A sentence, a command or a vote."""

    def answer(self, question: str, choices: tuple[str, ...] = ()) -> str:
        """The answer to one question. It may be empty."""

    def show_privately(self, screen: Screen, player: str, secret: RenderableType) -> None: ...

    def complain(self, screen: Screen, error: RefereeError) -> None: ...


class Script:
    """Lines from a pipe or a file. It stops at the first slip, after which it would be nonsense."""

    def __init__(self, stream: io.BufferedReader, name: str) -> None:
        # A pipe's next line may wait for our answer to this one.
        head = "" if stream.seekable() else stream.peek(4096).decode(errors="ignore")
        lines = read_lines(stream, name, _LONGEST_LINE)
        ahead = [] if head else list(islice(lines, _LINES_AHEAD))
        self.lang = detect_language(head or "".join(ahead))
        self._name = name
        self._number = 0
        self._lines = self._read(chain(ahead, lines))

    def read(self, prompt: Callable[[], str], table: Table) -> str:
        return self.answer(prompt())

    def answer(self, question: str, choices: tuple[str, ...] = ()) -> str:
        line = next(self._lines, None)
        if line is None:
            raise EOFError
        return line

    def show_privately(self, screen: Screen, player: str, secret: RenderableType) -> None:
        screen.console.print(secret)

    def complain(self, screen: Screen, error: RefereeError) -> None:
        raise RefereeError(tell("errors.at_line", name=self._name, line=self._number, cause=error))

    def _read(self, lines: Iterable[str]) -> Iterator[str]:
        for line in lines:
            self._number += 1
            if not line.startswith("#"):
                yield line.strip()
