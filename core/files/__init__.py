"""The user's folders, atomic writes, text encodings, locks, and child processes."""
