"""All that differs on PostgreSQL. Importing any of these modules needs the extra `postgres`."""
