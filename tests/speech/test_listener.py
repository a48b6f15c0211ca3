import sys
import threading
import types
from itertools import pairwise

import numpy as np
import pytest

from otp_referee import RefereeError
from otp_referee.speech import Listener, listen
from otp_referee.speech.voice import LONGEST, VoiceDetector

av = pytest.importorskip("av")
KING = "The old king lived in a castle."
QUEEN = "The queen went into the forest."


def test_a_silence_is_warned_of_while_it_lasts_and_a_short_pause_is_not(voice):
    warnings = []
    with Listener("en", on_silence=warnings.append) as listener:
        listener.push(voice(9, KING, 3, QUEEN, 6))
        assert warnings == []
        listener.push(voice(1.5))
        assert len(warnings) == 1
        listener.push(voice(1.5, KING))
    sentences = list(listener)
    assert len(warnings) == 1
    assert ["king" in each.text for each in sentences] == [True, False, True]
    gaps = [after.start - before.end for before, after in pairwise(sentences)]
    assert gaps == pytest.approx([3, 9], abs=0.3)


def test_a_sentence_comes_without_waiting_for_the_next(voice):
    with Listener() as listener:
        pcm = voice(QUEEN, 2)
        for start in range(0, len(pcm), 777):  # even in the middle of a sample
            listener.push(pcm[start : start + 777])
        assert "forest" in next(iter(listener)).text
        assert listener.lang == "en"


def test_a_pause_hears_nothing_and_stops_the_clock(voice):
    warnings = []
    with Listener("en", on_silence=warnings.append) as listener:
        listener.push(voice(KING, 5))
        listener.pause()
        listener.push(voice("We must vote on this card.", 20))
        listener.resume()
        listener.push(voice(4, QUEEN))
    king, queen = listener
    assert queen.start - king.end == pytest.approx(4, abs=0.3)
    assert warnings == []


@pytest.mark.parametrize("loudness", [0, 3000])
def test_a_minute_of_silence_or_noise_says_nothing(loudness):
    with Listener() as listener:
        listener.push(
            np.random.default_rng(0).normal(0, loudness, 60 * 16000).astype("<i2").tobytes()
        )
    assert list(listener) == []


def test_a_teller_who_never_breathes_is_cut_and_nothing_is_lost(voice):
    samples = np.frombuffer(voice(*["and the king ran on"] * 20), "<i2").astype(np.float32) / 32768
    detector = VoiceDetector()
    utterances = [*detector.hear(samples), *detector.stop()]
    assert all(each.end - each.start <= LONGEST for each in utterances)
    assert sum(len(each.samples) for each in utterances) > 0.98 * len(samples)


def test_a_faint_voice_is_heard(voice):
    samples = np.frombuffer(voice(1, QUEEN, 1), "<i2").astype(np.float32) / 32768
    (utterance,) = VoiceDetector().hear(samples / 1000)
    assert utterance.end - utterance.start == pytest.approx(len(samples) / 16000 - 2, abs=0.3)


def test_a_recording_that_ends_just_after_the_voice_does_not_break_off(voice):
    def breaks_off(pcm):
        detector, samples = VoiceDetector(), np.frombuffer(pcm, "<i2").astype(np.float32) / 32768
        (utterance,) = [*detector.hear(samples), *detector.stop()]
        return utterance.breaks_off

    assert [breaks_off(voice(QUEEN, 0.22)), breaks_off(voice(QUEEN)[:40_000])] == [False, True]


def record(path, codec, pcm):
    frame = av.AudioFrame.from_ndarray(np.frombuffer(pcm, "<i2")[None], format="s16", layout="mono")
    frame.sample_rate = 16000
    with av.open(str(path), "w") as file:
        track = file.add_stream(codec, rate=48000)
        file.mux([*track.encode(frame), *track.encode(None)])


@pytest.mark.parametrize(
    ("suffix", "codec"), [("mp3", "mp3"), ("m4a", "aac"), ("ogg", "libopus"), ("webm", "libopus")]
)
def test_recordings_are_told_from_text_by_their_content(voice, tmp_path, suffix, codec):
    from otp_referee.cli.narration import open_narration

    record(path := tmp_path / f"tale.{suffix}", codec, voice(1, QUEEN, 1))
    (sentence,) = open_narration(path.rename(tmp_path / "tale"), format=None, lang="en")
    assert "forest" in sentence.text
    assert sentence.start == pytest.approx(1, abs=0.3)


def test_a_microphone_is_heard_at_its_own_rate_and_released(voice, monkeypatch):
    released = threading.Event()
    pcm = np.frombuffer(voice(QUEEN, 2), "<i2").repeat(3).tobytes()

    def open_stream(callback, samplerate, **_):
        def play():
            callback(pcm)
            while not released.wait(0.05):
                callback(bytes(samplerate // 10))

        return types.SimpleNamespace(start=threading.Thread(target=play).start, close=released.set)

    device = types.SimpleNamespace(
        query_devices=lambda *_: {"default_samplerate": 48000.0},
        RawInputStream=open_stream,
        PortAudioError=OSError,
    )
    monkeypatch.setitem(sys.modules, "sounddevice", device)
    with listen(lang="en") as listener:
        assert "forest" in next(iter(listener)).text
    assert released.wait(60)


def test_a_missing_extra_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "sounddevice", None)
    with pytest.raises(RefereeError, match=r"pip install ..\[speech\]"):
        listen()


def test_a_playlist_opens_no_other_file(voice, tmp_path):
    record(tmp_path / "private.mp3", "mp3", voice(QUEEN))
    (playlist := tmp_path / "list").write_text("ffconcat version 1.0\nfile private.mp3\n")
    with (
        pytest.MonkeyPatch.context() as patch,
        pytest.raises(RefereeError, match="not a recording"),
    ):
        patch.chdir(tmp_path)
        listen(playlist)


def test_an_impossible_sample_rate_is_refused():
    with pytest.raises(RefereeError, match="sample rate"):
        Listener().push(b"\0\0", rate=3)
