"""Runs games, lobbies, clocks and chips, without knowing of Discord."""
