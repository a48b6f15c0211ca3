"""The tale that a command is given: a file, a pipe, a terminal or a recording."""

import re
import sys
import time
from collections.abc import Callable, Iterator
from functools import cached_property
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from otp_referee.base.arrivals import Lull, arrivals, file_arrivals
from otp_referee.base.decoding import unreadable
from otp_referee.base.errors import RefereeError
from otp_referee.base.languages import (
    check_known_language,
    detect_language,
    is_language_chosen,
    tell,
    user_language,
)
from otp_referee.base.text import words
from otp_referee.cli.options import warn
from otp_referee.game.grounds import USUAL_SILENCE
from otp_referee.transcript.detection import FORMATS
from otp_referee.transcript.reading import Reading
from otp_referee.transcript.sentence import Sentence

if TYPE_CHECKING:
    from otp_referee.speech import Listener

NarrationFile = Annotated[
    Path | None,
    typer.Argument(
        metavar="[FILE]", help="A tale, a transcript or a recording. Standard input if left out."
    ),
]
Format = Annotated[
    str | None,
    typer.Option("--format", metavar="NAME", help=f"Guessed if left out: {', '.join(FORMATS)}."),
]
_LANGUAGE_SAMPLE = 1500  # characters
# Words that a live tale says before its language is settled.
_FEWEST_WORDS, _MOST_WORDS = 3, 20
# How wav, avi, aiff, mp3, aac, ogg, flac, amr, caf, wma, webm, mkv, m4a, mp4 and mov files start.
_RECORDING = re.compile(
    rb"(?:RIFF|RF64)....(?:WAVE|AVI )|FORM....AIF|ID3[\2-\4]|\xff[\xe2-\xfd]|OggS\0|fLaC|#!AMR"
    rb"|caff\0|\x30\x26\xb2\x75|\x1a\x45\xdf\xa3|\0...(?:ftyp|moov|mdat)",
    re.DOTALL,
)


class Narration:
    """Iterate once, for the sentences as they complete."""

    def __init__(self, name: str, events: Iterator[Sentence | Lull], lang: str | None) -> None:
        self._name, self._events, self._lang = name, events, lang
        self._read_ahead: list[Sentence] = []
        self._failure: Exception | None = None

    @cached_property
    def lang(self) -> str:
        """Unless it was given, this waits for a sentence that shows it: "OK" does not."""
        return self._lang or self._detect() or user_language()

    def _detect(self) -> str | None:
        text = self._text_at_hand(lambda text: len(text) > _LANGUAGE_SAMPLE)
        check_known_language(text, self._name)
        return _shown_language(text)

    def _text_at_hand(self, enough: Callable[[str], bool]) -> str:
        text = ""
        try:
            for event in self._events:
                if isinstance(event, Sentence):
                    self._read_ahead.append(event)
                    text += event.text + " "
                if enough(text) or (isinstance(event, Lull) and _is_telling(text)):
                    break
        except RefereeError as error:
            if not text:
                raise
            self._failure = error  # The sentences before a bad line still get their verdicts.
        return text

    def __iter__(self) -> Iterator[Sentence]:
        empty = True
        for event in chain(self._read_ahead, self._events):
            if isinstance(event, Sentence):
                empty = False
                yield event
        if self._failure:
            raise self._failure
        if empty:
            warn(tell("transcript.empty", name=self._name))


def _shown_language(text: str) -> str | None:
    """By its little words or, where it has none, by the cards that it names."""
    if lang := detect_language(text):
        return lang
    from otp_referee.lexicon.deck_language import names_language

    return names_language(words(text))


def _is_telling(text: str) -> bool:
    count = len(words(text))
    return count >= _MOST_WORDS or (count >= _FEWEST_WORDS and bool(_shown_language(text)))


class SpokenNarration(Narration):
    """Its language is the one that the recogniser hears."""

    def __init__(self, name: str, listener: "Listener") -> None:
        super().__init__(name, iter(listener), listener.lang)
        self._listener = listener

    def _detect(self) -> str | None:
        text = self._text_at_hand(lambda text: bool(self._listener.lang or detect_language(text)))
        return self._listener.lang or detect_language(text)


def open_narration(
    file: Path | None,
    *,
    format: str | None,
    lang: str | None,
    live: bool = False,
    silence: float = USUAL_SILENCE,
) -> Narration:
    """With `live`, sentences get the clock's times, and a silence is warned of while it lasts."""
    if file is not None and format is None and _is_recording(file):
        from otp_referee.speech import listen

        return SpokenNarration(str(file), listen(file, lang=lang, warn=warn))
    if file is None or str(file) == "-":
        name, typed = tell("transcript.stdin"), sys.stdin.isatty()
        source = arrivals(sys.stdin.fileno(), name)
    else:
        name, typed, source = str(file), False, file_arrivals(file)
    reading = Reading(name, format=format, lang=lang, typed=typed, live=live, warn=warn)
    if typed:
        warn(tell("transcript.typing"))
    events = reading.follow(source)
    if lang and not is_language_chosen():
        events = _in_our_languages(events, name)
    return Narration(name, _warning_of_silence(events, reading, silence) if live else events, lang)


def _in_our_languages(events: Iterator[Sentence | Lull], name: str) -> Iterator[Sentence | Lull]:
    """A deck's language does not vouch for the tale's."""
    text = ""
    for event in events:
        if isinstance(event, Sentence) and len(text) < _LANGUAGE_SAMPLE:
            text += event.text + " "
            check_known_language(text, name)
        yield event


def _is_recording(file: Path) -> bool:
    try:
        if not file.is_file():  # A look into a named pipe would eat its first bytes.
            return False
        with file.open("rb") as opened:
            return bool(_RECORDING.match(opened.read(16)))
    except OSError as error:
        raise unreadable(file, error) from None


def warn_of_silence(seconds: float) -> None:
    warn(tell("transcript.silence", seconds=round(seconds)))


def _warning_of_silence(
    events: Iterator[Sentence | Lull], reading: Reading, silence: float
) -> Iterator[Sentence | Lull]:
    warned_after = None
    for event in events:
        heard_at = reading.heard_at
        silent = heard_at is not None and time.monotonic() - heard_at >= silence
        if silent and isinstance(event, Lull) and heard_at != warned_after:
            warn_of_silence(silence)
            warned_after = heard_at
        yield event
