"""A game that people run by themselves, and that the referee follows by ear."""
