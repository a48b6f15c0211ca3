"""How well a measure does, against ratings, labels or damage."""
