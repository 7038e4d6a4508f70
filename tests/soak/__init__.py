"""Every game at once, on a failing Discord, with the bot killed again and again."""
