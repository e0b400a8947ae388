"""Runs a training for a front end: moves and calls for help in, an `attempt` to show out."""

import asyncio
from collections.abc import Callable, Coroutine

from core.errors import Reason, StonehallError, reason_of
from core.learn.attempt import Attempt, AttemptStage
from core.learn.exercise import Exercise
from core.learn.training import RatingChange, Training, TrainingKind
from core.rules.actions import Action


class Trainer:
    """Asks a training's exercises one after another, and has each move judged.

    A result is stored before `changed` is called. Only an engine's work is waited for.
    """

    def __init__(self, training: Training) -> None:
        self.training = training
        self.changed: Callable[[], None] = lambda: None
        #: None before `go_on`, while an exercise is prepared, and at the end.
        self.attempt: Attempt | None = None
        #: The exercise whose answer an engine is looking for.
        self.preparing: Exercise | None = None
        self.is_over = False
        self.rating_change: RatingChange | None = None
        #: Why the last result is not stored, or why the engine has stopped.
        self.failure: Reason | None = None
        self._task: asyncio.Task[None] | None = None

    @property
    def can_skip(self) -> bool:
        """Whether the present exercise may be left before its end."""
        return self.training.can_skip or bool(self.attempt and self.attempt.result)

    @property
    def can_hint(self) -> bool:
        """Whether a hint is on offer. A streak has none until it is lost."""
        if not self.attempt or self.attempt.stage is AttemptStage.FINISHED:
            return False
        return self.training.kind is not TrainingKind.STREAK or self.attempt.has_failed

    def go_on(self) -> None:
        """Go to the next exercise, or to the end. Raises `StonehallError`."""
        exercise = self.training.next_exercise()
        self.close()
        self.attempt = self.preparing = self.rating_change = self.failure = None
        self.is_over = exercise is None
        if exercise and self.training.needs_preparing(exercise):
            self.preparing = exercise
            self._start(self._prepare(exercise))
        elif exercise:
            self.attempt = Attempt.at(exercise)
        self.changed()

    def play(self, action: Action) -> None:
        """Try a move, in place of any wrong one on the board. Raises `IllegalAction`."""
        if self.attempt and self.attempt.stage is not AttemptStage.FINISHED:
            attempt = self.attempt.tried(action)
            self.close()
            if attempt.stage is AttemptStage.JUDGING:
                self._start(self._judge(attempt, action))
            self._show(attempt)

    def take_back(self) -> None:
        """Take back a move that is wrong, or is being judged."""
        if self.attempt and self.attempt.stage in (AttemptStage.WRONG, AttemptStage.JUDGING):
            self.close()
            self._show(self.attempt.taken_back())

    def hint(self) -> None:
        """Give one more step of the hint."""
        if self.attempt and self.can_hint:
            self.close()
            self._show(self.attempt.hinted())

    def reword(self, language: str) -> None:
        """Go on in another language, without calling `changed`. Raises `StonehallError`."""
        exercise = self.training.reword(language)
        if exercise and self.attempt:
            self.attempt = self.attempt.reworded(exercise)

    async def wait(self) -> None:
        """Return once no engine is at work."""
        if self._task:
            await asyncio.wait([self._task])

    def close(self) -> None:
        """Stop any engine's work."""
        if self._task:
            self._task.cancel()
        self._task = None

    def _show(self, attempt: Attempt) -> None:
        before, self.attempt, self.failure = self.attempt, attempt, None
        try:
            if attempt.result and not (before and before.result):
                self.rating_change = self.training.record(attempt.exercise, attempt.result)
                self.failure = self.training.store_problem
            elif before and attempt.was_helped and not (before.was_helped or attempt.result):
                self.training.note_hint(attempt.exercise)
            if attempt.stage is AttemptStage.FINISHED:
                self.training.finish(attempt.exercise)
                self.failure = self.training.store_problem
        except StonehallError as error:
            self.failure = reason_of(error)
        self.changed()

    def _start(self, work: Coroutine[None, None, None]) -> None:
        self._task = asyncio.create_task(work)

    async def _prepare(self, exercise: Exercise) -> None:
        try:
            self.attempt = Attempt.at(await self.training.prepare(exercise))
            self.preparing = None
        except StonehallError as error:
            self.failure = reason_of(error)
        self.changed()

    async def _judge(self, attempt: Attempt, action: Action) -> None:
        try:
            ruling = await attempt.exercise.judge.search_ruling(attempt.game, action)
        except StonehallError as error:
            self.attempt, self.failure = attempt.taken_back(), reason_of(error)
            self.changed()
        else:
            self._show(attempt.ruled(ruling))
