"""What a command or a press is handled with."""
