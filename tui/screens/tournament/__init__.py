"""A tournament of the hall, as its players and spectators see it."""
