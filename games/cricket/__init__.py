"""Card Cricket."""

from games.cricket.rules import Cricket

RULES = Cricket()
