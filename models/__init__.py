"""The scripts that make the trained parts. `python -m models` runs them all."""
