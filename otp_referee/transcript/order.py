"""Cues that are at hand together, put in the order in which the tale was told."""

from bisect import bisect
from itertools import pairwise

from otp_referee.transcript.boundaries import dangles, is_finished
from otp_referee.transcript.sentence import Cue
from otp_referee.transcript.vocabulary import listed

_MURMUR_WORDS = 6
_APART = 1.0  # seconds


def in_order(cues: list[Cue]) -> list[Cue]:
    cues = _by_time(cues)
    around = zip([None, *cues], cues, [*cues[1:], None], strict=False)
    cues = [cue for before, cue, after in around if not _is_phantom(before, cue, after)]
    for index, (cue, after) in enumerate(pairwise(cues)):
        if cue.speaker != after.speaker:
            _rejoin(cues, index)
    return cues


def _by_time(cues: list[Cue]) -> list[Cue]:
    """A late cue goes back to its gap. One that finds no gap starts a second recording."""
    done: list[Cue] = []
    floor = 0
    for cue in cues:
        at = len(done)
        if cue.start is None or cue.end is None:
            floor = at + 1
        elif done[floor : floor + 1] and cue.end <= (done[-1].start or 0):
            at = bisect(done, cue.start, floor, key=lambda each: each.start or 0)
            near = [c for c in done[max(floor, at - 1) : at + 1] if c.speaker == cue.speaker]
            if any((c.start or 0) < (cue.start + cue.end) / 2 < (c.end or 0) for c in near):
                at = floor = len(done)
        done.insert(at, cue)
    return done


def _is_phantom(before: Cue | None, cue: Cue, after: Cue | None) -> bool:
    """Over silence, Whisper says a word that belongs to neither sentence."""
    if cue.start is None or cue.end is None or cue.text not in listed("phantoms"):
        return False
    ended = not before or is_finished(before.text) or cue.start - (before.end or 0) >= _APART
    anew = not after or after.text[:1].isupper() or (after.start or 0) - cue.end >= _APART
    return (ended and anew) or cue.text in (each.text for each in (before, after) if each)


def _rejoin(cues: list[Cue], index: int) -> None:
    """A listener's murmur goes after the sentence that it cut in two, and loses its times."""
    teller, text = cues[index].speaker, cues[index].text
    back = next((n for n in range(index + 2, len(cues))[:2] if cues[n].speaker == teller), 0)
    murmurs = cues[index + 1 : back]
    cut = back and cues[back].text[:1].islower() and (dangles(text) or not text.islower())
    if cut and not is_finished(text) and all(m.text.count(" ") < _MURMUR_WORDS for m in murmurs):
        end = back + 1
        while (
            end < len(cues) and cues[end].speaker == teller and not is_finished(cues[end - 1].text)
        ):
            end += 1
        moved = [murmur._replace(start=None, end=None) for murmur in murmurs]
        cues[index + 1 : end] = cues[back:end] + moved
