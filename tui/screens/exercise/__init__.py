"""The screen on which lessons and puzzles are played."""
