"""Facing one's mistakes again, one after another."""

from dataclasses import dataclass, replace
from enum import Enum, auto

from core.rules.position import Colour
from core.study.review import Review
from core.study.verdict import Mark, Verdict


class Stage(Enum):
    """How far the present question has come."""

    ASKING = auto()
    JUDGING = auto()
    WRONG = auto()
    RIGHT = auto()
    #: The answer has been shown.
    TOLD = auto()


@dataclass(frozen=True)
class Quiz:
    #: The positions of the mistakes.
    questions: tuple[int, ...]
    #: How many have been left behind, and how many were answered without being told.
    done: int = 0
    solved: int = 0
    stage: Stage = Stage.ASKING
    hinted: bool = False
    #: The verdict on the last attempt.
    verdict: Verdict | None = None

    @classmethod
    def of(cls, review: Review, colours: tuple[Colour, ...]) -> "Quiz | None":
        """Return a quiz on the mistakes of these colours, or None if they made none.

        Inaccuracies are asked only of a player who has made nothing worse.
        """
        for least in (Mark.MISTAKE, Mark.INACCURACY):
            faults = (at for at in review.marked(least) if not review.verdicts[at].is_good_enough)
            questions = tuple(at for at in faults if review.mover(at) in colours)
            if questions:
                return cls(questions)
        return None

    @property
    def at(self) -> int:
        """The position of the present question."""
        return self.questions[self.done]

    @property
    def is_answered(self) -> bool:
        return self.stage in (Stage.RIGHT, Stage.TOLD)

    def judged(self, verdict: Verdict) -> "Quiz":
        """Return the quiz after an attempt that has got this verdict."""
        if verdict.is_good_enough:
            return replace(self, stage=Stage.RIGHT, verdict=verdict, solved=self.solved + 1)
        return replace(self, stage=Stage.WRONG, verdict=verdict)

    def helped(self) -> "Quiz":
        """Return the quiz after a call for help: first with a hint, and then with the answer."""
        return replace(self, hinted=True, stage=Stage.TOLD if self.hinted else Stage.ASKING)

    def onward(self) -> "Quiz | None":
        """Return the quiz at its next question, or None after the last."""
        done = self.done + 1
        return Quiz(self.questions, done, self.solved) if done < len(self.questions) else None
