"""Utterances into sentences. A pause ends a sentence only if the words let it."""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import accumulate, pairwise

from otp_referee.base.languages import detect_language
from otp_referee.speech.recogniser import Word
from otp_referee.speech.sound import RATE
from otp_referee.speech.spelling import in_words, is_hesitation, leads_on
from otp_referee.speech.tape import Tape
from otp_referee.speech.voice import Utterance
from otp_referee.transcript.boundaries import is_finished, sentence_ends
from otp_referee.transcript.clauses import clause_ends
from otp_referee.transcript.sentence import Sentence

# Seconds of quiet that end a sentence: after a doubtful full stop, after none, and after a word
# that calls for another. All are short of a silence (R16).
PATIENCES = _DOUBTFUL, _UNFINISHED, _LEADING_ON = 1.5, 2.5, 4.0
_SURE_STOP = 0.75
# Seconds of voice that are speech, and so no silence, even if no word of it is made out.
_MUMBLE = 1.0
_TELLING_WORDS = 4
_RUN_ON = 40  # words, after which a pause at a comma ends a sentence too


class Scribe:
    """With no `lang`, it settles on that of the first sentence that shows one.

    Its sentences do not depend on whether it was asked for drafts.
    """

    def __init__(self, lang: str | None) -> None:
        self.lang = lang
        self._tape = self._draft = Tape()
        # How much of the utterance under way the draft has, and whether it heard that as a whole.
        self.drafted, self._is_whole = 0, False
        self._mumbled = False

    @property
    def unfinished(self) -> str:
        """The words that are in no sentence yet."""
        return self._written((self._draft if self.drafted else self._tape).words).rstrip(".")

    def draft(self, so_far: Utterance) -> None:
        """Hear the utterance under way: only its end, unless it may be over."""
        self._is_whole = so_far.has_stopped or not self.drafted
        if self._is_whole:
            self._draft = self._tape.extended(so_far, self.lang)
        else:
            self._draft = self._draft.extended(so_far, self.lang, skipping=self.drafted)
        self.drafted = len(so_far.samples)

    def hear(self, utterance: Utterance) -> list[Sentence]:
        before, origin = self._tape, self._draft.splices[-1][1].origin if self.drafted else 0.0
        is_same = (
            self.drafted == len(utterance.samples) and abs(origin - utterance.origin) < 1 / RATE
        )
        is_heard = is_same and self._is_whole
        tape = self._draft if is_heard else before.extended(utterance, self.lang)
        self._tape, self.drafted = tape, 0
        if not tape.ends_in_words:
            # A cough is no part of the sentence.
            self._tape = before
            waited = before.words and utterance.end - before.times(before.words[-1])[1]
            done = self.flush() if waited and waited >= _LEADING_ON else []
            self._mumbled |= not self._tape.words and utterance.end - utterance.start > _MUMBLE
            return done
        if not self.lang and len(tape.words) >= _TELLING_WORDS:
            self.lang = detect_language(_joined(tape.words))
        ends = self._ends()
        return self._give(ends if utterance.has_stopped and not self._patience() else ends[:-1])

    def wait(self, quiet: float) -> list[Sentence]:
        """Nobody has spoken for so many seconds."""
        self.drafted = 0
        return self.flush() if self._tape.words and quiet >= self._patience() else []

    def flush(self) -> list[Sentence]:
        self.drafted = 0
        return self._give(self._ends())

    def _patience(self) -> float:
        text = _joined(self._tape.words)
        is_sure = self._tape.words[-1].mark_chance >= _SURE_STOP
        if is_sure and len(self._tape.words) >= _RUN_ON:
            return 0.0
        if leads_on(text, self.lang):
            return _LEADING_ON
        if not is_finished(text):
            return _UNFINISHED
        return 0.0 if is_sure else _DOUBTFUL

    def _ends(self) -> list[int]:
        """After how many words each sentence ends, the last one too."""
        words = self._tape.words
        text, cuts = _joined(words), list[int]()
        for start, end in pairwise([0, *sentence_ends(text), len(text)]):
            cuts += [*(start + cut for cut in clause_ends(text[start:end], self.lang)), end]
        offsets = list(accumulate(len(word.text) + 1 for word in words))
        return sorted({bisect_left(offsets, cut) + 1 for cut in cuts}) if words else []

    def _give(self, ends: list[int]) -> list[Sentence]:
        tape, done = self._tape, []
        for first, last in pairwise([0, *ends]):
            words = tape.words[first:last]
            if len(words) == 1 and is_hesitation(words[0].text, self.lang):
                continue
            start = None if self._mumbled else tape.times(words[0])[0]
            done.append(Sentence(self._written(words), None, start, tape.times(words[-1])[1]))
            self._mumbled = False
        if ends:
            self._tape = tape.without(ends[-1]) if ends[-1] < len(tape.words) else Tape()
        return done

    def _written(self, words: Sequence[Word]) -> str:
        text = _joined(words).removesuffix("...").rstrip()
        text = in_words(text, self.lang) if self.lang else text
        return text[:1].upper() + text[1:]


def _joined(words: Sequence[Word]) -> str:
    return " ".join(word.text for word in words)
