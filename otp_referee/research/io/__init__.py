"""Corpora in, scores out."""
