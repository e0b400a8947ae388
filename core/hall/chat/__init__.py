"""Chat. The lobby is a room, and so is each table."""
