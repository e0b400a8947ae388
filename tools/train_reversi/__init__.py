"""Trains the Reversi evaluation on the games of the engine itself."""
