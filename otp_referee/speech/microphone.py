"""The microphone, through PortAudio."""

from collections.abc import Callable, Iterator
from contextlib import closing
from itertools import count
from queue import Empty, SimpleQueue
from typing import Any

from otp_referee.base.errors import RefereeError
from otp_referee.base.imports import needing
from otp_referee.base.languages import tell
from otp_referee.speech.sound import Resampler, Samples

_BLOCK = 0.05
_UNPLUGGED_AFTER, _MUTE_AFTER = 5, 3  # seconds


def microphone(device: str | int | None, warn: Callable[[str], None]) -> Iterator[Samples]:
    """What a microphone hears. It is looked for now, and opened when the first sound is asked."""
    try:
        audio = needing("sounddevice", "speech")
    except OSError:
        raise RefereeError(tell("speech.no_portaudio")) from None
    if isinstance(device, str) and device.isdecimal():
        device = int(device)
    elif isinstance(device, str):
        device = _named(audio, device)
    try:
        rate = int(audio.query_devices(device, "input")["default_samplerate"])
    except (audio.PortAudioError, ValueError):
        devices = enumerate(audio.query_devices())
        inputs = [f"{n} ({each['name']})" for n, each in devices if each["max_input_channels"]]
        key = "speech.choose_microphone" if inputs else "speech.no_microphone"
        raise RefereeError(tell(key, inputs=", ".join(inputs))) from None
    return _heard(audio, device, rate, warn)


def _named(audio: Any, name: str) -> int | str:
    """Windows lists a microphone once for each of its audio systems, the usual one first."""
    fitting = [
        (number, each)
        for number, each in enumerate(audio.query_devices())
        if each["max_input_channels"] and name.casefold() in each["name"].casefold()
    ]
    system = [(n, each) for n, each in fitting if each["hostapi"] == fitting[0][1]["hostapi"]]
    exact = [(n, each) for n, each in system if each["name"].casefold() == name.casefold()]
    # PortAudio's own search has the last word, and refuses a name that two microphones share.
    return (exact or system)[0][0] if len(exact or system) == 1 else name


def _heard(
    audio: Any, device: str | int | None, rate: int, warn: Callable[[str], None]
) -> Iterator[Samples]:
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
            is_mute = True
            for number in count(1):
                block = blocks.get(timeout=_UNPLUGGED_AFTER)
                # No error: a headset with a noise gate sends zeros too, until someone speaks.
                is_mute = is_mute and not any(block)
                if is_mute and number == round(_MUTE_AFTER / _BLOCK):
                    warn(tell("speech.mute"))
                yield from resample(block)
    except audio.PortAudioError as error:
        raise RefereeError(tell("speech.microphone_failed", cause=error.args[0])) from None
    except Empty:
        raise RefereeError(tell("speech.unplugged")) from None
