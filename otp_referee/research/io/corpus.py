"""The stories in files, folders and tables. A table is read a row at a time."""

import sys
from collections.abc import Iterator, Sequence
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory

from otp_referee.base import files, sheets
from otp_referee.base.decoding import read_bytes, unreadable
from otp_referee.base.documents import document_text
from otp_referee.base.errors import RefereeError
from otp_referee.base.languages import tell
from otp_referee.base.text import excerpt
from otp_referee.research.io import rows
from otp_referee.research.io.columns import Columns, MissingColumn, Story
from otp_referee.transcript import read_transcript
from otp_referee.transcript.detection import detect
from otp_referee.transcript.formats.plain import Plain

_PIPE = Path("-")
_IN_FOLDERS = (".txt", ".md", ".docx", ".odt", ".srt", ".vtt", *rows.KINDS)
_GLANCE = 16_000  # characters
_OF_TRANSCRIPTS = rows.header_test(["start", "speaker", "segments"])


class Corpus:
    """With `transcript`, each file is one tale, read as `watch` reads it.

    `notify` is told, once, of whatever is left out.
    """

    def __init__(
        self,
        paths: Sequence[Path],
        columns: Columns | None = None,
        *,
        transcript: bool = False,
        notify: rows.Notify = lambda notice: None,
    ) -> None:
        self.columns, self._transcript = columns or Columns(), transcript
        self._paths, self._tell_user = paths, notify
        self._notices: set[str] = set()
        self.files = [file for path in paths or [_PIPE] for file in self._files_in(path)]

    def __iter__(self) -> Iterator[Story]:
        skipped = 0
        for file in self.files:
            try:
                yield from self._piped() if file == _PIPE else self._stories_in(file)
            except MissingColumn as error:
                # A folder of pupils' work may also hold a table of their marks.
                skipped += 1
                if file in self._paths or file == _PIPE or skipped == len(self.files):
                    raise
                self.notify(tell("research.notice.table", cause=error))

    @property
    def can_reread(self) -> bool:
        return all(file != _PIPE and file.is_file() for file in self.files)

    def check_output(self, output: Path, *, overwrite: bool) -> None:
        """An output must not replace a story, nor be read as one by the next run."""
        for path in self._paths:
            read_there = output.suffix.lower() in _IN_FOLDERS and path.is_dir()
            inside = read_there and path.resolve() in output.resolve().parents
            if inside or path.resolve() == output.resolve():
                raise RefereeError(tell("research.error.among_stories", name=output))
        files.check_output(output, overwrite=overwrite, inputs=self.files)

    def notify(self, notice: str) -> None:
        if notice not in self._notices:
            self._notices.add(notice)
            self._tell_user(notice)

    def _files_in(self, path: Path) -> list[Path]:
        try:
            if path == _PIPE or not (path.stat() and path.is_dir()):
                return [path]
        except OSError as error:
            raise unreadable(excerpt(str(path), 200), error) from None
        # Office keeps a "~$" file beside each open document.
        seen = [
            file
            for file in sorted(path.rglob("*"))
            if not any(p.startswith((".", "~$", "__MACOSX")) for p in file.relative_to(path).parts)
            and (not file.is_dir() or file.is_symlink())
        ]
        read = {file: None for file in seen if file.suffix.lower() in _IN_FOLDERS}
        for file in seen:
            if file not in read:
                self.notify(tell("research.notice.skipped", name=file))
        if not read:
            kinds = ", ".join(_IN_FOLDERS)
            raise RefereeError(tell("research.error.empty_folder", name=path, kinds=kinds))
        return list(read)

    def _stories_in(self, file: Path) -> Iterator[Story]:
        name = file.as_posix()
        if (kind := rows.kind_of(file)) and not self._transcript:
            table = rows.read_rows(file, self.columns.text_names, self.notify)
            return self.columns.stories(table, str(file), ragged=kind == "jsonl")
        try:
            if self._transcript:
                return self._in_transcript(file, name, name)
            text = document_text(read_bytes(file, rows.LARGEST_WHOLE), str(file))
            return self._in_text(text, name, name) or self._in_transcript(file, name, name, text)
        except RefereeError as error:
            if not self.files[1:]:
                raise
            return iter([Story(name, name, fault=str(error))])

    def _in_transcript(self, file: Path, id: str, name: str, text: str = "") -> Iterator[Story]:
        told = list(read_transcript(file, lang=self.columns.lang))
        wrapper = rows.json_object(text)
        is_spoken = any(said.speaker or said.start is not None for said in told)
        if wrapper and not is_spoken and not self.columns.text_key(wrapper):
            raise RefereeError(tell("research.error.nested", name=name))
        return iter([Story(id, name, told, self.columns.lang)])

    def _piped(self) -> Iterator[Story]:
        name, pipe, head = tell("transcript.stdin"), sys.stdin.buffer, b""
        while not head.strip() and (line := pipe.readline(sheets.LONGEST_ROW)):
            head += line
        opening = head.decode("utf-8-sig", "replace")
        if rows.json_object(opening) is not None and not self._transcript:
            lines = chain(opening.removesuffix("\n").split("\n"), rows.piped_lines())
            return self.columns.stories(rows.json_rows(lines, name), name, ragged=True)
        if len(data := head + pipe.read(rows.LARGEST_WHOLE)) > rows.LARGEST_WHOLE:
            megabytes = rows.LARGEST_WHOLE // 1_000_000
            raise RefereeError(tell("errors.too_big", name=name, megabytes=megabytes))
        if not data.strip():
            return iter(())
        text = "" if self._transcript else document_text(data, name)
        if text and (found := self._in_text(text, "-", name)):
            return found
        with TemporaryDirectory() as folder:
            (file := Path(folder, name)).write_bytes(data)
            return self._in_transcript(file, "-", name, text)

    def _in_text(self, text: str, id: str, name: str) -> Iterator[Story] | None:
        """The rows of a table under any file name, or one story in prose. None for a transcript."""
        lines, wanted = text.split("\n"), self.columns.text_names
        filled = [line for line in lines if line.strip()]
        whole, first = rows.json_value(text), None
        if isinstance(whole, list):
            first = next((each for each in whole if isinstance(each, dict)), {})
        elif filled and whole is None:
            first = rows.json_object(filled[0])
        if first is not None and not _OF_TRANSCRIPTS(list(first)):
            return self.columns.stories(rows.json_rows(lines, name), name, ragged=True)
        is_header = rows.header_test(wanted)
        top = next(sheets.text_sheet(filled[:1], is_header).rows, sheets.Row(0, [])).cells
        if top[1:] and is_header(top) and not _OF_TRANSCRIPTS(top):
            table = rows.sheet_rows(
                [sheets.text_sheet(lines, is_header)], name, wanted, self.notify
            )
            return self.columns.stories(table, name, ragged=False)
        if filled and detect(text[:_GLANCE].splitlines()) is not Plain:
            return None
        return iter([Story(id, name, text, self.columns.lang)])
