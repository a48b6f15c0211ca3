"""Turning Parakeet into graphs for ONNX Runtime. It runs once, in a process of its own."""
