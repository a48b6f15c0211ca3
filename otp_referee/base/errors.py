"""The one error that users are meant to read."""


class RefereeError(Exception):
    """Bad input or a missing part. The message is one line that names the cause and the place."""
