"""Saved games: their format, their folder, writing them and reading them back."""
