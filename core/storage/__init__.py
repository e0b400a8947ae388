"""What is kept on disk: unfinished games, slots and settings."""
