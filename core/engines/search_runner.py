"""Running a search in another thread, so that this one can end it in time and pass news on."""

import time
from collections.abc import Callable, Iterator
from concurrent.futures import wait
from contextlib import suppress
from dataclasses import replace

from core.engines.loading import POLL_SECONDS, run_in_background
from core.engines.search_threads import SearchInterrupted, SearchThreads
from core.rules.actions import Action
from core.strategies.analysis import Analysis
from core.strategies.strategy import Turn

_NEWS_SECONDS = 0.15  # As often as an eye can follow, and a slow link can carry.

#: A search gives the move that it turns to, or a new view of the position. It begins with a view.
SearchUpdate = Action | Analysis


def run_search(
    turn: Turn, team: SearchThreads, search: Iterator[SearchUpdate], nodes: Callable[[], int]
) -> Analysis:
    """The last view. Raises `Stopped`."""
    began = time.perf_counter()
    deadline, next_news = began + turn.limits.seconds, began + _NEWS_SECONDS
    analysis = next(it for it in search if isinstance(it, Analysis))
    examining: Action | None = None

    def follow() -> None:
        nonlocal analysis, examining
        with suppress(SearchInterrupted):
            for news in search:
                if isinstance(news, Analysis):
                    analysis = news
                else:
                    examining = news

    work = run_in_background(follow)
    try:
        while (now := time.perf_counter()) < deadline and not work.done():
            turn.check_stop()
            if now >= next_news:
                next_news = now + _NEWS_SECONDS
                turn.reporting(replace(analysis, nodes=nodes()))
                if examining:
                    turn.examining(examining)
            wait([work], min(POLL_SECONDS, deadline - now))
    finally:
        team.interrupt()
        work.result()
    turn.reporting(analysis := replace(analysis, nodes=nodes()))
    return analysis
