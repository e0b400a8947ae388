"""A hall line by line: the lobby, challenges, chat, and games between guests."""
