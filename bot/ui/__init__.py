"""Discord: commands, controls and the board message."""
