"""The words for what `core` reports, in the user's language, alike on screens and in commands.

A function that takes a `game` calls the sides as that game's screen does: X and O, perhaps.
"""
