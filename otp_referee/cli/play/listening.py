"""The tale told aloud: sentences come from the microphone, and the keyboard lays the cards."""

from otp_referee.base.errors import RefereeError
from otp_referee.cli.play.keyboard_game import KeyboardGame
from otp_referee.speech import Listener, listen


def open_microphone(game: KeyboardGame, device: str | None) -> Listener:
    """A microphone that stays deaf until the game is ready for the tale."""

    def on_silence(seconds: float) -> None:
        game.pause = seconds
        game.screen.say("play.silence", "italic yellow", seconds=int(seconds))

    table = game.table
    microphone = listen(
        lang=table.lang,
        device=device,
        silence=table.settings.patience,
        on_silence=on_silence,
        warn=lambda line: game.screen.line(line, "yellow"),
    )
    microphone.pause()
    return microphone


def take_down(game: KeyboardGame, microphone: Listener) -> None:
    """Add what is said to the tale, until the sound ends. It runs beside the keyboard."""
    try:
        for sentence in microphone:
            try:
                game.hear(sentence.text, sentence.start, sentence.end)
            except RefereeError as error:
                game.screen.line(str(error), "red")
    except RefereeError as error:
        game.screen.say("play.deaf", "red", cause=error)
