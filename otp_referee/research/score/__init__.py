"""The coherence of a story, and of many at once."""
