"""Text from a file or a pipe as it comes, and the lulls in between."""

import codecs
import os
import stat
import time
from collections.abc import Iterator
from itertools import count
from queue import Empty, Queue
from threading import Thread
from typing import NamedTuple

from otp_referee.base.decoding import guess_encoding, unreadable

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


def arrivals(descriptor: int, name: str) -> Iterator[Arrival | Lull]:
    """What an open file gives, decoded. A regular file has no lulls."""
    decoder = _Decoder(name)
    try:
        regular = stat.S_ISREG(os.fstat(descriptor).st_mode)
        for event in _from_file(descriptor) if regular else _from_pipe(descriptor):
            if isinstance(event, Lull):
                yield event
            elif text := decoder.decode(event[0]):
                yield Arrival(text, event[1])
    except OSError as error:
        raise unreadable(name, error) from None
    if text := decoder.decode(b""):
        yield Arrival(text, time.monotonic())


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


class _Decoder:
    """Puts off its choice for as long as the text is ASCII, which every encoding reads alike."""

    def __init__(self, name: str) -> None:
        self._name = name
        self._started = False
        self._held = b""
        self._decoder: codecs.IncrementalDecoder | None = None

    def decode(self, data: bytes) -> str:
        """Empty `data` is the end of the input."""
        final = not data
        if self._decoder is None:
            data, self._held = self._held + data, b""
            if self._started and data.isascii():
                return data.decode("ascii")
            if not final and not data.endswith(b"\n") and (len(data) < 4 or data[:-3].isascii()):
                # Too few telling bytes: half a byte-order mark, or half a first accent.
                keep = len(data) if len(data) < 4 else 3 * (not data.isascii())
                data, self._held = data[: len(data) - keep], data[len(data) - keep :]
                if not data:
                    return ""
            encoding = guess_encoding(data + b"\n" * final, self._name)
            self._started = True
            if encoding == "utf-8" and data.isascii():
                return data.decode("ascii")
            self._decoder = codecs.getincrementaldecoder(encoding)("replace")
            data, self._held = data + self._held, b""
        return self._decoder.decode(data, final)
