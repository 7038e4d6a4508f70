"""Turns a view of a game into a picture and its description."""
