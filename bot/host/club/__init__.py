"""What outlasts a game: ratings, head-to-head tallies and leaderboards."""
