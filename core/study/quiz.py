"""Facing one's mistakes again, one after another."""

from dataclasses import dataclass, replace
from enum import Enum, auto

from core.rules.position import Colour
from core.study.review import Review
from core.study.verdict import Mark, Verdict


class Stage(Enum):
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
    #: On the last attempt.
    verdict: Verdict | None = None

    @classmethod
    def of(cls, review: Review, colours: tuple[Colour, ...]) -> "Quiz | None":
        """Inaccuracies are asked only of a player who has made nothing worse."""
        for least in (Mark.MISTAKE, Mark.INACCURACY):
            faults = (at for at in review.marked(least) if not review.verdicts[at].is_good_enough)
            if questions := tuple(at for at in faults if review.mover(at) in colours):
                return cls(questions)
        return None

    @property
    def at(self) -> int:
        return self.questions[self.done]

    @property
    def is_answered(self) -> bool:
        return self.stage in (Stage.RIGHT, Stage.TOLD)

    def judged(self, verdict: Verdict) -> "Quiz":
        right = verdict.is_good_enough
        stage = Stage.RIGHT if right else Stage.WRONG
        return replace(self, stage=stage, verdict=verdict, solved=self.solved + right)

    def helped(self) -> "Quiz":
        """First with a hint, and then with the answer."""
        return replace(self, hinted=True, stage=Stage.TOLD if self.hinted else Stage.ASKING)

    def onward(self) -> "Quiz | None":
        done = self.done + 1
        return Quiz(self.questions, done, self.solved) if done < len(self.questions) else None
