"""Words per language: forms, synonyms, kinds and idioms."""
