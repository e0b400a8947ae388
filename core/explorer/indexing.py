"""Bringing the library's index up to date without holding a front end up."""

import asyncio
import time

from core.storage.library.library import Library

_SLICE_SECONDS = 0.01


async def index_new_games(library: Library) -> None:
    """Index the game files that are new or changed. Other tasks get a turn every few of them."""
    library.scan()
    pause_at = time.monotonic() + _SLICE_SECONDS
    for _file in library.catch_up():
        if time.monotonic() > pause_at:
            await asyncio.sleep(0)
            pause_at = time.monotonic() + _SLICE_SECONDS
