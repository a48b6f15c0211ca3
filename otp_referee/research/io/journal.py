"""Records saved as they come, so that a run that is killed goes on where it stopped."""

import json
import shutil
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain
from pathlib import Path

from otp_referee.base.errors import RefereeError
from otp_referee.base.files import check_output, drafting, write_errors
from otp_referee.base.languages import tell
from otp_referee.research.io.columns import Story
from otp_referee.research.io.corpus import Corpus
from otp_referee.research.io.records import digest, flattened, is_record
from otp_referee.research.io.rows import Fields, json_line, json_object, kind_of
from otp_referee.research.io.writing import check_kind, write_table

_OPENING = b'{"id": '


class Journal:
    """A JSON Lines output is its own journal, unless it is to be replaced.

    Any other journal is `OUTPUT.partial`, and the output is made from it once it is complete.
    """

    def __init__(self, output: Path, corpus: Corpus, *, overwrite: bool) -> None:
        check_kind(output)
        self._output, self._overwrite = output, overwrite
        in_place = kind_of(output) == "jsonl" and not (overwrite and output.exists())
        self.path = output if in_place else output.with_name(f"{output.name}.partial")
        corpus.check_output(output, overwrite=overwrite or in_place)
        check_output(self.path, overwrite=True, inputs=corpus.files)
        self.done = self._size = 0

    def resume(self, stories: Iterator[Story], signature: str, sentences: bool) -> Iterator[Story]:
        """The stories that are still to score. Nothing is written yet."""
        for line in self._lines():
            record = json_object(line.decode("utf-8", "replace"))
            is_ours = line.startswith(_OPENING) or _OPENING.startswith(line)
            is_apart = self.path != self._output
            if not record and is_ours and not line.endswith(b"\n") and (self.done or is_apart):
                break  # the kill fell within this line
            story = next(stories, None)
            if difference := _difference(record or {}, story, signature, sentences):
                if self._overwrite:
                    return chain([story] if story else [], stories)
                theirs = (record or {}).get("signature")
                fields = {"name": self.path, "line": self.done + 1, "theirs": theirs}
                cause = tell(f"research.journal.{difference}", **fields, ours=signature)
                raise RefereeError(tell("research.journal.afresh", cause=cause))
            self.done, self._size = self.done + 1, self._size + len(line)
        return stories

    def write(self, records: Iterable[Fields]) -> None:
        """A run that scores nothing changes nothing."""
        waiting = iter(records)
        if (first := next(waiting, None)) is None and not self.done:
            return
        with write_errors(self.path), self.path.open("a+b") as file:
            with suppress(OSError):  # the scores are as private as those that they will replace
                shutil.copymode(self._output, self.path)
            file.truncate(self._size)
            file.seek(max(0, self._size - 1))
            if file.read(1) not in (b"", b"\n"):
                file.write(b"\n")
            for record in chain([first] if first else [], waiting):
                file.write(json_line(record).encode(errors="replace"))
                file.flush()
        if self.path != self._output:
            self._publish()

    def _publish(self) -> None:
        if kind_of(self._output) == "jsonl":
            with drafting(self._output, overwrite=self._overwrite) as draft:
                shutil.copyfile(self.path, draft)
        else:
            write_table(self._output, self._rows, overwrite=self._overwrite)
        self.path.unlink()

    def _lines(self) -> Iterator[bytes]:
        if self.path.exists():
            with self.path.open("rb") as file:
                yield from file

    def _rows(self) -> Iterator[Fields]:
        return (row for line in self._lines() for row in flattened(json.loads(line)))


def _difference(record: Fields, story: Story | None, signature: str, sentences: bool) -> str | None:
    """What keeps a saved record from being this run's own, as the key of a message."""
    if not is_record(record):
        return "not_a_score"
    if record["signature"] != signature:
        return "signature"
    if ("sentences" in record) != sentences:
        return "sentences"
    return "story" if story is None or digest(story) != record.get("digest") else None
