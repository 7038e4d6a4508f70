"""Game sessions: the one door for every action. It knows nothing of Discord."""
