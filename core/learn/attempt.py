"""One try at an exercise, from its first move to its end."""

from dataclasses import dataclass, replace
from enum import Enum, IntEnum, auto

from core.game.game import Game
from core.game.tree import Judgement, Tree
from core.learn.exercise import Commentary, Exercise, Ruling
from core.rules.actions import Action, IllegalAction


class AttemptStage(Enum):
    ASKING = auto()
    #: An engine is judging the move.
    JUDGING = auto()
    #: A wrong move is on the board, with its refutation.
    WRONG = auto()
    FINISHED = auto()


class Hint(IntEnum):
    """How much has been given away of the present move."""

    NONE = 0
    IDEA = 1
    AREA = 2
    MOVE = 3


class Result(Enum):
    """How an exercise went. A value is the word that stored progress uses."""

    SOLVED = "solved"
    #: Solved after a hint that did not show the move.
    HELPED = "helped"
    #: A move was wrong, or was shown.
    FAILED = "failed"


@dataclass(frozen=True)
class Attempt:
    exercise: Exercise
    #: The right moves so far, with their replies.
    game: Game
    stage: AttemptStage = AttemptStage.ASKING
    #: The last move that was tried, and the ruling on it.
    move: Action | None = None
    ruling: Ruling | None = None
    #: The ruling on the last right move. It outlasts the wrong ones that follow.
    last_right: Ruling | None = None
    hint: Hint = Hint.NONE
    was_helped: bool = False
    has_failed: bool = False
    #: Each wrong move's game, with its refutation.
    wrong_lines: tuple[Game, ...] = ()

    @classmethod
    def at(cls, exercise: Exercise) -> "Attempt":
        return cls(exercise, exercise.new_game())

    @property
    def result(self) -> Result | None:
        """The result, once it is settled. The first wrong move settles it."""
        if self.has_failed:
            return Result.FAILED
        if self.stage is not AttemptStage.FINISHED:
            return None
        return Result.HELPED if self.was_helped else Result.SOLVED

    @property
    def line(self) -> Game:
        """What there is to show: `game`, and any move that is wrong or is being judged."""
        if self.stage is AttemptStage.JUDGING and self.move:
            return self.game.play(self.move)
        return self.wrong_lines[-1] if self.stage is AttemptStage.WRONG else self.game

    @property
    def remark(self) -> Commentary:
        """What the teacher says of the position at the end of `line`."""
        ruling = self.ruling or self.last_right
        return ruling.remark if ruling else self.exercise.remark

    @property
    def right_move(self) -> Action:
        return self.exercise.judge.right_move(self.game)

    def tried(self, action: Action) -> "Attempt":
        """Return the attempt after a move, ruled on if that takes no search.

        Raises `IllegalAction`.
        """
        self.game.play(action)
        judging = replace(self, stage=AttemptStage.JUDGING, move=action, ruling=None)
        ruling = self.exercise.judge.known_ruling(self.game, action)
        return judging.ruled(ruling) if ruling else judging

    def ruled(self, ruling: Ruling) -> "Attempt":
        """Return the attempt after the ruling on the move that is being judged."""
        line = self.line
        if ruling.instead:
            corrected = replace(self, stage=AttemptStage.ASKING, ruling=ruling, hint=Hint.MOVE)
            if ruling.is_right:
                return corrected
            return replace(corrected, has_failed=True, wrong_lines=(*self.wrong_lines, line))
        for reply in ruling.replies:
            line = line.play(reply)
        if not ruling.is_right:
            wrong_lines = (*self.wrong_lines, line)
            return replace(
                self,
                stage=AttemptStage.WRONG,
                ruling=ruling,
                has_failed=True,
                wrong_lines=wrong_lines,
            )
        stage = AttemptStage.FINISHED if ruling.is_last else AttemptStage.ASKING
        return replace(
            self, game=line, stage=stage, ruling=ruling, last_right=ruling, hint=Hint.NONE
        )

    def taken_back(self) -> "Attempt":
        """Return the attempt without the move that is wrong or is being judged."""
        return replace(self, stage=AttemptStage.ASKING, move=None, ruling=None)

    def hinted(self) -> "Attempt":
        """Return the attempt with one more step of its hint."""
        if self.ruling and self.ruling.instead:
            return self  # The move is shown already.
        first = Hint.AREA if self.exercise.line else Hint.IDEA  # A line has no one idea.
        hint = Hint(min(max(self.hint + 1, first), Hint.MOVE))
        asking = self if self.stage is AttemptStage.ASKING else self.taken_back()
        has_failed = self.has_failed or hint is Hint.MOVE
        return replace(asking, hint=hint, was_helped=True, has_failed=has_failed)

    def reworded(self, exercise: Exercise) -> "Attempt":
        """Return the same moves and hint in another language's copy of a lesson's task.

        If the copy rules on the moves differently, the attempt starts again.
        """
        start = again = Attempt.at(exercise)
        try:
            for index in self.game.choices:
                action = self.game.history[index].action
                if again.stage is AttemptStage.ASKING and len(again.game.history) == index:
                    assert isinstance(action, Action)
                    again = again.tried(action)
            if self.stage is AttemptStage.WRONG and self.move:
                again = again.tried(self.move)
        except IllegalAction:
            return start
        if (again.stage, again.line.positions) != (self.stage, self.line.positions):
            return start
        ruling = again.ruling if self.ruling else None
        return replace(self, exercise=exercise, ruling=ruling, last_right=again.last_right)

    def as_tree(self) -> Tree:
        """Return the moves for a study: the right ones first, and the wrong ones marked."""
        tree = Tree.of_game(self.game)
        for line in self.wrong_lines:
            node, is_marked = tree.root, False
            for entry in line.history:
                assert isinstance(entry.action, Action)
                is_new = node.child(entry.action) is None
                node = tree.play(node, entry.action)
                if is_new and not is_marked:
                    node.judgement, is_marked = Judgement.MISTAKE, True
        return tree
