"""Mode select: choosing a game and its players."""
