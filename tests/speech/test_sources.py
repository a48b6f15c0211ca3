"""Microphones and recordings that are not as they should be."""

import io
import sys
import types
from itertools import islice

import numpy as np
import pytest

from otp_referee import RefereeError
from otp_referee.speech.microphone import microphone
from otp_referee.speech.sound import recording

av = pytest.importorskip("av")
WINDOWS = [
    ("Microphone (USB Audio)", 0),
    ("Microphone Array (Realtek)", 0),
    ("Microphone (USB Audio)", 1),
    ("Microphone (USB Audio)", 2),
]


def plug_in(monkeypatch, blocks):
    """Stand in for PortAudio, and give the list of the devices that get opened."""
    devices = [
        {"name": name, "hostapi": system, "max_input_channels": 1, "default_samplerate": 16000}
        for name, system in WINDOWS
    ]
    opened = []

    def query(device=None, kind=None):
        if isinstance(device, str):
            raise ValueError("Multiple input devices found")
        return devices[device or 0] if kind else devices

    def open_stream(device, callback, **_):
        opened.append(device)
        return types.SimpleNamespace(start=lambda: [*map(callback, blocks)], close=lambda: None)

    audio = {"query_devices": query, "RawInputStream": open_stream, "PortAudioError": OSError}
    monkeypatch.setitem(sys.modules, "sounddevice", types.SimpleNamespace(**audio))
    return opened


def test_a_name_that_several_audio_systems_share_is_found(monkeypatch):
    opened = plug_in(monkeypatch, [bytes(1600)])
    for name in ("usb", "Realtek"):
        next(microphone(name, pytest.fail))
    assert opened == [0, 1]
    with pytest.raises(RefereeError, match=r"choose among 0 \(Microphone"):
        microphone("microphone", pytest.fail)


@pytest.mark.parametrize(("first", "count"), [(b"\0\0", 1), (b"\1\0", 0)])
def test_a_microphone_that_only_sends_zeros_is_reported_once(monkeypatch, first, count):
    plug_in(monkeypatch, [first * 800, *[bytes(1600)] * 200])
    warnings = []
    assert len([*islice(microphone(None, warnings.append), 200)]) == 200
    assert ["no sound at all" in warning for warning in warnings] == [True] * count


def tone(rate, layout="mono"):
    """Two seconds, as packets of AAC that can be laid end to end."""
    values = (8000 * np.sin(np.arange(2 * rate) / 9)).astype("<i2")
    frame = av.AudioFrame.from_ndarray(values[None], format="s16", layout="mono")
    frame.sample_rate = rate
    with av.open(file := io.BytesIO(), "w", format="adts") as container:
        track = container.add_stream("aac", rate=rate, layout=layout)
        container.mux([*track.encode(frame), *track.encode(None)])
    return file.getvalue()


def seconds(content, warn):
    return sum(map(len, recording(io.BytesIO(content), "tale.aac", warn))) / 16000


def test_a_change_of_rate_is_read_to_the_end():
    assert seconds(tone(44100) + tone(22050, "stereo"), pytest.fail) == pytest.approx(4, abs=0.2)


def test_a_bad_packet_is_skipped_and_reported():
    content, warnings = bytearray(tone(44100)), []
    with av.open(io.BytesIO(content)) as container:
        packet = [*container.demux()][50]
    content[packet.pos + 7 : packet.pos + packet.size] = b"\x55" * (packet.size - 7)
    assert seconds(content, warnings.append) == pytest.approx(2, abs=0.1)
    assert warnings == ["tale.aac is damaged at 1 s: what cannot be read is skipped."]
