"""One game from its lobby to its result."""
