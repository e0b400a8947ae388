"""The classic Reversi opponents."""
