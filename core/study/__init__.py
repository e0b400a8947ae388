"""Learning from a game: its review, other moves to try, and mistakes to retry."""
