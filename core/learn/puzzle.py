"""A puzzle of the shipped sets, with its proved solution."""

from collections.abc import Mapping
from typing import NamedTuple

from core.coach.theme import Theme
from core.game.game import Game
from core.learn.exercise import Exercise, Goal, Judge, Ruling
from core.rules.actions import Action
from core.rules.position import Position
from core.rules.rules import Rules


class StoredLine(NamedTuple):
    #: Without forced passes.
    moves: tuple[Action, ...]
    margin: int | None


class Step(NamedTuple):
    """One of the solver's turns. Every right move is in `rulings`, the best first."""

    rulings: Mapping[Action, Ruling]
    #: The turn that follows each right move and its reply, unless that move is the last.
    next_steps: "Mapping[Action, Step]"

    @property
    def right_moves(self) -> list[Action]:
        return [action for action, ruling in self.rulings.items() if ruling.is_right]

    @property
    def main_line(self) -> StoredLine:
        """The best move of this turn and of each later one, with the replies."""
        moves: list[Action] = []
        step: Step | None = self
        while step:
            move = step.right_moves[0]
            moves += move, *step.rulings[move].replies
            step = step.next_steps.get(move)
        return StoredLine(tuple(moves), self.rulings[moves[0]].margin)

    @property
    def best_wrong_line(self) -> StoredLine | None:
        """The wrong move with the best margin, and its refutation. Without margins, None."""
        lines = [
            StoredLine((move, *ruling.replies), ruling.margin)
            for move, ruling in self.rulings.items()
            if not ruling.is_right and ruling.margin is not None
        ]
        return max(lines, key=lambda line: line.margin or 0, default=None)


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
        from core.learn import coaching  # It is slow to import, and a puzzle must appear at once.

        step = self._step(game)
        ruling = step.rulings.get(action) or self._refuted(game, action, step)
        if ruling.is_right and not ruling.is_last:
            return ruling
        if not ruling.is_right:
            played = coaching.stored_line(game, (action, *ruling.replies), ruling.margin)
            best = coaching.stored_line(game, *step.main_line)
            note = coaching.note_on_wrong_move(game, played, best, step.right_moves)
            return ruling._replace(note=note)
        start, first = game.rewound_to(0), self._puzzle.solution
        moves = (*_choices_in(game), action, *ruling.replies)
        best = coaching.stored_line(start, moves, first.rulings[moves[0]].margin)
        wrong_line = first.best_wrong_line
        rival = coaching.stored_line(start, *wrong_line) if wrong_line else None
        return ruling._replace(note=coaching.note_on_solution(start, best, rival))

    def right_move(self, game: Game) -> Action:
        return self._step(game).right_moves[0]

    def _refuted(self, game: Game, action: Action, step: Step) -> Ruling:
        from core.learn.refutation import refute  # Only the row games leave moves out.

        return refute(game.position, action, self._puzzle.goal, step.right_moves)

    def _step(self, game: Game) -> Step:
        step, solver = self._puzzle.solution, game.positions[0].to_move
        for index in game.choices:
            action = game.history[index].action
            if game.positions[index].to_move is solver and isinstance(action, Action):
                step = step.next_steps[action]
        return step


def _choices_in(game: Game) -> list[Action]:
    actions = (game.history[index].action for index in game.choices)
    return [action for action in actions if isinstance(action, Action)]
