"""What the shape of plain text says: its title, and which line ends are mere wrapping."""

import re
from collections.abc import Sequence
from itertools import pairwise

from otp_referee.transcript.boundaries import dangles, is_finished
from otp_referee.transcript.vocabulary import listed

_NARROWEST, _WIDEST = 25, 135
_TITLE_WORDS = 12
_FINAL = re.compile(r"[.!?…]")


def title_lines(lines: Sequence[str]) -> int:
    """How many of the first lines are titles: short, with no final stop, above a blank line.

    In a text with no punctuation, such a line is as likely a sentence, and is kept.
    """
    count = 0
    for index, (line, below) in enumerate(pairwise(lines[:8])):
        if not (line := line.strip()) or not line.strip("=-"):
            continue
        short = line.count(" ") < _TITLE_WORDS and (count > 0 or not line[0].islower())
        ended = is_finished(line) or dangles(line) or _tells(line)
        if not line.startswith("# ") and (not short or ended or below.strip("=- \t")):
            break
        count = index + 1
    body = next((line for line in lines[count:] if line.strip()), "")
    paragraph = [body, *lines[count : count + 8]]
    return count if any(_FINAL.search(line) for line in paragraph) else 0


def front_matter(lines: Sequence[str]) -> int:
    """How many lines Markdown's block of settings takes."""
    opens = lines[0] == "---" and "---" in lines[2:50] and re.match(r"\w+:", lines[1])
    return lines.index("---", 2) + 1 if opens else 0


def _tells(line: str) -> bool:
    """ "Il était une fois un roi" is a sentence that lacks its stop."""
    opening = tuple(f"{start} " for start in listed("clause_starts"))
    return line.count(" ") >= _TITLE_WORDS // 3 and line.lower().startswith(opening)


def wrap_width(lines: Sequence[str]) -> int | None:
    """The width at which the text was hard-wrapped, if it was."""
    lines = [line.rstrip() for line in lines[:200]]
    width = max(map(len, lines), default=0)
    broken = [(a, b) for a, b in pairwise(lines) if a and b and not is_finished(a)]
    if not broken or not _NARROWEST <= width <= _WIDEST:
        return None
    full = sum(is_full(line, below, width) for line, below in broken)
    punctuated = any(_FINAL.search(line) for line in lines)
    return width if full >= 0.85 * len(broken) and (punctuated or full >= 3) else None


def is_full(line: str, below: str, width: int) -> bool:
    """Whether the next word had no room left on the line, give or take a hand's unevenness."""
    return len(line) + 1 + len(below.lstrip().partition(" ")[0]) > 0.92 * width
