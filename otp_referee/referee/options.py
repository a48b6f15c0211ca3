"""How a table wants its referee. Every front end takes its defaults from here."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from typing import TypeVar

from otp_referee.base.errors import RefereeError
from otp_referee.base.languages import tell
from otp_referee.base.text import excerpt
from otp_referee.game.grounds import LONGEST_SILENCE, SHORTEST_SILENCE, USUAL_SILENCE, Ground

Choice = TypeVar("Choice", bound=StrEnum)

_GENTLE_PATIENCE = 1.5
_SLACK = 0.2  # seconds: neither sound nor time stamps place the end of a word better


class Strictness(StrEnum):
    GENTLE = "gentle"
    NORMAL = "normal"
    STRICT = "strict"


class Genre(StrEnum):
    """Under `ANY`, cars and offices are not absurd."""

    TALE = "tale"
    ANY = "any"


@dataclass(frozen=True)
class Options:
    """`without` lists the grounds on which the referee keeps quiet. `silence` is in seconds."""

    strictness: Strictness = Strictness.NORMAL
    without: tuple[Ground, ...] = ()
    silence: float = USUAL_SILENCE
    genre: Genre = Genre.TALE

    def __post_init__(self) -> None:
        if not (
            isinstance(self.silence, int | float)
            and SHORTEST_SILENCE <= self.silence <= LONGEST_SILENCE
        ):
            raise RefereeError(tell("errors.silence", seconds=excerpt(str(self.silence))))
        # Callers may give plain strings, and one ground for a list of them.
        is_several = isinstance(self.without, Iterable) and not isinstance(self.without, str)
        without = self.without if is_several else [self.without]
        object.__setattr__(self, "without", tuple(choice(Ground, each) for each in without))
        object.__setattr__(self, "strictness", choice(Strictness, self.strictness))
        object.__setattr__(self, "genre", choice(Genre, self.genre))

    @property
    def patience(self) -> float:
        """The seconds after which a pause is a silence."""
        return self.silence * (_GENTLE_PATIENCE if self.strictness is Strictness.GENTLE else 1)

    def is_silence(self, pause: float) -> bool:
        return pause >= self.patience - _SLACK


def choice(choices: type[Choice], value: object) -> Choice:
    try:
        return choices(str(value))
    except ValueError:
        key = f"errors.unknown.{choices.__name__.lower()}"
        raise RefereeError(tell(key, value=excerpt(str(value)), known=", ".join(choices))) from None
