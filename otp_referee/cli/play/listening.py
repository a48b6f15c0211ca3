"""The tale told aloud: sentences come from the microphone, and the keyboard lays the cards."""

from otp_referee.base.errors import RefereeError
from otp_referee.cli.play.sitting import Sitting
from otp_referee.speech import Listener, listen


def open_ears(sitting: Sitting, device: str | None) -> Listener:
    """A microphone that stays deaf until the sitting is ready for the tale."""

    def on_silence(seconds: float) -> None:
        sitting.pause = seconds
        sitting.screen.say("play.silence", "italic yellow", seconds=int(seconds))

    table = sitting.table
    ears = listen(
        lang=table.lang, device=device, silence=table.settings.silence, on_silence=on_silence
    )
    ears.pause()
    return ears


def take_down(sitting: Sitting, ears: Listener) -> None:
    """Add what is said to the tale, until the sound ends. It runs beside the keyboard."""
    try:
        for sentence in ears:
            try:
                sitting.hear(sentence.text, sentence.start, sentence.end)
            except RefereeError as error:
                sitting.screen.line(str(error), "red")
    except RefereeError as error:
        sitting.screen.say("play.deaf", "red", cause=error)
