"""Filling a review in, through the worker."""

import time
from collections.abc import Callable
from dataclasses import replace
from typing import Protocol

from core.game.game import Game
from core.players.engine_client import AnyEngineClient
from core.strategies.limits import Limits
from core.study.plan import GLANCE, Job, next_job
from core.study.review import Finding, Review
from core.study.searcher import Searcher


class ReviewStore(Protocol):
    """Where reviews are kept."""

    def recall(self, game: Game) -> Review: ...

    def keep(self, review: Review) -> None: ...


class Analyst(Searcher):
    """Searches a game's positions one by one. The work may be cancelled, and taken up again.

    `limits` has the time for the whole game.
    """

    def __init__(
        self, game: Game, engine_client: AnyEngineClient, store: ReviewStore, limits: Limits
    ) -> None:
        super().__init__(engine_client, limits)
        self._store = store
        self.review = self._kept = store.recall(game)
        if 0 < self.review.completed_in < limits.seconds:
            glanced = {
                at: finding._replace(seconds=GLANCE) for at, finding in self.review.findings.items()
            }
            self.review = Review(game, glanced)
        elif self.review.unchecked:  # As in a review that an earlier release has completed.
            self.review = self._kept = replace(self.review, completed_in=0.0)
        deep = sum(
            finding.seconds > GLANCE or finding.best.exact
            for finding in self.review.findings.values()
        )
        self._spent = limits.seconds * deep / max(len(self.review.to_search), 1) / 2

    @property
    def is_done(self) -> bool:
        return bool(self.review.completed_in)

    @property
    def progress(self) -> float:
        """The share of the work that is done, from 0 to 1."""
        seen = len(self.review.findings) / max(len(self.review.to_search), 1)
        return 1.0 if self.is_done else min(self._spent / self._limits.seconds, seen, 0.99)

    async def run(self, changed: Callable[[], None]) -> None:
        """Complete the review, calling `changed` at each step. Raises `WorkerFailed`."""
        while not self.is_done:
            began, was_loaded = time.monotonic(), self._is_loaded
            job = next_job(self.review, self._limits.seconds, self._spent)
            if job:
                self.review = await self._review_after(job, changed)
            else:
                self.review = replace(self.review, completed_in=self._limits.seconds)
                self.keep()
            changed()
            if was_loaded:  # The time to load the engine is not the review's.
                self._spent += time.monotonic() - began

    def keep(self) -> None:
        """Store the review, if it has changed."""
        if self.review is not self._kept:
            self._store.keep(self.review)
            self._kept = self.review

    async def _review_after(self, job: Job, changed: Callable[[], None]) -> Review:
        review, game = self.review, self.review.game.rewound_to(job.at)
        if not job.compares:
            best = await self.best_in(game, job.seconds, changed)
            return review.with_finding(job.at, Finding(best, job.seconds))
        suspect = review.suspects[job.at]
        moves = suspect.played.actions[0], suspect.best.actions[0]
        return review.with_comparison(job.at, await self.compare(game, moves, job.seconds, changed))
