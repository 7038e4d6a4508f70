"""Seeing a cheat, and undoing what they did."""
