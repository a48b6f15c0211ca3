"""The coherence score, and the tools to test it."""

from otp_referee.referee.options import Genre, Options

# Research is on any story, where the game is on fairy tales.
DEFAULTS = Options(genre=Genre.ANY)
