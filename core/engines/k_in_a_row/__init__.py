"""The engine for five in a row: Gomoku and Renju."""
