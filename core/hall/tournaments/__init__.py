"""Tournaments. The club's file has who plays whom, and the scores follow from its results."""
