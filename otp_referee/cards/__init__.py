"""Cards, decks and deck files."""
