"""What a commit has promised to show in Discord: boards, pings and tournaments' messages."""
