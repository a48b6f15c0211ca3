"""The rules, R1 to R23, as a pure model that knows nothing of language or screens."""
