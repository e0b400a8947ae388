"""The coach's reasons in the games that are won by a row."""
