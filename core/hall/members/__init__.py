"""The members' names and homes, and what they ask about each other."""
