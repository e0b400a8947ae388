"""The front door: choosing a game and its players."""
