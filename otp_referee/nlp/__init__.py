"""spaCy and the neural models, loaded on first use."""
