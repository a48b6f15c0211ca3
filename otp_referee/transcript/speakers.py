"""Telling "Anne: Il était une fois" from "Elle eut une idée : du miel"."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from otp_referee.transcript.vocabulary import listed

NAME = r"[^\W\d_](?:[\w .,'’&/#-]|[(\[][^()\[\]:]{1,30}[)\]]){0,49}?"
# The ways of marking a name. A text has one, which its lines share.
_COLON = re.compile(rf"\s*(?:[-*>]+ )?[*_]*({NAME})[*_]*\s?:[*_]*(?:\s+|$|(?=[^\W\d]))")
_BRACKETS = re.compile(rf"\s*(?:<[ @+]?|[\[(]|\*\*)({NAME})(?:[>\])]|\*\*)\s?[:–—-]?\s+")
_DASH = re.compile(rf"\s*({NAME})(?:\.?\s[-–—|]+|\s?>+|\t)\s*(?=[^\sa-zà-ÿ])")
_ALONE = re.compile(rf"\s*\**({NAME})(?<![.,])\**\s*$")
_DIARIZED = re.compile(r"\s*[\[(](speaker[ _][\w?]+)[\])]:?", re.IGNORECASE)
_ASIDE = re.compile(r" ?[(\[][^()]*[)\]]")
_PARTICLE = 3
_NAME_WORDS = 4
_ENOUGH_LINES = 3


class Labels:
    """The names that head the lines of one transcript. In prose, nothing is a name."""

    def __init__(self, head: Sequence[str]) -> None:
        lines = [line for line in head[:400] if line.strip()]
        found = {
            style: [m[1].strip() for m in map(style.match, lines) if m and may_be_name(m[1])]
            for style in (_COLON, _BRACKETS, _DASH)
        }
        self._style = max(found, key=lambda style: len(found[style]))
        if len(found[self._style]) < max(1 + (self._style is _DASH), 0.5 * len(lines)):
            self._style = _COLON
        labels = found[self._style]
        # "anne" or "Le conteur" is a name only where nearly every line has a label.
        self._any_case = len(labels) >= max(1 + (self._style is _COLON), 0.7 * len(lines))
        self._known = {label for label in labels if self._any_case}
        names = Counter(filter(is_name, labels))
        opens = any(m and m[1].strip() in names for m in map(self._style.match, lines[:2]))
        self._expected = (
            len(lines) < _ENOUGH_LINES  # A live stream shows too little to rule names out.
            or names.total() >= max(2, 0.2 * len(lines))
            or (opens and names.total() >= 0.05 * len(lines))
        )
        alone = [a.strip() for a, b in pairwise(lines) if _is_alone(a) and not _is_alone(b)]
        regular = len(set(alone)) < len(alone) or 2 * len(alone) == len(lines)
        if regular and len(alone) >= max(2, 0.2 * len(lines), len(labels)):
            self._style, self._expected = _ALONE, True

    def split(self, line: str) -> tuple[str | None, str]:
        """The speaker that the line names, if any, and what they say."""
        if label := _DIARIZED.match(line):
            return label[1], line[label.end() :]
        if self._expected | self._any_case and (label := self._style.match(line)):
            name = label[1].strip()
            fits = is_name(name) or (self._any_case and " " not in name and may_be_name(name))
            if name in self._known or fits:
                return name, line[label.end() :]
        return None, line


def may_be_name(label: str) -> bool:
    words = _ASIDE.sub("", label).lower().replace(",", " ").split()
    return (
        0 < len(words) <= _NAME_WORDS
        and words[0] not in listed("not_names")
        and listed("speech_verbs").isdisjoint(words)
    )


def is_name(label: str) -> bool:
    """Whether it is capitalised as a name is."""
    words = _ASIDE.sub("", label).split()
    ends, middle = (*words[:1], *words[-1:]), words[1:-1]
    lower = [*ends, *(word for word in middle if len(word) > _PARTICLE)]
    return may_be_name(label) and not any(map(str.islower, lower))


def _is_alone(line: str) -> bool:
    found = _ALONE.match(line)
    return bool(found and is_name(found[1]))
