"""Chips: reading amounts, moving them, and the commands that give and take them."""
