"""Builds the tree of an ending's right moves, their defences, and the refutations of the rest."""

from collections.abc import Sequence

from core.learn.exercise import Failure, Goal, Ruling
from core.learn.puzzle import Step
from core.rules.actions import Action
from core.rules.reversi.position import ReversiPosition
from tools.make_puzzles.reversi.solver import Move, Solver, after

MOST_TURNS = 4
_MOST_RIGHT_MOVES = 2
#: A line is shown to the end of the game if it has at most so many moves, and else only begun.
_LONGEST_LINE, _START_OF_A_LINE = 11, 5


def least_margin(goal: Goal, best: int) -> int:
    """Return the margin that a move must reach to be right, where `best` is to be had."""
    return {Goal.WIN: 2, Goal.DRAW: 0, Goal.BEST_SCORE: best}[goal]


def failure_of(goal: Goal, margin: int) -> Failure:
    if goal is Goal.BEST_SCORE:
        return Failure.SCORES_LESS
    return Failure.LOSES if margin else Failure.ONLY_DRAWS


def is_a_test(right_moves: int, legal_moves: int) -> bool:
    """Return whether a turn is worth asking: few moves are right, and at most half of them."""
    return 0 < right_moves <= min(_MOST_RIGHT_MOVES, legal_moves // 2)


def build_step(
    solver: Solver,
    position: ReversiPosition,
    moves: Sequence[Move],
    goal: Goal,
    turns: int = MOST_TURNS,
) -> Step:
    """Return the solver's turn in a position with these exact moves, and up to `turns` in all."""
    rulings, next_steps = {}, {}
    for move in moves:
        if move.margin < least_margin(goal, moves[0].margin):
            failure = failure_of(goal, move.margin)
            rulings[move.action] = Ruling(
                False, _shown(move.replies), failure=failure, margin=move.margin
            )
            continue
        defence, right_moves = most_stubborn(solver, position, move, goal)
        reached = after(position, move.action, *defence)
        later = solver.moves(reached) if right_moves else []
        if turns > 1 and is_a_test(right_moves, len(later)):
            rulings[move.action] = Ruling(True, defence, margin=move.margin)
            next_steps[move.action] = build_step(solver, reached, later, goal, turns - 1)
        else:
            rest = (later[0].action, *later[0].replies) if later else ()
            replies = defence + rest if len(defence + rest) <= _LONGEST_LINE else defence
            rulings[move.action] = Ruling(True, replies, is_last=True, margin=move.margin)
    return Step(rulings, next_steps)


def most_stubborn(
    solver: Solver, position: ReversiPosition, move: Move, goal: Goal
) -> tuple[tuple[Action, ...], int]:
    """Return the best defence to a right move, and how many right moves it leaves.

    Of equally good defences it is the one that leaves the fewest right moves, and then the most
    wrong ones. One that ends the game leaves nothing to go wrong, and comes last.
    """
    defences = []
    for defence in solver.best_defences(
        after(position, move.action), position.to_move, move.margin
    ):
        reached = after(position, move.action, *defence)
        right = len(solver.moves_that_reach(reached, least_margin(goal, move.margin)))
        defences.append(((not right, right, -len(reached.legal_actions)), defence, right))
    _rank, defence, right = min(defences, key=lambda each: each[0])
    return defence, right


def _shown(replies: tuple[Action, ...]) -> tuple[Action, ...]:
    return replies if len(replies) <= _LONGEST_LINE else replies[:_START_OF_A_LINE]
