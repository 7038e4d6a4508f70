"""Parlour, the Discord bot."""

from bot import moved

moved.install()
