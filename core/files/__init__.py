"""The user's folders, atomic writes, and locks."""
