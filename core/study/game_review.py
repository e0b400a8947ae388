"""The engine's review of one line of a study, and retrying its mistakes."""

import asyncio
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from core.coach.explanation import Explanation
from core.errors import N_, Reason, ReasonCode, StonehallError, reason_of
from core.game.game import Game
from core.game.tree import shared_length
from core.players.engine_client import WorkerFailed
from core.rules.actions import Action
from core.rules.position import Colour
from core.strategies.analysis import Line
from core.study.analyst import Analyst
from core.study.annotate import annotate
from core.study.explanations import SideHabit, explanation_at, habits_in, own_colours
from core.study.known_play import KnownPlay
from core.study.quiz import Quiz, Stage
from core.study.review import Review
from core.study.study import Study
from core.study.verdict import Verdict


class ReviewRefusal(ReasonCode):
    """Why a command of the review cannot be carried out."""

    NO_BETTER_MOVE = N_("The engine knows no better move than the last one.")
    STILL_ANALYSING = N_("The mistakes are still being looked for. It takes a moment.")
    NO_MISTAKES = N_("There is no mistake to retry. Well played!")


class GameReview:
    """Reviews the game that a study names, and puts the marks and better lines into its tree.

    The answers in a retry are an `attempt`, and no part of the tree.
    """

    def __init__(self, study: Study, analyst: Analyst) -> None:
        assert study.document.reviewed
        self.study, self.record, self.analyst = study, study.document.reviewed, analyst
        self.quiz: Quiz | None = None
        self.attempt: Game | None = None
        #: Why the engine has stopped.
        self.failure: Reason | None = None
        #: Those that have cost most. They are known once the analysis is done.
        self.habits: list[SideHabit] = []
        #: A front end looks it up afresh for each review, since the library changes.
        self.known_play: KnownPlay | None = None
        #: Called once, when the analysis is done.
        self.completed: Callable[[], None] = lambda: None
        self._is_concluded = False
        self._task: asyncio.Task[None] | None = None
        self._is_paused = False

    @property
    def review(self) -> Review:
        return self.analyst.review

    @property
    def at(self) -> int:
        """The position of the game that is on the board, or at which the board's line left it."""
        if self.quiz:
            return self.quiz.at
        return shared_length(self.record.game, self.study.node.actions())

    @property
    def is_on_game(self) -> bool:
        return self.at == len(self.study.game.history)

    @property
    def is_at_the_end(self) -> bool:
        """Whether the board has the game's last position, at which a review opens."""
        return self.is_on_game and self.at == self.review.length

    @property
    def shown(self) -> Game:
        """The game up to the position on the board."""
        return self.attempt or self.asked

    @property
    def asked(self) -> Game:
        """The game in which the next move is made. A wrong answer is not played on from."""
        if not self.quiz:
            return self.study.game
        question = self.record.game.rewound_to(self.quiz.at)
        return self.attempt if self.attempt and self.quiz.is_answered else question

    @property
    def verdict(self) -> Verdict | None:
        """The verdict on the move that has led to the board, if that is a move of the game."""
        return self.review.verdicts.get(self.at - 1) if self.is_on_game and not self.quiz else None

    @property
    def explanation(self) -> Explanation | None:
        """Why the move that has led to the board has its mark, if the coach can tell."""
        return explanation_at(self.review, self.at - 1) if self.verdict else None

    @property
    def better_move(self) -> Action | None:
        """The engine's move in place of the last, if that has a mark."""
        return self.verdict.best.actions[0] if self.verdict and self.verdict.mark else None

    @property
    def better_line(self) -> Line | None:
        """The engine's line in place of a move of the game, while the board is on it."""
        verdict, aside = self.review.verdicts.get(self.at), self.study.node.actions()[self.at :]
        is_on_it = verdict and aside and list(verdict.best.actions[: len(aside)]) == aside
        return verdict.best if verdict and is_on_it else None

    @property
    def own_colours(self) -> tuple[Colour, ...]:
        """The colours of the people who played the game here, or else both."""
        return own_colours(self.review)

    @property
    def learners_colour(self) -> Colour | None:
        """The colour of the only person who played the game here. A file's game has none."""
        return self.own_colours[0] if len(self.own_colours) == 1 else None

    @property
    def learners_marks(self) -> list[int]:
        """The positions in which the only person who played the game here made a marked move."""
        review, colour = self.review, self.learners_colour
        return [at for at in review.marked() if review.mover(at) is colour]

    @property
    def turning_point(self) -> int | None:
        result = self.record.result
        return self.review.turning_point(result.winner if result else None)

    def resume(self) -> None:
        """Start the analysis, or go on with it after a pause or a failure."""
        self._is_paused = False
        self._restart()

    def pause(self) -> None:
        """Leave the engine to another search. An answer in a retry is still judged."""
        self._is_paused = True
        self._restart()

    def close(self) -> None:
        if self._task:
            self._task.cancel()
        self.analyst.keep()

    def go_to(self, at: int) -> None:
        """Leave any retry for a position of the game. Deleted moves on the way are put back."""
        self._show(None, None)
        actions = (entry.action for entry in self.record.game.history[:at])
        self.study.play_from_start(*(action for action in actions if isinstance(action, Action)))

    def go_to_mistake(self, direction: int) -> bool:
        """Go to just after the next mistake, or with -1 the last. Return whether there is one."""
        here = self.at if self.is_on_game else self.at + 1  # A variation stands for that move.
        beyond = [at + 1 for at in self.review.marked() if (at + 1 - here) * direction > 0]
        if beyond:
            self.go_to(beyond[0] if direction > 0 else beyond[-1])
        return bool(beyond)

    def play_better(self) -> None:
        """Play the engine's move in place of the last one, or raise `StonehallError`."""
        verdict = self.verdict
        if not verdict or verdict.best is verdict.played:
            raise StonehallError(ReviewRefusal.NO_BETTER_MOVE())
        self.study.step(-1)
        self.study.play(verdict.best.actions[0])

    def begin_quiz(self, colours: tuple[Colour, ...] = ()) -> None:
        """Begin to retry the mistakes of these colours, or raise `StonehallError`."""
        if not self.analyst.is_done:
            raise StonehallError(ReviewRefusal.STILL_ANALYSING())
        quiz = Quiz.of(self.review, colours or self.own_colours)
        if not quiz:
            raise StonehallError(ReviewRefusal.NO_MISTAKES())
        self._show(quiz, None)

    def answer(self, action: Action) -> None:
        """Answer the retry's question, or play on from its answer. Raises `IllegalAction`."""
        assert self.quiz
        quiz = self.quiz if self.quiz.is_answered else replace(self.quiz, stage=Stage.JUDGING)
        self._show(quiz, self.asked.play(action))

    def step_along_answer(self, by: int) -> None:
        """Follow the engine's line from a right answer, or with -1 take a move of it back."""
        assert self.quiz and self.attempt
        quiz, attempt = self.quiz, self.attempt
        is_own = quiz.stage is Stage.RIGHT and quiz.verdict
        line = (
            quiz.verdict.played if is_own and quiz.verdict else self.review.verdicts[quiz.at].best
        )
        made = [entry.action for entry in attempt.history[quiz.at :]]
        if by < 0:
            if attempt.choices[-1] > quiz.at:
                self._show(quiz, attempt.rewound_to(attempt.choices[-1]))
        elif made == list(line.actions[: len(made)]) and len(made) < len(line.actions):
            self.answer(line.actions[len(made)])

    def take_back_attempt(self) -> None:
        if self.quiz and not self.quiz.is_answered:
            self._show(replace(self.quiz, stage=Stage.ASKING), None)

    def next_question(self) -> None:
        quiz = self.quiz.onward() if self.quiz else None
        if quiz:
            self._show(quiz, None)
        else:
            self.go_to(self.at)

    def help(self) -> None:
        """Give a hint for the retry's question, and the second time the answer."""
        if self.quiz and not self.quiz.is_answered:
            quiz, best = self.quiz.helped(), self.review.verdicts[self.at].best
            self._show(quiz, self.asked.play(best.actions[0]) if quiz.is_answered else None)

    @property
    def _is_judging(self) -> bool:
        return self.quiz is not None and self.quiz.stage is Stage.JUDGING

    def _show(self, quiz: Quiz | None, attempt: Game | None) -> None:
        was_judging = self._is_judging
        self.quiz, self.attempt = quiz, attempt
        if was_judging or self._is_judging:
            self._restart()
        self._changed()

    def _changed(self) -> None:
        self.study.changed()

    def _restart(self) -> None:
        if self._task:
            self._task.cancel()
        self.failure, self._task = None, asyncio.create_task(self._work())

    async def _work(self) -> None:
        """Judge the attempt, if there is one, and then go on with the review."""
        try:
            if self.quiz and self.attempt and self._is_judging:
                self.quiz = self.quiz.judged(await self._judge(self.attempt))
                self._changed()
            if not self._is_paused:
                await self.analyst.run(self._changed)
            if self.analyst.is_done and not self._is_concluded:
                await self._conclude()
            if self.analyst.is_done and not self.study.document.is_annotated:
                self.study.take_annotations(partial(annotate, review=self.review))
        except WorkerFailed as error:
            self.failure = reason_of(error)
            self._changed()

    async def _conclude(self) -> None:
        """Find each mark's reason, so that no later step waits for one, and then the habits."""
        for at in self.review.marked():
            explanation_at(self.review, at)
            await asyncio.sleep(0)  # A key may be waiting.
        self.habits, self._is_concluded = habits_in(self.review), True
        self._changed()
        self.completed()

    async def _judge(self, attempt: Game) -> Verdict:
        """Return the verdict on an answer in the retry."""
        original, action = self.review.verdicts[self.at], attempt.history[self.at].action
        assert isinstance(action, Action)
        return await self.analyst.judge(self.asked, action, original, self._changed)
