"""Each module here is a command, and holds a function of its own name."""
