"""Parlour, the Discord bot."""
