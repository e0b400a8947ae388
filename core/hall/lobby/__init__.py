"""Challenges, and what the lobby shows."""
