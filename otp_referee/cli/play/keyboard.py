"""Where the players' lines come from: a terminal, or a script on a pipe."""

import io
from collections.abc import Callable, Iterator
from typing import Protocol

from rich.console import RenderableType

from otp_referee.base.decoding import HEAD, LIVE_ENCODING, encoding_of
from otp_referee.base.errors import RefereeError
from otp_referee.base.languages import detect_language, tell
from otp_referee.cli.play.screen import Screen
from otp_referee.table.table import Table

_LONGEST_LINE = 4_000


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
        head = stream.peek(4096)
        encoding = LIVE_ENCODING
        if stream.seekable():
            start = stream.tell()
            encoding = encoding_of(stream.read(HEAD), name)
            stream.seek(start)
        self.lang = detect_language(head.decode(encoding, "replace"))
        self._name = name
        self._number = 0
        self._lines = self._read(io.TextIOWrapper(stream, encoding, errors="replace"))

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

    def _read(self, text: io.TextIOWrapper) -> Iterator[str]:
        while line := text.readline(_LONGEST_LINE):
            self._number += 1
            if len(line) == _LONGEST_LINE:
                raise RefereeError(tell("play.long_line", most=_LONGEST_LINE))
            if not line.startswith("#"):
                yield line.strip()
