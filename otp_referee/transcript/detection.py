"""Which format a transcript is in, from its first lines."""

from collections.abc import Sequence

from otp_referee.base.errors import RefereeError
from otp_referee.base.languages import tell
from otp_referee.base.markup import foreign_format
from otp_referee.transcript.formats.plain import Plain
from otp_referee.transcript.formats.reader import TOOL_LOG, Reader
from otp_referee.transcript.formats.records import Records
from otp_referee.transcript.formats.subtitles import Subtitles
from otp_referee.transcript.formats.table import Table
from otp_referee.transcript.formats.turns import Turns
from otp_referee.transcript.formats.whisper import Segments, Stream

# In order of priority: the first to claim a text reads it.
FORMATS: dict[str, type[Reader]] = {
    "json": Records,
    "whisper-stream": Stream,
    "whisper": Segments,
    "srt": Subtitles,
    "csv": Table,
    "turns": Turns,
    "plain": Plain,
}
_OTHER_NAMES = {
    "json": "jsonl vosk whisperx",
    "srt": "vtt webvtt zoom teams youtube",
    "csv": "tsv",
    "turns": "minutes meet otter discord whatsapp",
    "plain": "text txt",
}


def find_format(name: str) -> type[Reader]:
    key = name.strip().lower()
    for known, reader in FORMATS.items():
        if key in (known, *_OTHER_NAMES.get(known, "").split()):
            return reader
    raise RefereeError(tell("transcript.unknown_format", format=name, known=", ".join(FORMATS)))


def detect(head: Sequence[str]) -> type[Reader]:
    return next(reader for reader in FORMATS.values() if reader.claims(head))


def is_preamble(line: str) -> bool:
    """Whether a stream that has only said this may still turn out to be in any format."""
    return not line.strip() or line.strip().isdigit() or bool(TOOL_LOG.match(line))


def is_prose(text: str) -> bool:
    """Whether `split_sentences` serves for the text, which is then in no transcript's format."""
    head = text[:16000].splitlines()
    return not foreign_format("\n".join(head)) and detect(head) is Plain
