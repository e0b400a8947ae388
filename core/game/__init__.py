"""A game being played: its setup, its history, and undo."""
