"""A puzzle of the shipped sets, with its proved solution."""

from collections.abc import Mapping
from typing import NamedTuple

from core.coach.theme import Theme
from core.game.game import Game
from core.learn.exercise import Exercise, Goal, Judge, Ruling
from core.rules.actions import Action
from core.rules.position import Position
from core.rules.rules import Rules


class Step(NamedTuple):
    """One of the solver's turns. Every right move is in `rulings`, the best first."""

    rulings: Mapping[Action, Ruling]
    #: The turn that follows each right move and its reply, unless that move is the last.
    next_steps: "Mapping[Action, Step]"

    @property
    def right_moves(self) -> list[Action]:
        return [action for action, ruling in self.rulings.items() if ruling.is_right]


class Puzzle(NamedTuple):
    id: str
    rules: Rules
    start: Position
    goal: Goal
    theme: Theme
    rating: int
    solution: Step

    def as_exercise(self) -> Exercise:
        judge = PuzzleJudge(self)
        return Exercise(self.id, self.rules, self.start, judge, self.goal, self.theme, self.rating)


class PuzzleJudge(Judge):
    """Rules by the stored solution, so it needs no engine."""

    def __init__(self, puzzle: Puzzle) -> None:
        self._puzzle = puzzle

    def known_ruling(self, game: Game, action: Action) -> Ruling:
        step = self._step(game)
        if action in step.rulings:
            return step.rulings[action]
        from core.learn.refutation import refute  # Only the row games leave moves out.

        return refute(game.position, action, self._puzzle.goal, step.right_moves)

    def right_move(self, game: Game) -> Action:
        return self._step(game).right_moves[0]

    def _step(self, game: Game) -> Step:
        step, solver = self._puzzle.solution, game.positions[0].to_move
        for index in game.choices:
            action = game.history[index].action
            if game.positions[index].to_move is solver and isinstance(action, Action):
                step = step.next_steps[action]
        return step
