"""A small Discord on 127.0.0.1, for the real discord.py transport and the real `parlour run` process."""
