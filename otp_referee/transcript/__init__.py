"""Transcripts as people have them, turned into sentences with their speaker and time."""

from otp_referee.transcript.reading import read_transcript
from otp_referee.transcript.sentence import Sentence
from otp_referee.transcript.story import split_sentences

__all__ = ["Sentence", "read_transcript", "split_sentences"]
