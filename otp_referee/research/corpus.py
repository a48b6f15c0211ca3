"""The stories in files, folders and tables. A corpus is never all in memory."""

import json
import sys
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from otp_referee.base.decoding import read_text
from otp_referee.base.errors import RefereeError
from otp_referee.research import tables
from otp_referee.research.admission import Telling
from otp_referee.research.tables import Fields, Row
from otp_referee.transcript import read_transcript
from otp_referee.transcript.detection import detect
from otp_referee.transcript.formats.plain import Plain

_STDIN = "standard input"
_IN_FOLDERS = (".txt", ".md", ".srt", ".vtt", *tables.KINDS)
_TEXT_COLUMNS = ("sentences", "text")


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
class Corpus:
    """With `transcript`, each file is one tale, read as `watch` reads it."""

    paths: Sequence[Path]
    text_column: str | None = None
    id_column: str | None = None
    lang: str | None = None
    transcript: bool = False

    def __iter__(self) -> Iterator[Story]:
        files = list(self.files())
        for file in files:
            if str(file) == "-":
                yield from self._piped()
            elif (kind := tables.kind_of(file)) and not self.transcript:
                yield from self.in_table(tables.read_rows(file), str(file), ragged=kind == "jsonl")
            else:
                yield self._in_file(file, alone=len(files) == 1)

    def files(self) -> Iterator[Path]:
        for path in self.paths or [Path("-")]:
            if str(path) != "-" and path.is_dir():
                yield from _in_folder(path)
            elif str(path) == "-" or path.exists():
                yield path
            else:
                read_text(path, 0)  # says why it cannot be opened

    def check_apart(self, output: Path) -> None:
        """An output must not replace a story, nor be read as one by the next run."""
        for path in self.paths:
            read_there = output.suffix.lower() in _IN_FOLDERS and path.is_dir()
            inside = read_there and path.resolve() in output.resolve().parents
            if inside or path.resolve() == output.resolve():
                raise RefereeError(f"{output} is among the stories to read: write elsewhere")

    def _in_file(self, file: Path, alone: bool) -> Story:
        try:
            telling = self._telling_of(file)
        except RefereeError as error:
            if alone:
                raise
            return Story(file.as_posix(), str(file), fault=str(error))
        return Story(file.as_posix(), str(file), telling, self.lang)

    def _telling_of(self, file: Path) -> Telling:
        if not self.transcript:
            text = read_text(file, tables.LONGEST_ROW)
            if not text.strip() or detect(text[:16000].splitlines()) is Plain:
                return text
        return list(read_transcript(file, lang=self.lang))

    def _piped(self) -> Iterator[Story]:
        if self.transcript:
            raise RefereeError("--transcript needs a file: save the transcript first")
        stream = tables.as_text(sys.stdin.buffer, _STDIN)
        head = next((line for line in tables.lines_of(stream, _STDIN) if line.strip()), "")
        if tables.json_object(head) is not None:
            yield from self.in_table(tables.json_rows(stream, _STDIN, head), _STDIN, ragged=True)
        else:
            yield Story("-", _STDIN, head + stream.read(tables.LONGEST_ROW), self.lang)

    def in_table(self, rows: Iterable[Row], name: str, *, ragged: bool) -> Iterator[Story]:
        """In JSON Lines a row may lack a column; in other tables the first row speaks for all."""
        for row in rows:
            if row.number == 1 and not (ragged or row.fault):
                self._check_columns(row.fields, name)
            yield self._in_row(row)

    def _check_columns(self, fields: Fields, name: str) -> None:
        there = f"its columns are {', '.join(fields)}"
        if self.text_key(fields) is None:
            wanted = self.text_column or "text"
            raise RefereeError(f"{name} has no column “{wanted}” (see --text-column): {there}")
        if self.id_column and self.id_column not in fields:
            raise RefereeError(f"{name} has no column “{self.id_column}”: {there}")

    def text_key(self, fields: Fields) -> str | None:
        names = [self.text_column] if self.text_column else _TEXT_COLUMNS
        keys = [key for name in names for key in fields if name in (key, key.casefold())]
        return next((key for key in keys if fields[key]), keys[0] if keys else None)

    def _in_row(self, row: Row) -> Story:
        columns, key = dict(row.fields), self.text_key(row.fields)
        telling = columns.pop(key) if key is not None else None
        if key == "sentences":  # the same story again
            columns.pop("text", None)
        name = columns.pop(self.id_column or "id", row.number)
        lang = columns.pop("lang", None) or self.lang
        if key == "sentences" and isinstance(telling, str) and telling.startswith('["'):
            telling = _listed(telling)
        fault = row.fault
        if key is None:
            fault = fault or f"no field “{self.text_column or 'text'}” (see --text-column)"
        elif not _is_text(telling):
            fault = fault or f"“{key}” is neither text nor a list of sentences"
        if fault:
            return Story(name, row.place, columns=columns, fault=f"{row.place}: {fault}")
        return Story(name, row.place, telling or "", lang and str(lang), columns)


def _is_text(telling: object) -> bool:
    if isinstance(telling, list):
        return all(isinstance(each, str) for each in telling)
    return telling is None or isinstance(telling, str)


def _listed(cell: str) -> object:
    """A CSV cell holds a list of sentences as JSON."""
    try:
        return json.loads(cell)
    except (ValueError, RecursionError):
        return cell


def _in_folder(folder: Path) -> list[Path]:
    files = [
        file
        for file in sorted(folder.rglob("*"))
        if file.suffix.lower() in _IN_FOLDERS
        and file.is_file()
        and not any(part.startswith(".") for part in file.relative_to(folder).parts)
    ]
    if not files:
        raise RefereeError(f"{folder} holds no story: no file ends in {', '.join(_IN_FOLDERS)}")
    return files
