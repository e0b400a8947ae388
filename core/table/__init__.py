"""Runs one game: commands in, events out."""
