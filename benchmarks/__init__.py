"""Measurements of speed and memory. They report figures, and never pass or fail."""
