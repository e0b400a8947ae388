"""Learn: the lessons and puzzles of a game, and the progress in them."""
