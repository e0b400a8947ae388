"""Lessons and puzzles: what is asked, how a move is judged, and what to practise next."""
