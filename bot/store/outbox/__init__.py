"""What a commit has promised to show in Discord: boards and pings."""
