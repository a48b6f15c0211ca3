"""Records saved as they come, so that a run that is killed goes on where it stopped."""

import json
from collections.abc import Iterable, Iterator
from pathlib import Path

from otp_referee.base.errors import RefereeError
from otp_referee.research import tables
from otp_referee.research.corpus import Story
from otp_referee.research.records import FORMAT_VERSION, digest
from otp_referee.research.tables import Fields
from otp_referee.research.writing import check_writable, write_table

_AFRESH = "choose another file, or start afresh with --overwrite"


class Journal:
    """A JSON Lines output is its own journal. Other tables are made from one, at the end."""

    def __init__(self, output: Path, *, overwrite: bool = False) -> None:
        check_writable(output)
        self._output = self.path = output
        if tables.kind_of(output) != "jsonl":
            self.path = output.with_name(f"{output.name}.partial")
        if overwrite:
            self.path.unlink(missing_ok=True)
        elif output.exists() and not self.path.exists():
            raise RefereeError(f"{output} already exists: {_AFRESH}")

    def skip_done(self, stories: Iterator[Story], signature: str, sentences: bool) -> int:
        """Take from `stories` those that are already scored, and count them."""
        done = size = 0
        for line in self._lines():
            record = tables.json_object(line.decode("utf-8", "replace"))
            if done and not line.endswith(b"\n"):
                break  # the kill fell within this line
            if not record or record.get("format_version") != FORMAT_VERSION:
                raise RefereeError(f"{self.path}, line {done + 1}, is not a score: {_AFRESH}")
            if (theirs := record.get("signature")) != signature:
                raise RefereeError(
                    f"{self.path} has the signature {theirs}, not {signature}: {_AFRESH}"
                )
            if ("sentences" in record) != sentences:
                raise RefereeError(f"{self.path} was begun with another --sentences: {_AFRESH}")
            if (story := next(stories, None)) is None or digest(story) != record.get("digest"):
                raise RefereeError(f"{self.path}, line {done + 1}, is of another story: {_AFRESH}")
            done, size = done + 1, size + len(line)
        with self.path.open("a+b") as file:
            file.truncate(size)
            file.seek(max(0, size - 1))
            if file.read(1) not in (b"", b"\n"):
                file.write(b"\n")
        return done

    def write(self, records: Iterable[Fields]) -> None:
        with self.path.open("ab") as file:
            for record in records:
                file.write(json.dumps(record, ensure_ascii=False).encode(errors="replace") + b"\n")
                file.flush()
        if self.path != self._output:
            write_table(self._output, self._rows)
            self.path.unlink()

    def _lines(self) -> Iterator[bytes]:
        if self.path.exists():
            with self.path.open("rb") as file:
                yield from file

    def _rows(self) -> Iterator[Fields]:
        return (row for line in self._lines() for row in flattened(json.loads(line)))


def flattened(record: Fields) -> list[Fields]:
    """A record as rows of a table: itself, or one row for each sentence that it holds."""
    story = {k: v for k, v in record.items() if k not in ("sentences", "digest", "format_version")}
    return [
        story
        | {"challenges": [c for c in record["challenges"] if c["index"] == sentence["index"]]}
        | {f"sentence_{name}": value for name, value in sentence.items()}
        for sentence in record.get("sentences", ())
    ] or [story]
