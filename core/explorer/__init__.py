"""What the library's games, the names of the openings and the book say about a position."""
