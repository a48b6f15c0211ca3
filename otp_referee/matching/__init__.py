"""The fast matcher: candidate cards in microseconds, with no neural model."""
