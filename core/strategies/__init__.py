"""What an opponent is, and the classic ones in plain Python."""
