"""A small puzzle for tests, and a training that notes what it is told."""

import asyncio

from core.coach.theme import Theme
from core.errors import StonehallError
from core.learn.exercise import Exercise, Failure, Goal, Judge, Ruling
from core.learn.puzzle import Puzzle, Step
from core.learn.training import Count, Training, TrainingKind
from core.rules.actions import Action
from core.rules.games import rules_for
from core.rules.notation import read_position

_RULES = rules_for("tictactoe")
_START = read_position(
    _RULES,
    """
    X O -
    - X -
    - - O
    X
    """,
)


def cell(digit):
    return Action.place(_RULES.grid.find(str(digit)))


def fork_puzzle():
    """X wins by 4 and then 7 or 6, or by 7 and then 3 or 4. After 3, O blocks with a threat."""

    def last(digit):
        return Step({cell(digit): Ruling(True, is_last=True)}, {})

    rulings = {
        cell(4): Ruling(True, (cell(6),)),
        cell(7): Ruling(True, (cell(4),)),
        cell(3): Ruling(False, (cell(7),), failure=Failure.ONLY_DRAWS),
    }
    solution = Step(rulings, {cell(4): last(7), cell(7): last(3)})
    return Puzzle("fork", _RULES, _START, Goal.WIN, Theme.FORKS, 600, solution)


class SlowJudge(Judge):
    """Rules on a move only when the test gives it the ruling, or an error."""

    def __init__(self):
        self.rulings = asyncio.Queue()

    def known_ruling(self, game, action):
        return None

    async def search_ruling(self, game, action):
        ruling = await self.rulings.get()
        if isinstance(ruling, StonehallError):
            raise ruling
        return ruling

    def right_move(self, game):
        return cell(4)


def slow_exercise():
    return Exercise("slow", _RULES, _START, SlowJudge(), Goal.GOOD_MOVE)


class ListedTraining(Training):
    kind, game = TrainingKind.OWN_SET, "tictactoe"

    def __init__(self, *exercises):
        self._exercises, self._index = exercises, -1
        self.results, self.finished, self.error = [], [], None

    @property
    def count(self):
        solved = sum(result.value != "failed" for result in self.results)
        return Count(max(self._index, 0), solved, len(self._exercises))

    def next_exercise(self):
        self._index += 1
        return self._exercises[self._index] if self._index < len(self._exercises) else None

    def record(self, exercise, result):
        if self.error:
            raise self.error
        self.results.append(result)

    def finish(self, exercise):
        self.finished.append(exercise.id)
