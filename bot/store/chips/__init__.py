"""The SQL for chips: the ledger, its audit, and members' daily limits."""
