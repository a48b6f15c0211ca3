"""Scores as HTML."""
