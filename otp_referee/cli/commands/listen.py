"""`referee listen`"""

import json
import sys
import threading
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from otp_referee.base.errors import RefereeError
from otp_referee.base.files import check_output, write_errors, write_whole
from otp_referee.base.languages import tell
from otp_referee.cli.narration import SpokenNarration, warn_of_silence
from otp_referee.cli.options import (
    AsJson,
    DeckFile,
    HowStrict,
    Lang,
    Overwrite,
    Silence,
    Without,
    warn,
)
from otp_referee.cli.watching import Book, Hands, Outputs, Recap, Teller, Watch
from otp_referee.game.grounds import USUAL_SILENCE, Ground
from otp_referee.referee.options import Options
from otp_referee.transcript.sentence import Sentence

if TYPE_CHECKING:
    from otp_referee.speech import Listener

_SAVED_VERSION = 1

Recording = Annotated[
    Path | None,
    typer.Argument(
        metavar="[FILE]", help="A recording, or - for piped sound. Else the microphone."
    ),
]
Device = Annotated[
    str | None, typer.Option(metavar="NAME", help="A microphone's number, or part of its name.")
]
Save = Annotated[
    Path | None, typer.Option(metavar="FILE", help="Write the timed transcript, as JSON Lines.")
]


def listen(
    file: Recording = None,
    lang: Lang = None,
    deck: DeckFile = None,
    hand: Hands = None,
    teller: Teller = None,
    strictness: HowStrict = Options.strictness,
    without: Without = None,
    silence: Silence = USUAL_SILENCE,
    device: Device = None,
    save: Save = None,
    book: Book = None,
    overwrite: Overwrite = False,
    recap: Recap = False,
    as_json: AsJson = False,
) -> None:
    """Referee a tale, or follow a game, by ear. Nothing that is said leaves this machine."""
    from otp_referee import speech
    from otp_referee.cli.draft_line import DraftLine

    options = Options(strictness, tuple(without or ()), silence)
    outputs = Outputs(recap, as_json, book, overwrite, inputs=[file, deck, save])
    table = Watch(lang, deck, hand, teller, options, outputs)
    if save:
        if book and book.resolve() == save.resolve():
            raise RefereeError(tell("speech.one_file_for_two", name=save))
        check_output(save, overwrite=overwrite, inputs=[file, deck])
    piped = str(file) == "-"
    is_live = file is None or piped
    warns = is_live and Ground.SILENCE not in options.without
    drafts = DraftLine(table.lang, table.deck) if is_live and DraftLine.can_show() else None
    with speech.listen(
        sys.stdin.buffer if piped else file,
        lang=table.lang,
        device=device,
        silence=silence,
        on_silence=warn_of_silence if warns else None,
        on_draft=drafts.show if drafts else None,
        warn=warn,
    ) as listener:
        table.warm_up()
        if file is None:
            warn(tell("speech.listening"))
            warn(tell("following.how_to_toggle"))
            threading.Thread(target=_obey_keyboard, args=[listener, table], daemon=True).start()
        narration = SpokenNarration(tell("transcript.stdin") if piped else str(file), listener)
        sentences = drafts.giving_way(narration) if drafts else narration
        table.follow(_saved(sentences, save, overwrite) if save else sentences, narration.lang)


def _obey_keyboard(listener: "Listener", table: Watch) -> None:
    for line in sys.stdin.buffer:
        if table.toggle(line.decode(errors="replace")):
            continue
        if listener.paused:
            listener.resume()
        else:
            listener.pause()
        warn(tell("speech.paused" if listener.paused else "speech.listening"))


def _saved(sentences: Iterable[Sentence], path: Path, overwrite: bool) -> Iterator[Sentence]:
    """Each line is on disk before its verdict, so that Ctrl-C loses none.

    An older file is replaced only once there is a sentence to put in its place.
    """
    for index, sentence in enumerate(sentences):
        record = {"version": _SAVED_VERSION, **sentence.to_dict()}
        line = f"{json.dumps(record, ensure_ascii=False)}\n".encode()
        if index:
            with write_errors(path), path.open("ab") as file:
                file.write(line)
        else:
            write_whole(path, line, overwrite=overwrite)
        yield sentence
