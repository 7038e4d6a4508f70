"""Describing a Discord message, and answering one interaction with it."""
