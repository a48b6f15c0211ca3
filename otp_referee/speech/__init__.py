"""Hearing the Storyteller: a microphone or a recording, recognised on this machine."""

from otp_referee.speech.listener import Listener, listen

__all__ = ["Listener", "listen"]
