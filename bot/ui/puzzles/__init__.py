"""The daily puzzle's public side."""
