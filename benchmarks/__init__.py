"""Speed, memory and quality. `python -m benchmarks` runs the quick ones."""
