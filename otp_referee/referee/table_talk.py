"""Is a line the tale, or what players say around it?"""

import re
from collections.abc import Sequence

from otp_referee.nlp import head
from otp_referee.referee.tale import Tale, Told

LATELY = 8  # lines
# How players of written games step out of character.
_MARKED = re.compile(r"\W*(?:\(\(.*\)\)|[(\[]\s*(?:OOC|HRP)\b.*|(?:OOC|HRP)\s*:.*)\W*", re.I | re.S)


def is_table_talk(tale: Tale, told: Told) -> bool:
    if _MARKED.fullmatch(told.text):
        return True
    last = next(tale.before(told.index), None)
    lately = [not tale[n].in_tale for n in range(max(0, told.index - LATELY), told.index)]
    found = circumstances(told.speaker, last.speaker if last else None, lately)
    return head.weigh("aside", found | {"head": tale.reading(told.index).logits["aside"]}) > 0.5


def circumstances(
    speaker: str | None, teller: str | None, lately: Sequence[bool]
) -> dict[str, float]:
    """`teller` said the tale's last sentence. `lately` says which lines before were table talk."""
    known = bool(speaker and teller)
    return {
        "the teller speaks": known and speaker == teller,
        "another speaks": known and speaker != teller,
        "talk lately": any(lately),
        "talk just before": any(lately[-1:]),
    }
