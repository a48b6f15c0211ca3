"""The wordings that are table talk beyond doubt, and need no model."""

import re
from enum import StrEnum
from functools import cache
from typing import Any

from otp_referee.base import messages
from otp_referee.base.text import fold
from otp_referee.game.grounds import Ground

_LONGEST = 80
# Quotation marks and a leading dash set off what a character says.
_DIALOGUE = re.compile(r"""["“”„«»]|^\W*[-–—―'‘]|['’]\W*$""")
_CAPITALISED = re.compile(r"[^\W\d_][\w-]*")
_BRACKETED = re.compile(r"\W*\(\(.*\)\)\W*", re.S)


class Call(StrEnum):
    """`CHAT` is table talk that asks for nothing, and `QUESTION` is put to the referee."""

    CHAT = "chat"
    PASS = "pass"
    INTERRUPT = "interrupt"
    PLAY = "play"
    CHALLENGE = "challenge"
    ENDING = "ending"
    QUESTION = "question"


def set_phrase(text: str, lang: str) -> Call | None:
    """The call that `text` makes, if it is that and nothing more."""
    text = text.strip()
    said, words = fold(text), call_words(lang)
    if _BRACKETED.fullmatch(text) or said.partition(" ")[0] in words["out_of_character"]:
        return Call.CHAT
    if len(text) > _LONGEST or _DIALOGUE.search(text):
        return None
    names = {fold(word) for word in _CAPITALISED.findall(text) if word[0].isupper()}
    for call, pattern in _patterns(lang):
        if match := pattern.fullmatch(said):
            # "Your turn, Dev" is a call, and "Your turn came" is not.
            name = match.groupdict().get("name")
            if name is None or name in names:
                return call
    return None


def has_cue(text: str, lang: str) -> bool:
    """Whether a typed line has a word that calls have, and so is worth the reader's time."""
    return _has(call_words(lang)["cues"], text)


def named_ground(text: str, lang: str) -> Ground | None:
    return next((each for each in Ground if _has(call_words(lang)["grounds"][each], text)), None)


def call_words(lang: str) -> dict[str, Any]:
    return messages.area(lang, "calls")


def _has(patterns: list[str], text: str) -> bool:
    return bool(re.search(rf"\b(?:{'|'.join(patterns)})\b", fold(text)))


@cache
def _patterns(lang: str) -> list[tuple[Call, re.Pattern[str]]]:
    data = call_words(lang)
    filler = "|".join(data["fillers"])
    return [
        (call, re.compile(f"(?:(?:{filler}) )*(?:{wording})(?: (?:{filler}))*"))
        for call in Call
        for entry in data["phrases"][call]
        for wording in [entry.replace("NAME", r"(?P<name>\w+(?: \w+)?)")]
    ]
