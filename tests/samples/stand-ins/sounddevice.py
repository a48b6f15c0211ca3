"""A microphone that hears `voice.wav`, and then a quiet room."""

import threading
import time
import wave

PortAudioError = OSError


def query_devices(*_):
    with wave.open("voice.wav") as voice:
        return {"default_samplerate": voice.getframerate()}


class RawInputStream:
    def __init__(self, samplerate, blocksize, callback, **_):
        self._size, self._seconds, self._callback = blocksize, blocksize / samplerate, callback
        self._is_open = True

    def start(self):
        threading.Thread(target=self._play, daemon=True).start()

    def close(self):
        self._is_open = False

    def _play(self):
        with wave.open("voice.wav") as voice:
            while self._is_open:
                self._callback(voice.readframes(self._size).ljust(2 * self._size, b"\0"))
                time.sleep(self._seconds)
