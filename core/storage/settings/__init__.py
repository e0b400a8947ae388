"""The settings: which keys there are, their file, and what they mean together."""
