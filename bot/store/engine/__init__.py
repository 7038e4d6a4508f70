"""The database itself: connections, transactions, files and migrations."""
