"""Background tasks and child processes. Nothing here knows of games or of Discord."""
