"""Looking after the data: privacy, tidying, check-ups and restores."""
