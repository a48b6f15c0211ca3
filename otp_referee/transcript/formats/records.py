"""JSON: Whisper, whisper.cpp, WhisperX, Vosk, and lines of `speaker`, `start`, `end`, `text`."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from otp_referee.transcript.boundaries import dangles
from otp_referee.transcript.formats.json_stream import LISTS, JsonStream, Record
from otp_referee.transcript.formats.reader import Fault, Reader, opening
from otp_referee.transcript.formats.timing import Unit, phrases
from otp_referee.transcript.sentence import BREAK, DRAFT, Cue, Edge
from otp_referee.transcript.vocabulary import field_named

_OPENING = re.compile(r'\s*(?:\[\s*)?\{\s*(?:"|\}|$)|\s*\[\s*(?:\]?\s*$|"[^"]*"\s*[,\]]|\[\s*\[)')
_VOSK = re.compile(r'"partial"|"text" : "')
_WHISPER_LISTS = ("segments", "transcription", "chunks")


class Records(Reader):
    def __init__(self, head: Sequence[str]) -> None:
        super().__init__(head)
        self._stream, self._unit = JsonStream(), Unit()
        self._vosk = any(map(_VOSK.search, head))
        self._speaker: str | None = None

    @classmethod
    def claims(cls, head: Sequence[str]) -> bool:
        return any(map(_OPENING.match, opening(head, 1)))

    def feed(self, text: str) -> Iterator[Cue | Fault]:
        return self._convert(self._stream.feed(text))

    def close(self) -> Iterator[Cue | Fault]:
        return self._convert(self._stream.close())

    def _convert(self, records: Iterable[Record | Fault]) -> Iterator[Cue | Fault]:
        for record in records:
            if isinstance(record, Fault):
                yield record
                continue
            value = record.value
            keys = LISTS if isinstance(value, dict) and not record.within else ()
            fields: Any = value
            key = next((key for key in keys if isinstance(fields.get(key), list)), None)
            for item in fields[key] if key else (value,):
                try:
                    yield from self._cues(item, key or record.within, record.line)
                except ValueError as error:
                    yield Fault("bad_time", record.line, time=error)

    def _cues(self, item: object, within: str | None, line: int) -> Iterator[Cue | Fault]:
        self.recognised = within in _WHISPER_LISTS
        record = {"text": item} if isinstance(item, str) else item
        if not isinstance(record, dict):
            yield Fault("no_text", line)
        elif "partial" in record:
            self._vosk = True
            yield from (DRAFT,) if record["partial"] else ()
        elif not isinstance(text := (fields := _fields(record)).get("text"), str):
            yield Fault("no_text", line)
        else:
            yield from self._said(text, fields, record)

    def _said(self, text: str, fields: dict[str, Any], record: dict[str, Any]) -> Iterator[Cue]:
        words = record.get("words") or record.get("result")
        words = (
            [word for word in words if isinstance(word, dict)] if isinstance(words, list) else []
        )
        named = next((each for each in (fields, *words) if "speaker" in each), None)
        if named is not None:
            self._speaker = None if named["speaker"] is None else str(named["speaker"])
        elif not self.recognised:
            self._speaker = None
        start, end = self._unit.times(fields.get("start"), fields.get("end"), text)
        tokens = text.split()
        if len(words) == len(tokens) and any("start" in word for word in words):
            yield from phrases(
                Cue(
                    token,
                    self._speaker,
                    *self._unit.times(word.get("start"), word.get("end"), token),
                )
                for token, word in zip(tokens, words, strict=True)
            )
        else:
            yield Cue(text, self._speaker, start, end, Edge.LINE if start is None else Edge.OPEN)
        # Vosk gives a result when it hears a pause, and has no other punctuation.
        if (self._vosk or "result" in record) and not dangles(text):
            yield BREAK


def _fields(record: dict[str, Any]) -> dict[str, Any]:
    """The record's `text`, `speaker`, `start` and `end`, under whatever names it has them."""
    fields = {field: value for key, value in record.items() if (field := field_named(key))}
    fields |= {key: record[key] for key in fields if key in record}
    match record:
        case {"offsets": {"from": int(start), "to": int(end)}}:
            fields |= {"start": f"{start}e-3", "end": f"{end}e-3"}
        case {"timestamp": [start, end]}:
            fields |= {"start": start, "end": end}
        case {"alternatives": [{"text": text}, *_]}:
            fields["text"] = text
    return fields
