"""What is kept on disk: unfinished games, slots, the library and the settings."""
