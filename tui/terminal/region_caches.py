"""Doing without the caches of Textual's regions, where memory counts for more.

They keep thousands of results, each of which takes about a microsecond to work out again.

Private to Textual: that the methods of `Region` are wrapped in `lru_cache`.
"""

from textual.geometry import Region


def turn_off_region_caches() -> None:
    for name, method in list(vars(Region).items()):
        if hasattr(method, "cache_info"):
            setattr(Region, name, method.__wrapped__)
