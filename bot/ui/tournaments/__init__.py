"""A tournament in Discord: its message, its announcements, its panels and its threads."""
