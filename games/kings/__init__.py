"""Kings Cribbage: cribbage hands laid like a crossword."""

from games.kings.rules import Kings

RULES = Kings()
