"""Card Craps."""

from games.craps.rules import Craps

RULES = Craps()
