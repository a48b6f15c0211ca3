"""Questions in JSON Lines: one answer for each line, in order."""

import json
import sys
from collections.abc import Callable, Iterator
from contextlib import nullcontext
from pathlib import Path
from typing import Annotated, Any, TypeVar

from pydantic import BaseModel, BeforeValidator, StringConstraints, ValidationError

from otp_referee.base.decoding import read_lines, unreadable
from otp_referee.base.errors import RefereeError
from otp_referee.base.languages import check_language, detect_language, tell, user_language
from otp_referee.cli.options import print_json, warn

_LONGEST_LINE = 5_000_000

# With a constraint, pydantic reads the text, and so refuses half a character.
Text = Annotated[str, StringConstraints(min_length=0, strict=True)]
Sentences = Annotated[list[Text], BeforeValidator(lambda v: [v] if isinstance(v, str) else v)]


class Question(BaseModel):
    id: Any = None
    lang: Text | None = None

    def language(self, given: str | None, text: str) -> str:
        named = self.lang or given
        return check_language(named) if named else detect_language(text) or user_language()


class CardQuestion(Question):
    card: Text
    text: Text
    category: Text | None = None
    context: Sentences | None = None


class EndingQuestion(Question):
    ending: Text
    sentences: Sentences


Asked = TypeVar("Asked", bound=Question)


def answer_batch(file: Path, kind: type[Asked], answer: Callable[[Asked], dict[str, Any]]) -> None:
    name = tell("transcript.stdin") if str(file) == "-" else str(file)
    asked = False
    for number, line in enumerate(_lines(file, name), 1):
        if not line.strip():
            continue
        asked = True
        try:
            question = _question(line, kind)
            print_json({"id": question.id, **answer(question)})
        except RefereeError as error:
            raise RefereeError(
                tell("errors.at_line", name=name, line=number, cause=error)
            ) from None
    if not asked:
        warn(tell("errors.batch.empty", name=name))


def _lines(file: Path, name: str) -> Iterator[str]:
    try:
        with nullcontext(sys.stdin.buffer) if str(file) == "-" else file.open("rb") as opened:
            yield from read_lines(opened, name, _LONGEST_LINE)
    except OSError as error:
        raise unreadable(file, error) from None


def _question(line: str, kind: type[Asked]) -> Asked:
    try:
        return kind.model_validate(json.loads(line, parse_constant=lambda _: None))
    except ValidationError as error:
        fault = error.errors()[0]
        if fault["loc"]:
            field = fault["loc"][0]
            key = "sentences" if field in ("context", "sentences") else "text"
            key = "half_character" if fault["type"] == "string_unicode" else key
            raise RefereeError(tell(f"errors.batch.{key}", field=field)) from None
    except (ValueError, RecursionError):
        pass
    raise RefereeError(tell("errors.not_an_object"))
