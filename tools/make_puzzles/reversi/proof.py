"""Proves a stored Reversi puzzle again: each margin by two searches, one from either side."""

from collections.abc import Iterator

from core.learn.exercise import Goal, Ruling
from core.learn.puzzle import Puzzle, Step
from core.rules.actions import Action
from core.rules.reversi.position import ReversiPosition
from tools.make_puzzles.checking import steps_of
from tools.make_puzzles.reversi.solution import failure_of, least_margin, most_stubborn
from tools.make_puzzles.reversi.solver import Move, Solver, after

MOST_EMPTIES = 24


def start_of(puzzle: Puzzle) -> ReversiPosition:
    assert isinstance(puzzle.start, ReversiPosition)
    return puzzle.start


def faults_of(puzzle: Puzzle) -> Iterator[str]:
    """Yield what is wrong with a puzzle whose lines are legal."""
    if start_of(puzzle).empties > MOST_EMPTIES:
        yield "it has too many empty squares"
        return
    solver = Solver(start_of(puzzle).empties)
    for game, step in steps_of(puzzle):
        assert isinstance(game.position, ReversiPosition)
        where = " ".join(map(puzzle.rules.grid.name, game.points_played)) or "the start"
        for fault in _faults_of_step(solver, game.position, step, puzzle.goal):
            yield f"after {where}: {fault}"


def _faults_of_step(
    solver: Solver, position: ReversiPosition, step: Step, goal: Goal
) -> Iterator[str]:
    margins = [ruling.margin for ruling in step.rulings.values() if ruling.margin is not None]
    if len(margins) != len(position.legal_actions):
        yield "a move has no margin"
        return
    if margins[0] != max(margins) or (goal is Goal.DRAW and margins[0]):
        yield "the first move is not the best, or more than the goal is to be had"
    least = least_margin(goal, margins[0])
    for (action, ruling), margin in zip(step.rulings.items(), margins, strict=True):
        failure = None if margin >= least else failure_of(goal, margin)
        if (ruling.is_right, ruling.failure) != (margin >= least, failure):
            yield f"a move that scores {margin} has the wrong verdict"
        elif not _keeps_margin(solver, position, (action, *ruling.replies), margin):
            yield f"a move does not score {margin}, or its line is not best play"
        elif ruling.is_right and not _is_most_stubborn(solver, position, action, ruling, goal):
            yield "a defence is not the most stubborn"


def _keeps_margin(
    solver: Solver, position: ReversiPosition, line: tuple[Action, ...], margin: int
) -> bool:
    """Return whether the mover's exact margin is this after every move of a line."""
    side = position.to_move
    for action in line:
        position = after(position, action)
        if not solver.reaches(position, side, margin) or solver.reaches(position, side, margin + 2):
            return False
    return True


def _is_most_stubborn(
    solver: Solver, position: ReversiPosition, action: Action, ruling: Ruling, goal: Goal
) -> bool:
    assert ruling.margin is not None
    defence, _right_moves = most_stubborn(solver, position, Move(action, ruling.margin, ()), goal)
    return ruling.replies[: len(defence)] == defence
