"""What the tale has established so far."""
