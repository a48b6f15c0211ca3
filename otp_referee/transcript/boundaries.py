"""Where punctuation ends a sentence. Texts here are on one line, with single spaces."""

import re
from collections.abc import Iterator

from otp_referee.base.languages import LANGUAGES, common_words
from otp_referee.base.text import LONGEST_SENTENCE, fold
from otp_referee.transcript.vocabulary import listed, matches

_EMOJI = "[\u2600-\u27bf\U0001f000-\U0001faff][\ufe0f\u200d]*"
_STOP = re.compile(
    rf"""([.!?…](?: ?[.!?…])*+|{_EMOJI})((?: ?(?:[»”›)\]]|'')|["'’*_])*+)(?: ?{_EMOJI})*+"""
)
# Recognisers time the pieces of "l'épée" apart, and punctuation apart from its word.
_GLUED = re.compile(
    r"(?:\b(?:[cdjlmnst]|\w*qu)['’] \w|\w (?:['’][a-zà-ÿ]|[.,](?!\.)))", re.IGNORECASE
)
_WORD = re.compile(r"[^\W_]+(?:['’-][^\W_]+)*")
_LAST_WORD = re.compile(r"[^\W_][\w.'’-]*$")
_PUNCTUATION = re.compile(r"[,;:!?…]|\.(?!\w)")
_OPENERS = tuple("«“‹—–―")
_CLOSERS = "»”’\"'"
_TAG_WORDS = 4
_NEAR = 60


def sentence_ends(text: str) -> Iterator[int]:
    """The offsets at which a sentence ends and another follows."""
    start = 0
    for stop in _STOP.finditer(text):
        end = stop.end()
        sentence = text[max(start, end - LONGEST_SENTENCE) : end]
        if text.startswith(' " ', end) and sentence.count('"') % 2:
            end += 2  # Tokenised text sets even a closing quote apart.
        if end < len(text) and _ends(sentence, stop, text[end : end + _NEAR]):
            yield end
            start = end


def is_finished(text: str) -> bool:
    """Whether the text ends in final punctuation, and not on an abbreviation such as "Mr."."""
    stops = list(_STOP.finditer(text, max(0, len(text) - _NEAR)))
    final = bool(stops) and stops[-1].end() == len(text) and stops[-1][0][0] in ".!?…"
    return final and not _is_title(stops[-1])


def gap_between(before: str, after: str) -> str:
    """The space that goes between two cues, or nothing inside a word."""
    found = before and _GLUED.search(f"{before[-8:].rpartition(' ')[2]} {after[:2]}")
    return "" if not before or (found and not after[1:2].isupper()) else " "


def unhyphenated(line: str, below: str) -> str | None:
    """Two lines as one, if a word is cut between them."""
    cut = line.endswith(("-", "\xad")) and re.search(r"([^\W\d]+).$", line[-_NEAR:])
    if not cut or not (rest := re.match(r"[a-zà-ÿœ]+", below)):
        return None
    return line[:-1] + "-" * matches("hyphened", f"{cut[1]}-{rest[0]}") + below


def may_become_tag(text: str, end: int) -> bool:
    """Whether what follows a quotation is too short to tell: "Molly" may go on with "asked"."""
    return text[end - 1] in _CLOSERS and text.count(" ", end) < _TAG_WORDS and is_bare(text[end:])


def is_bare(text: str) -> bool:
    """Whether the text has no punctuation, as some recognisers give it."""
    return not _PUNCTUATION.search(text)


def dangles(text: str) -> bool:
    """Whether the text stops where no sentence can."""
    return text.endswith((",", ";", ":", "«", "“", "(")) or (
        text[-_NEAR:].rpartition(" ")[2] in listed("dangling")
    )


def opens_sentence(text: str) -> bool:
    """Whether the text starts on a little word with a capital, which no name explains."""
    word = _WORD.match(text)
    return bool(
        word and word[0].istitle() and word[0].partition("'")[0] != "I" and _is_little(word[0])
    )


def _is_little(word: str) -> bool:
    return any(fold(word).partition(" ")[0] in common_words(lang) for lang in LANGUAGES)


def _word_before(stop: re.Match[str]) -> str:
    word = _LAST_WORD.search(stop.string, max(0, stop.start() - 20), stop.start())
    return word[0] if word else ""


def _is_title(stop: re.Match[str]) -> bool:
    if stop[0] != ".":
        return False
    word = _word_before(stop)
    return word in listed("titles") or (len(word) > 1 and word.capitalize() in listed("titles"))


def _ends(sentence: str, stop: re.Match[str], after: str) -> bool:
    marks, closers = stop.groups()
    if marks[0] not in ".!?…":  # An emoji, which may also stand for a word.
        return after.lstrip()[:2].istitle() and not dangles(
            stop.string[: stop.start()][-_NEAR:].strip().lower()
        )
    if not after.startswith(" "):
        head, before = _WORD.match(after), _word_before(stop)
        lower = (
            head and len(marks) == 1 and not closers and sentence.islower() and _is_little(head[0])
        )
        glued = (after[:2].istitle() and after[:2].isalpha()) or (lower and len(before) > 2)
        return bool(glued) and before[-2:].islower() and not _is_title(stop)
    after = after[1:]
    first = _WORD.search(after)
    if not first or after.startswith((",", ";", ":")) or not _WORD.search(sentence):
        return False
    if _is_title(stop):
        return False
    capital = not first[0][0].islower()
    if marks == ".":
        word = _word_before(stop)
        if word in listed("abbreviations"):
            return first[0][0].isupper()
        if len(word.rpartition(".")[2]) == 1 and word.isupper() and word != "I" and not closers:
            return opens_sentence(after)  # An initial, most likely.
        if word.isdigit() and sentence.strip() == f"{word}.":
            return False  # The number of a list item.
        return capital or not closers or (sentence.islower() and not is_speech_tag(after))
    if capital:
        return not (closers and is_speech_tag(after))
    # "Ah! voilà un renard" is one sentence, unless its writer never uses capitals.
    trails_off = marks[-1] in ".…"
    return sentence.islower() and not trails_off and not is_speech_tag(after)


def is_speech_tag(after: str) -> bool:
    """Whether this says who spoke: "Jack asked.", "dit le roi", "gronda-t-il"."""
    if after.startswith((*_OPENERS, '"')):
        return False
    clause = _WORD.findall(_PUNCTUATION.split(after, maxsplit=1)[0])
    if not clause:
        return False
    verbs = listed("speech_verbs")
    if clause[0].islower() and (clause[0].partition("-")[0] in verbs or "-t-" in clause[0]):
        return True
    ends_on_verb = not verbs.isdisjoint(clause[1:][-2:])
    return len(clause) <= _TAG_WORDS and ends_on_verb and not opens_sentence(after)
