"""Lessons and puzzles, line by line."""
