"""A story, and the columns of a table in which it is found."""

import ast
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from otp_referee.base.errors import RefereeError
from otp_referee.base.languages import LANGUAGES, tell
from otp_referee.base.messages import say
from otp_referee.base.text import excerpt
from otp_referee.research.io.rows import Fields, Row, column_key, json_value
from otp_referee.transcript import Sentence

Telling = str | Sequence[str | Sentence]


class MissingColumn(RefereeError):
    """A table lacks a column that was asked for."""


@dataclass(frozen=True)
class Story:
    """`columns` are the row's other cells. A story that could not be read has a `fault`."""

    id: object
    place: str
    telling: Telling = ""
    lang: str | None = None
    columns: Fields = field(default_factory=dict)
    fault: str | None = None


@dataclass(frozen=True)
class Columns:
    """What the user named. `lang` is for the rows that name no language."""

    text: str | None = None
    id: str | None = None
    lang: str | None = None

    @property
    def text_names(self) -> list[str]:
        usual = ["sentences", *(say(lang, "research.text_column") for lang in LANGUAGES)]
        return [self.text] if self.text else usual

    def text_key(self, fields: Fields) -> str | None:
        """The column that holds the story. Beside a text, `sentences` may be a mere count."""
        keys = [key for name in self.text_names if (key := find_column(name, fields))]
        return max(
            keys, key=lambda key: any(map(str.isalpha, str(fields[key] or ""))), default=None
        )

    def stories(self, rows: Iterable[Row], name: str, *, ragged: bool) -> Iterator[Story]:
        """In JSON a row may lack a column; in other tables the first row speaks for all."""
        checked = ragged
        for row in rows:
            if not (checked or row.fault):
                checked = True
                if self.text_key(row.fields) is None:
                    raise no_column(name, self.text or "text", row.fields, "no_text_column")
                if self.id and find_column(self.id, row.fields) is None:
                    raise no_column(name, self.id, row.fields)
            yield self._story(row)

    def _story(self, row: Row) -> Story:
        columns, key = dict(row.fields), self.text_key(row.fields)
        telling = _listed(columns.pop(key)) if key else None
        if key == "sentences":  # the same story again
            columns.pop("text", None)
        name = columns.pop(find_column(self.id or "id", columns) or "id", row.number)
        lang = columns.pop(find_column("lang", columns) or "lang", None) or self.lang
        fault = row.fault
        if key is None:
            fault = fault or tell("research.error.no_field", column=self.text or "text")
        elif not _is_text(telling):
            fault = fault or tell("research.error.not_text", column=key)
        if fault:
            fault = tell("research.error.at", place=row.place, cause=fault)
            return Story(name, row.place, columns=columns, fault=fault)
        return Story(name, row.place, telling or "", lang and str(lang), columns)


def find_column(name: str, keys: Iterable[str]) -> str | None:
    alike = [key for key in keys if column_key(key) == column_key(name)]
    return name if name in alike else next(iter(alike), None)


def no_column(table: str, name: str, keys: Iterable[str], key: str = "no_column") -> MissingColumn:
    columns = excerpt(", ".join(keys), 400)
    return MissingColumn(tell(f"research.error.{key}", name=table, column=name, columns=columns))


def _is_text(telling: object) -> bool:
    if isinstance(telling, list):
        return all(isinstance(each, str) for each in telling)
    return telling is None or isinstance(telling, str)


def _listed(cell: Any) -> Any:
    """A cell holds a list of sentences as JSON, or as pandas writes it."""
    if isinstance(cell, str) and cell.startswith(('["', "['")):
        with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            return json_value(cell) or ast.literal_eval(cell)
    return cell
