"""The coach's reasons in Reversi."""
