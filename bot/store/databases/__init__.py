"""Whole databases, on whichever engine they are."""
