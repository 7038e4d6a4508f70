"""Card Craps: private Craps with cards for dice, where the players bet against each other."""

from games.craps.rules import Craps

RULES = Craps()
