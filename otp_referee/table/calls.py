"""The game's calls: what players say to run the game, which never enters the tale."""

import re
from enum import StrEnum
from functools import cache

from otp_referee.base import messages
from otp_referee.base.text import fold

_LONGEST = 80
# Quotation marks and a leading dash set off what a character says.
_DIALOGUE = re.compile(r"""["“”„«»]|^\W*[-–—―'‘]|['’]\W*$""")
_CAPITALISED = re.compile(r"[^\W\d_][\w-]*")


class Call(StrEnum):
    PASS = "pass"
    YOUR_TURN = "your_turn"
    INTERRUPT = "interrupt"
    CHALLENGE = "challenge"
    TOO_LONG = "too_long"
    PLAY = "play"


def hear_call(text: str, lang: str) -> Call | None:
    """The call that `text` makes, if it is that and nothing more."""
    text = text.strip()
    if len(text) > _LONGEST or _DIALOGUE.search(text):
        return None
    said = fold(text)
    names = {fold(word) for word in _CAPITALISED.findall(text) if word[0].isupper()}
    for call, pattern in _patterns(lang):
        if match := pattern.fullmatch(said):
            # "Your turn, Dev" is a call, and "Your turn came" is not.
            name = match.groupdict().get("name")
            if name is None or name in names:
                return call
    return None


@cache
def _patterns(lang: str) -> list[tuple[Call, re.Pattern[str]]]:
    data = messages.area(lang, "calls")
    filler = "|".join(data["fillers"])
    return [
        (call, re.compile(f"(?:(?:{filler}) )*(?:{wording})(?: (?:{filler}))*"))
        for call in Call
        for entry in data[call]
        for wording in [entry.replace("NAME", r"(?P<name>\w+(?: \w+)?)")]
    ]
