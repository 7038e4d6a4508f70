"""All SQL. Every function takes the transaction that it is part of."""
