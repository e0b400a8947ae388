"""The words for what `core` reports, in the user's language, alike on screens and in commands.

A function that takes a `game` calls the sides as that game's screen does: X and O, perhaps.
"""

# The names below serve only the screens that still say `from tui import wording`. They can go once
# those import from this package's modules.

from tui.wording.text import capitalised
from tui.wording.text import progress_bar as bar

__all__ = ["bar", "capitalised", "count"]


def count(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"
