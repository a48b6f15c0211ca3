"""From text as it arrives to sentences as they complete."""

import time
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from os import PathLike
from pathlib import Path

from otp_referee.base.arrivals import CHUNK, Arrival, Lull, file_arrivals
from otp_referee.base.documents import foreign
from otp_referee.base.errors import RefereeError
from otp_referee.base.languages import tell
from otp_referee.base.markup import foreign_format, unmangled
from otp_referee.transcript.assembly import Assembler, tidy
from otp_referee.transcript.boundaries import is_finished
from otp_referee.transcript.detection import detect, find_format, is_preamble
from otp_referee.transcript.formats.plain import Plain
from otp_referee.transcript.formats.reader import LINE_END, PATIENCE, Fault, Reader, legible
from otp_referee.transcript.noise import Loops, is_credit, without_noise
from otp_referee.transcript.order import in_order
from otp_referee.transcript.sentence import Cue, Edge, Sentence

# Idle seconds for which an unfinished timed cue waits for the next.
_CUE_PATIENCE = 5.0
# Cues that are put in order together.
_MOST_HELD = 2000


def read_transcript(
    path: str | PathLike[str], format: str | None = None, lang: str | None = None
) -> Iterator[Sentence]:
    """The sentences of a transcript file, one by one. Format and encoding are guessed."""
    reading = Reading(str(path), format=format, lang=lang)
    for event in reading.follow(file_arrivals(Path(path))):
        if isinstance(event, Sentence):
            yield event


class Reading:
    """One transcript being read.

    With `typed`, Enter ends the sentence. With `live`, text that has no stamps gets the clock's.
    Given `warn`, a stream that has been seen to wait skips a bad line, where a file is refused.
    """

    def __init__(
        self,
        name: str,
        *,
        format: str | None = None,
        lang: str | None = None,
        typed: bool = False,
        live: bool = False,
        warn: Callable[[str], None] | None = None,
    ) -> None:
        self._name, self._typed, self._live, self._warn = name, typed, live, warn
        self._format = find_format(format) if format else None
        self._assembler = Assembler(lang)
        self._loops = Loops()
        self._held: list[Cue] = []
        self._streaming = live or typed
        self._stamped = False
        self._began = self._now = time.monotonic()
        self._speaking_since: float | None = None
        # When words last came, by `time.monotonic`.
        self.heard_at: float | None = None

    def follow(self, events: Iterator[Arrival | Lull]) -> Iterator[Sentence | Lull]:
        """The sentences, and the lulls once they have been dealt with."""
        seen, head = self._head(events)
        try:
            reader = self._reader(head)
        except Fault as fault:
            raise RefereeError(self._describe(fault)) from None
        try:
            for event in chain(seen, events):
                if isinstance(event, Arrival):
                    self._now = event.at
                    yield from self._assemble(reader, reader.feed(event.text), last=self._streaming)
                    # A held line must not get the time of the next, and half a line is speech.
                    if self._live and isinstance(reader, Plain):
                        yield from self._assemble(reader, reader.lull(0), last=True)
                        if LINE_END.split(event.text)[-1].strip():
                            self._hear()
                else:
                    self._streaming = True
                    yield from self._rest(reader, event.seconds)
                    yield event
            yield from self._assemble(reader, reader.close(), last=True)
        except Fault as fault:
            yield from self._assemble(reader, reader.lull(0), last=True)
            yield from self._complete(reader, self._assembler.flush())
            raise RefereeError(self._describe(fault)) from None
        yield from self._complete(reader, self._assembler.flush())

    def _reader(self, head: list[str]) -> Reader:
        if not any(line.strip() for line in head):
            return Plain(head)
        if self._format and not self._format.may_read(head):
            raise Fault("not_format", 1)
        if not self._format and (kind := foreign_format("\n".join(head))):
            raise foreign(self._name, kind)
        return (self._format or detect(head))(head)

    def _rest(self, reader: Reader, idle: float) -> Iterator[Sentence]:
        yield from self._assemble(reader, reader.lull(idle), last=True)
        timed = self._stamped or reader.recognised
        entered = self._typed and isinstance(reader, Plain)
        over = entered or idle >= (_CUE_PATIENCE if timed else PATIENCE)
        done = self._assembler.flush() if over else self._assembler.settle()
        yield from self._complete(reader, done)

    def _head(self, events: Iterator[Arrival | Lull]) -> tuple[list[Arrival | Lull], list[str]]:
        """Read what is at hand, and wait only while that says nothing of the format."""
        seen: list[Arrival | Lull] = []
        text = ""
        for event in events:
            if isinstance(event, Arrival):
                seen.append(event)
                text += event.text
                if len(text) >= CHUNK // 4:
                    break
            elif self._is_telling(LINE_END.split(text), event.seconds):
                seen.append(event)
                break
            elif text or event.seconds >= PATIENCE:
                self._streaming = True
        return seen, LINE_END.split(legible(text))

    def _is_telling(self, lines: list[str], idle: float) -> bool:
        if all(map(is_preamble, lines)):
            return False
        if idle >= PATIENCE:
            return True
        whole = [tidy(line) for line in lines[:-1]]
        if self._typed or self._format or detect(lines) is not Plain:
            return any(whole)
        return any(map(is_finished, whole))

    def _assemble(
        self, reader: Reader, cues: Iterable[Cue | Fault], *, last: bool = False
    ) -> Iterator[Sentence]:
        """`last` says that no more cues are at hand."""
        for cue in cues:
            if isinstance(cue, Fault):
                if not (self._streaming and self._warn):
                    raise cue
                self._warn(tell("transcript.skipped", fault=self._describe(cue)))
            elif cue.edge is Edge.DRAFT:
                self._hear()
            else:
                cue = self._cleaned(reader, cue)
                self._held += [cue] if cue.text or cue.edge is Edge.CLOSED else []
                if cue.edge is Edge.CLOSED or len(self._held) >= _MOST_HELD:
                    yield from self._assemble(reader, (), last=True)
        if last:
            held, self._held = self._held, []
            for cue in in_order(held):
                yield from self._sift(reader, self._assembler.add(cue))

    def _cleaned(self, reader: Reader, cue: Cue) -> Cue:
        text = without_noise(cue.text, recognised=reader.recognised).strip()
        if not text or is_credit(text):
            return Cue("", edge=cue.edge)
        since, self._speaking_since = self._hear(), None
        start, end = cue.start, cue.end
        self._stamped = start is not None
        if self._live and start is None:
            start, end = since - self._began, self._now - self._began
        return Cue(text, tidy(unmangled(cue.speaker or "")) or None, start, end, cue.edge)

    def _hear(self) -> float:
        """Note that words are coming, and give the time at which they began to."""
        self.heard_at = self._now
        if self._speaking_since is None:
            self._speaking_since = self._now
        return self._speaking_since

    def _sift(self, reader: Reader, sentences: list[Sentence]) -> Iterable[Sentence]:
        story = [sentence for sentence in sentences if not is_credit(sentence.text)]
        return self._loops.sift(story) if reader.recognised else story

    def _complete(self, reader: Reader, sentences: list[Sentence]) -> Iterator[Sentence]:
        yield from self._sift(reader, sentences)
        yield from self._loops.release()

    def _describe(self, fault: Fault) -> str:
        cause = tell(f"transcript.{fault.key}", **fault.fields)
        return tell("errors.at_line", name=self._name, line=fault.line, cause=cause)
