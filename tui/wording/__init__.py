"""The words for what `core` reports, in the user's language, alike on screens and in commands.

A function that takes a `game` calls the sides as that game's screen does: X and O, perhaps.
"""

# The names below serve only the modules that still say `from tui import wording`. They can go once
# those import from this package's modules.

from tui.wording.games import word_summary as summary
from tui.wording.text import capitalised
from tui.wording.text import progress_bar as bar
from tui.wording.times import word_age as when
from tui.wording.times import word_duration as span

__all__ = ["bar", "capitalised", "count", "span", "summary", "when"]


def count(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"
