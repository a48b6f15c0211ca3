import io
import shutil
import subprocess
from functools import cache

import numpy as np
import pytest

from otp_referee.speech.sound import recording


@pytest.fixture(scope="session")
def voice():
    """16 kHz PCM: espeak-ng says each text, and each number is so many seconds of quiet."""
    if not shutil.which("espeak-ng"):
        pytest.skip("espeak-ng is not installed")
    pytest.importorskip("av")

    @cache
    def piece(part, lang):
        if not isinstance(part, str):
            return bytes(2 * int(16000 * part))
        command = ["espeak-ng", "-v", lang, "-s", "145", "-z", "--stdout"]
        wav = subprocess.run(command, input=part.encode(), capture_output=True, check=True).stdout
        samples = np.concatenate([*recording(io.BytesIO(wav), part, pytest.fail)])
        loud = (abs(samples) > 0.01).nonzero()[0]
        return (samples[loud[0] : loud[-1]] * 32767).astype("<i2").tobytes()

    return lambda *parts, lang="en-us": b"".join(piece(part, lang) for part in parts)
