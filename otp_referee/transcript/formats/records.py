"""JSON: the records that hold words, wherever a recogniser or a chat has nested them."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from otp_referee.transcript.boundaries import dangles
from otp_referee.transcript.formats.json_stream import JsonStream
from otp_referee.transcript.formats.reader import Fault, Reader, opening
from otp_referee.transcript.formats.timing import Unit, phrases
from otp_referee.transcript.sentence import BREAK, DRAFT, Cue, Edge
from otp_referee.transcript.vocabulary import fields_among, matches

_OPENING = re.compile(r'\s*(?:\[\s*)?\{\s*(?:"|\}|$)|\s*\[\s*(?:\]?\s*$|"[^"]*"\s*[,\]]|\[\s*\[)')
_VOSK = re.compile(r'"partial"|"text" : "')
_WHISPER_LISTS = ("segments", "transcription", "chunks")
_WORD_LISTS = ("words", "result")
_DEEPEST = 12

Fields = dict[str, Any]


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
        return self._convert(self._stream.feed("\n", last=True))

    def _convert(self, values: Iterable[tuple[Any, int] | Fault]) -> Iterator[Cue | Fault]:
        for found in values:
            if isinstance(found, Fault):
                yield found
            elif isinstance(value := found[0], dict) and "partial" in value:
                self._vosk = True
                yield from (DRAFT,) if value["partial"] else ()
            elif records := _records(value, "", 0):
                try:
                    yield from (cue for fields in records for cue in self._said(fields))
                except ValueError as error:
                    yield Fault("bad_time", found[1], time=error)
            elif value != [] and not (isinstance(value, dict) and [] in value.values()):
                yield Fault("no_text", found[1])

    def _said(self, fields: Fields) -> Iterator[Cue]:
        text, words = fields["text"], fields["words"]
        self.recognised = fields["within"] in _WHISPER_LISTS
        named = next((each for each in (fields, *words) if "speaker" in each), None)
        if named or not self.recognised:
            self._speaker = _name(named["speaker"]) if named else None
        start, end = self._unit.times(fields, text)
        # Words and text may be cut differently, as "l'épée" is: their letters are the same.
        owners = [word for word in words for char in word.get("text", "") if char.isalnum()]
        if any("start" in word for word in owners) and len(owners) == sum(map(str.isalnum, text)):
            yield from phrases(self._timed(text.split(), owners))
        else:
            yield Cue(text, self._speaker, start, end, Edge.LINE if start is None else Edge.OPEN)
        # Vosk gives a result when it hears a pause, and has no other punctuation.
        if (self._vosk or fields["result"]) and not dangles(text):
            yield BREAK

    def _timed(self, tokens: list[str], owners: list[Fields]) -> Iterator[Cue]:
        at = 0
        for token in tokens:
            own = owners[at : (at := at + sum(map(str.isalnum, token)))] or [{}]
            times = own[-1] | {"start": own[0].get("start")}
            yield Cue(token, self._speaker, *self._unit.times(times, token))


def _records(value: Any, within: str, depth: int) -> list[Fields]:
    """The records in a value. Of rival lists, that with times wins, then that with more to say."""
    if isinstance(value, list) and depth < _DEEPEST:
        items = value[:1] if within == "alternatives" else value
        if not depth or matches("sentence_lists", within):
            items = [{"text": item} if isinstance(item, str) else item for item in items]
        found = [record for item in items for record in _records(item, within, depth + 1)]
        return sorted(found, key=lambda record: record["sent"])
    if not isinstance(value, dict) or depth >= _DEEPEST:
        return []
    own: Fields = _fields(value) | {"within": within, "result": "result" in value}
    if any(matches("notice_types", str(value.get(key))) for key in ("type", "subtype")):
        own["text"] = ""
    lists = (_records(v, key, depth + 1) for key, v in value.items() if key not in _WORD_LISTS)
    inner = [] if "text" in own and "start" in own else max(lists, key=_worth, default=[])
    # A document's own text sums its records up, where a message's records only go with it.
    told = sum(len(each["text"]) for each in inner)
    if "text" in own and not (_worth(inner)[0] or (not depth and told > 0.8 * len(own["text"]))):
        return [own]
    shared = {key: own[key] for key in ("speaker", "start", "end", "duration") if key in own}
    if not inner and own["words"]:
        inner = [own | word | {"words": []} for word in own["words"] if "text" in word]
    if len(inner) > 1:
        shared = {"speaker": own["speaker"]} if "speaker" in own and depth else {}
    return [shared | record for record in inner]


def _worth(records: list[Fields]) -> tuple[bool, float]:
    said = sum(len(record["text"]) for record in records)
    return any("start" in each for each in records), said * said / max(1, len(records))


def _fields(record: Fields) -> Fields:
    """The record's text, speaker and times, under whatever names it has them."""
    fields = {field: record[key] for field, key in fields_among(tuple(record)).items()}
    match record:
        case {"offsets": {"from": int(start), "to": int(end)}}:
            fields |= {"start": f"{start}e-3", "end": f"{end}e-3"}
        case {"timestamp": [start, end]}:
            fields |= {"start": start, "end": end}
    if isinstance(text := fields.pop("text", None), list):
        pieces = [each.get("text") if isinstance(each, dict) else each for each in text]
        text = "".join(piece for piece in pieces if isinstance(piece, str))
    words: Any = next((record[k] for k in _WORD_LISTS if isinstance(record.get(k), list)), [])
    fields["words"] = [_fields(word) for word in words if isinstance(word, dict)]
    fields["sent"] = sent if isinstance(sent := record.get("timestamp_ms"), int) else 0
    return fields | ({"text": text} if isinstance(text, str) else {})


def _name(speaker: object) -> str | None:
    if isinstance(speaker, dict):
        return _name(_fields(speaker).get("speaker"))
    return None if speaker is None or speaker != speaker else str(speaker)
