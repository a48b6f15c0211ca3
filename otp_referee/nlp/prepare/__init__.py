"""What runs once, in a process of its own, to make a fetched model ready for use."""
