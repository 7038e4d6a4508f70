"""Lessons and daily puzzles."""
