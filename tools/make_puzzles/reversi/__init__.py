"""Reversi's puzzles: endings from games between the levels, solved exactly."""
