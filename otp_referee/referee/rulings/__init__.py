"""Rulings on language. They know nothing of turns."""
