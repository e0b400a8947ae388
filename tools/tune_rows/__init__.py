"""Tuning the constants of the search for five in a row."""
