"""The microphone, through PortAudio."""

from collections.abc import Iterator
from contextlib import closing
from queue import Empty, SimpleQueue
from typing import Any

from otp_referee.base.errors import RefereeError
from otp_referee.base.imports import needing
from otp_referee.base.languages import tell
from otp_referee.speech.sound import Resampler, Samples

_BLOCK = 0.05
_UNPLUGGED_AFTER = 5


def microphone(device: str | int | None = None) -> Iterator[Samples]:
    """What a microphone hears. It is looked for now, and opened when the first sound is asked."""
    try:
        audio = needing("sounddevice", "speech")
    except OSError:
        raise RefereeError(tell("speech.no_portaudio")) from None
    if isinstance(device, str) and device.isdecimal():
        device = int(device)
    try:
        rate = int(audio.query_devices(device, "input")["default_samplerate"])
    except (audio.PortAudioError, ValueError):
        devices = enumerate(audio.query_devices())
        inputs = [f"{n} ({each['name']})" for n, each in devices if each["max_input_channels"]]
        key = "speech.choose_microphone" if inputs else "speech.no_microphone"
        raise RefereeError(tell(key, inputs=", ".join(inputs))) from None
    return _heard(audio, device, rate)


def _heard(audio: Any, device: str | int | None, rate: int) -> Iterator[Samples]:
    blocks: SimpleQueue[bytes] = SimpleQueue()
    resample = Resampler(rate)
    try:
        stream = audio.RawInputStream(
            device=device,
            samplerate=rate,
            blocksize=int(rate * _BLOCK),
            channels=1,
            dtype="int16",
            callback=lambda block, *_: blocks.put(bytes(block)),
        )
        with closing(stream):
            stream.start()
            while True:
                yield from resample(blocks.get(timeout=_UNPLUGGED_AFTER))
    except audio.PortAudioError as error:
        raise RefereeError(tell("speech.microphone_failed", cause=error.args[0])) from None
    except Empty:
        raise RefereeError(tell("speech.unplugged")) from None
