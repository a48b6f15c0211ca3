"""Text from a file or a pipe as it comes, and the lulls in between."""

import codecs
import os
import stat
import time
from collections.abc import Iterator
from itertools import chain, count
from pathlib import Path
from queue import Empty, Queue
from threading import Thread
from typing import NamedTuple

from otp_referee.base.decoding import HEAD, LIVE_ENCODING, encoding_of, not_text, unreadable
from otp_referee.base.documents import document_text, is_document, whole_document

CHUNK = 1 << 16
# Seconds: long enough for a writer that has more to get its turn, too short to be felt.
_GRACE = 0.01
_TYPED_GRACE = 0.002  # a terminal hands over whole lines
_TICK = 0.1


class Arrival(NamedTuple):
    """Text, and when it came by `time.monotonic`."""

    text: str
    at: float


class Lull(NamedTuple):
    """Nothing has come for so many seconds."""

    seconds: float


def file_arrivals(path: Path) -> Iterator[Arrival | Lull]:
    try:
        with path.open("rb", buffering=0) as file:
            yield from arrivals(file.fileno(), str(path))
    except OSError as error:
        raise unreadable(path, error) from None


def arrivals(descriptor: int, name: str) -> Iterator[Arrival | Lull]:
    """What an open file gives, decoded. A regular file has no lulls."""
    try:
        regular = stat.S_ISREG(os.fstat(descriptor).st_mode)
        yield from _decoded(_from_file(descriptor) if regular else _from_pipe(descriptor), name)
    except OSError as error:
        raise unreadable(name, error) from None
    except UnicodeError:
        raise not_text(name) from None


def _decoded(events: Iterator[tuple[bytes, float] | Lull], name: str) -> Iterator[Arrival | Lull]:
    """A pipe that has to be waited for is live, and UTF-8. Any other is read as a file is."""
    seen: list[tuple[bytes, float] | Lull] = []
    head, live = bytearray(), False
    for event in events:
        if not isinstance(event, Lull):
            head += event[0]
        elif not head:
            yield event
            continue
        seen.append(event)
        if (live := isinstance(event, Lull)) or len(head) >= HEAD:
            break
    if is_document(bytes(head[:CHUNK]), name):
        chunks = (each[0] for each in chain(seen, events) if not isinstance(each, Lull))
        yield Arrival(document_text(whole_document(chunks, name), name), time.monotonic())
        return
    encoding = LIVE_ENCODING if live else encoding_of(bytes(head), name)
    decoder = codecs.getincrementaldecoder(encoding)("replace" if live else "strict")
    for event in chain(seen, events):
        yield event if isinstance(event, Lull) else Arrival(decoder.decode(event[0]), event[1])


def _from_file(descriptor: int) -> Iterator[tuple[bytes, float] | Lull]:
    while data := os.read(descriptor, CHUNK):
        yield data, time.monotonic()


def _from_pipe(descriptor: int) -> Iterator[tuple[bytes, float] | Lull]:
    # A thread, because Windows cannot poll a pipe, and because it notes when text came even
    # while the referee is busy. The bound keeps memory flat behind a fast writer.
    queue: Queue[tuple[bytes, float] | Lull | OSError | None] = Queue(maxsize=64)

    def pump() -> None:
        try:
            for chunk in _from_file(descriptor):
                queue.put(chunk)
            queue.put(None)
        except OSError as error:
            queue.put(error)

    grace = _TYPED_GRACE if os.isatty(descriptor) else _GRACE
    Thread(target=pump, daemon=True).start()
    while True:
        since = time.monotonic()
        for tick in count():
            try:
                event = queue.get(timeout=_TICK if tick else grace)
                break
            except Empty:
                yield Lull(time.monotonic() - since)
        if event is None:
            return
        if isinstance(event, OSError):
            raise event
        yield event
