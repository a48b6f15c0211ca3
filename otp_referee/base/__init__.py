"""Errors, text, messages per language, and the cache."""
