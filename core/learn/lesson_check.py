"""Has the engine confirm a lesson's answers. It loads that engine into this process."""

import math
from collections.abc import Iterator

from core.errors import Reason
from core.game.game import Game
from core.game.tree import Node, Tree
from core.learn.exercise import Exercise
from core.learn.lesson_reasons import Doubt
from core.learn.lesson_tree import RIGHT, TreeJudge, line_to
from core.players.catalogue import analysis_function_for
from core.rules.actions import Action
from core.rules.notation import write_action
from core.strategies.analysis import EVEN, Line, last_move_line, line_into
from core.strategies.limits import Limits
from core.strategies.strategy import Turn

#: In plies. At this depth, Reversi's engine solves 18 empty squares exactly.
DEPTH = 10
_LIMITS = Limits(seconds=math.inf, depth=DEPTH, nodes=5_000_000, clears_table=True)
#: By how much an estimate must be lower to count as worse: in discs, and in points of a hundred
#: games. A review marks a move that loses so much, and calls twice as much a mistake.
MARGIN_IN_DISCS, MARGIN_IN_CHANCES = 4, 12


def doubts_about(exercise: Exercise) -> Iterator[Reason]:
    """Yield each point on which the engine disagrees with a task. Raises `StonehallError`."""
    assert isinstance(exercise.judge, TreeJudge)
    tree = exercise.judge.tree
    for node, position in exercise.judge.questions:
        if position.in_opening:
            yield Doubt.IN_OPENING(line=line_to(tree, node.children[0]))
        else:
            yield from _doubts_at(tree, node)


def _doubts_at(tree: Tree, asked: Node) -> Iterator[Reason]:
    game = tree.game_at(asked)
    right = {answer.action for answer in asked.children if answer.judgement in RIGHT}
    # If the right moves are the best, one more line is that of the best of all the others.
    lines = _best_lines(game, len(right) + 1)
    valued = {line.actions[0]: line for line in lines}

    def named(action: Action) -> str:
        return f"{line_to(tree, asked)} {write_action(tree.rules.grid, action)}".strip()

    best = lines[0]
    for answer in asked.children:
        assert answer.action
        line = valued.get(answer.action)
        if answer.action in right and (line is None or _is_mistake(line, best)):
            yield Doubt.NOT_RIGHT(line=named(answer.action), better=named(best.actions[0]))
            return
    weakest = [line for line in lines if line.actions[0] in right][-1]
    for line in lines:
        if line.actions[0] not in right and not _is_worse(line, weakest):
            yield Doubt.AS_GOOD(line=named(line.actions[0]), right=named(weakest.actions[0]))
    for answer in asked.children:
        is_refuted = answer.action not in right and answer.children
        if is_refuted and not _is_worse(_line_through(tree, game, answer.end()), weakest):
            yield Doubt.NO_REFUTATION(line=line_to(tree, answer.end()))


def _best_lines(game: Game, count: int) -> tuple[Line, ...]:
    return analysis_function_for(game.rules)(Turn(game, _LIMITS), count).lines


def _line_through(tree: Tree, asked: Game, end: Node) -> Line:
    """Return the pupil's line that goes by way of a later node, with the value there."""
    game = tree.game_at(end, asked)
    line = last_move_line(game, None if game.outcome else _best_lines(game, 1)[0])
    for entry in reversed(game.history[len(asked.history) : game.choices[-1]]):
        assert isinstance(entry.action, Action)
        line = line_into(entry.action, line)
    return line


def _is_worse(line: Line, other: Line) -> bool:
    if line.exact and other.exact:
        is_slower_win = line.value == other.value > EVEN and line.ends_in > other.ends_in
        return line.value < other.value or is_slower_win
    if other.exact and other.is_chance and other.value > EVEN:
        return True  # A proved win is better than any estimate.
    return line.value <= other.value - _margin(line)


def _is_mistake(line: Line, best: Line) -> bool:
    if line.exact and best.exact:
        return line.value < best.value
    return line.value <= best.value - 2 * _margin(line)


def _margin(line: Line) -> int:
    return MARGIN_IN_CHANCES if line.is_chance else MARGIN_IN_DISCS
