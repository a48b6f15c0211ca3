"""Exports of chats. Their stamps say when a message was sent, which measures no pause."""

import re
from collections.abc import Iterator, Sequence

from otp_referee.transcript.formats.reader import Reader, opening
from otp_referee.transcript.sentence import BREAK, Cue, Edge
from otp_referee.transcript.vocabulary import listed

_DATE = r"\d{1,4}[-/.](?:\d{1,2}|\w{3})[-/.]\d{1,4}"
_STAMP = (
    rf"{_DATE},?\s(?:à\s)?\d{{1,2}}(?:[:.]|\s?h\s?)\d\d(?:[:.]\d\d)?(?:\s?[APap]\.?\s?[Mm]\.?)?"
)
_MARK = "\u200e"
_WHATSAPP = re.compile(rf"{_MARK}?(?:\[{_STAMP}\]|{_STAMP}\s[-–])\s(.*)")
_SENDER = re.compile(r"([^:\"«“]{1,60}?)\s?:(?:\s|$)")
_PLACEHOLDER = re.compile(rf"{_MARK}?<[^<>]{{1,80}}>\s*$")
_DISCORD = re.compile(rf"\[{_STAMP}\]\s([^:]{{1,80}}?)(?: \(pinned\))?\s*$")
_RULE = re.compile(r"={20,}\s*$")
_BLOCK = re.compile(r"\{(?:Reactions|Attachments|Embed|Stickers|Forwarded Message)\}\s*$")
_LINK = re.compile(r"https?://\S+")


def _message(text: str, speaker: str | None) -> Cue:
    text = _LINK.sub("", _PLACEHOLDER.sub("", text)).strip()
    attached = text.endswith(")") and text[:-1].rpartition("(")[2] in listed("attachments")
    notice = attached or text.rstrip(".") in listed("chat_notices")
    return Cue("" if notice else text, speaker, edge=Edge.LINE)


class WhatsApp(Reader):
    def __init__(self, head: Sequence[str]) -> None:
        super().__init__(head)
        self._speaker: str | None = None

    @classmethod
    def claims(cls, head: Sequence[str]) -> bool:
        return any(map(_WHATSAPP.match, opening(head, 3)))

    def read(self, line: str) -> Iterator[Cue]:
        if stamped := _WHATSAPP.match(line):
            sender = _SENDER.match(stamped[1])
            line = stamped[1][sender.end() :] if sender else ""
            # Notices have no sender on Android, and open on an invisible mark on iOS.
            self._speaker = sender[1].lstrip("~\u202f ") if sender and line[:1] != _MARK else None
        if self._speaker:
            yield _message(line, self._speaker) if line.strip() else BREAK


class Discord(Reader):
    """The plain text of DiscordChatExporter."""

    def __init__(self, head: Sequence[str]) -> None:
        super().__init__(head)
        self._speaker: str | None = None

    @classmethod
    def claims(cls, head: Sequence[str]) -> bool:
        first = opening(head, 3)
        framed = len(first) > 1 and _RULE.match(first[0]) and first[1].startswith("Guild:")
        headed = len(first) > 1 and _DISCORD.match(first[0]) and not _WHATSAPP.match(first[1])
        return bool(framed or headed)

    def read(self, line: str) -> Iterator[Cue]:
        if header := _DISCORD.match(line):
            self._speaker = header[1]
        elif _RULE.match(line) or _BLOCK.match(line):
            self._speaker = None
        elif self._speaker:
            yield _message(line, self._speaker) if line.strip() else BREAK
