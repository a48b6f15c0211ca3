import pytest

from otp_referee.base.arrivals import Arrival, Lull
from otp_referee.transcript import Sentence, read_transcript
from otp_referee.transcript.reading import Reading


@pytest.fixture
def read(tmp_path):
    """The sentences of a file that holds this text, or these bytes."""

    def run(content, format=None):
        path = tmp_path / "tale"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return list(read_transcript(path, format))

    return run


@pytest.fixture
def texts(read):
    return lambda content, format=None: [sentence.text for sentence in read(content, format)]


@pytest.fixture
def stream():
    """Play a pipe with no clock: a text arrives, a number is so many idle seconds.

    Gives each sentence with the number of steps that had been taken when it came out.
    """

    def run(*steps, **options):
        taken = 0

        def events():
            nonlocal taken
            now = 0.0
            for step in steps:
                taken += 1
                now += 0 if isinstance(step, str) else step
                yield Arrival(step, now) if isinstance(step, str) else Lull(step)
            taken += 1

        followed = Reading("pipe", **options).follow(events())
        return [(taken, event) for event in followed if isinstance(event, Sentence)]

    return run
