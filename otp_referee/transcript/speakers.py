"""Telling "Anne: Il était une fois" from "Elle eut une idée : du miel"."""

import re
from collections import Counter
from collections.abc import Sequence

from otp_referee.transcript.vocabulary import listed

_LABEL = re.compile(
    r"\s*(?:[-*] )?\**([^\W\d_][\w .'’&()/#-]{0,49}?)\**\s?:\**(?:\s+|$|(?=[^\W\d]))"
)
_DIARIZED = re.compile(r"\s*[\[(](speaker[ _][\w?]+)[\])]:?", re.IGNORECASE)
_ASIDE = re.compile(r" ?\([^()]*\)")
_PARTICLE = 3
_NAME_WORDS = 4
_ENOUGH_LINES = 3


class Labels:
    """The names before colons in one transcript. In prose, no word before a colon is a name."""

    def __init__(self, head: Sequence[str]) -> None:
        lines = [line for line in head[:400] if line.strip()]
        found = [_LABEL.match(line) for line in lines]
        labels = [m[1].strip() for m in found if m and _may_be_name(m[1])]
        # "anne" or "Le conteur" is a name only where nearly every line has a label.
        self._any_case = len(labels) >= max(2, 0.7 * len(lines))
        self._known = {label for label in labels if self._any_case}
        names = Counter(label for label in labels if _is_capitalised(label))
        opens = any(m and m[1].strip() in names for m in found[:2])
        self._expected = (
            len(lines) < _ENOUGH_LINES  # A live stream shows too little to rule names out.
            or names.total() >= max(2, 0.2 * len(lines))
            or (opens and names.total() >= 0.05 * len(lines))
        )

    def split(self, line: str) -> tuple[str | None, str]:
        """The speaker that the line names, if any, and what they say."""
        if label := _DIARIZED.match(line):
            return label[1], line[label.end() :]
        if ":" in line and (label := _LABEL.match(line)):
            name = label[1].strip()
            fits = _is_capitalised(name) or (self._any_case and " " not in name)
            if name in self._known or (self._expected and fits and _may_be_name(name)):
                return name, line[label.end() :]
        return None, line


def _may_be_name(label: str) -> bool:
    words = _ASIDE.sub("", label).lower().split()
    return (
        0 < len(words) <= _NAME_WORDS
        and words[0] not in listed("not_names")
        and listed("speech_verbs").isdisjoint(words)
    )


def _is_capitalised(label: str) -> bool:
    words = _ASIDE.sub("", label).split()
    ends, middle = (*words[:1], *words[-1:]), words[1:-1]
    return not any(word.islower() for word in ends) and not any(
        word.islower() and len(word) > _PARTICLE for word in middle
    )
