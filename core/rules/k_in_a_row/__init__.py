"""Tic-tac-toe, Gomoku and Renju: one family, k in a row."""
