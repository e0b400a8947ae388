"""Doing without the caches of Textual's strips, where memory counts for more.

A strip is a line of a widget. Each gets seven caches, which take several times its own memory. Some
hold the strip itself, so that only the garbage collector can free it.

Private to Textual: that `textual.strip` makes them with `FIFOCache`, and how it uses them.
"""

from textual import strip


class _NoCache:
    def get(self, key: object) -> None:
        return None

    def __setitem__(self, key: object, value: object) -> None:
        """Keep nothing."""


def turn_off_strip_caches() -> None:
    """Have every strip that is made from now on work out each crop and division anew."""
    no_cache = _NoCache()
    strip.FIFOCache = lambda size: no_cache  # type: ignore[attr-defined,assignment,return-value]
