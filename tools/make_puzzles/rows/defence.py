"""Works out the solution of a puzzle in which only one move does not lose."""

from core.learn.exercise import Failure, Ruling
from core.learn.puzzle import Step
from core.learn.refutation import winning_fours
from core.rules.actions import Action
from core.rules.position import Position
from core.strategies.forced_win import WinBy
from core.strategies.k_in_a_row.fours import OutOfNodes
from tools.make_puzzles.rows.attack import Unsuitable
from tools.make_puzzles.rows.compiled_search import CompiledThreatSearch
from tools.make_puzzles.rows.engine import opinion
from tools.make_puzzles.rows.node import Node, action_of
from tools.make_puzzles.rows.search import AttackSearch

#: How deep the engine looks for the opponent's win after the defence.
DEPTH = 12
_QUICK_DEPTH = 4
#: Below this chance, a deeper search might well find a loss.
_NEARLY_LOST = 0.1
_NODES_FOR_FOURS, _NODES_FOR_THREATS = 1_500, 100_000


def likely_defence(start: Position) -> Action:
    """Return the one move that seems to stop the opponent's win by fours, or raise `Unsuitable`."""
    best = opinion(start, _QUICK_DEPTH)
    if best is None or not _NEARLY_LOST < best.chance < 1:
        raise Unsuitable("the game is decided")
    second = opinion(start, _QUICK_DEPTH, without=[best.best])
    if second and 0 < second.chance < _NEARLY_LOST:
        second = opinion(start, 2 * _QUICK_DEPTH, without=[best.best])
    if second and second.chance:
        raise Unsuitable("a second move may hold")
    return best.best


def solve_defence(start: Position, defence: Action) -> Step:
    """Return the one step, or raise `Unsuitable` if this is not the only defence."""
    try:
        _check_that_it_holds(start.play(defence))
        rulings = _refutations(start, defence)
    except OutOfNodes:
        raise Unsuitable("the search does not end") from None
    return Step({defence: Ruling(True, is_last=True), **rulings}, {})


def _check_that_it_holds(after: Position) -> None:
    node = Node.of(after)
    if node.opponents_shapes.fives:
        raise Unsuitable("the defence is a four, which may only delay the loss")
    if AttackSearch(WinBy.FOURS, _NODES_FOR_FOURS).length(node):
        raise Unsuitable("the defence loses to fours")
    attack = opinion(after, DEPTH)
    if attack and attack.chance > 1 - _NEARLY_LOST:
        raise Unsuitable("the defence may lose")


def _refutations(start: Position, defence: Action) -> dict[Action, Ruling]:
    """Prove that each other move loses, and return the lines that the judge is not to find itself.

    Those are the shortest wins against the natural blocks, and all that it could not find.
    """
    by_fours = AttackSearch(WinBy.FOURS, _NODES_FOR_FOURS)
    by_threats = CompiledThreatSearch(_NODES_FOR_THREATS)
    natural_blocks = set(map(action_of, by_fours.main_line(Node.of(start).passed())))
    rulings = {}
    for action in sorted(start.legal_actions, key=lambda action: action not in natural_blocks):
        after = start.play(action)
        if action == defence or (action not in natural_blocks and winning_fours(after)):
            continue
        node = Node.of(after)
        search = by_fours if by_fours.length(node) else by_threats
        if not search.length(node):
            raise Unsuitable("a second move is not proved to lose")
        line = tuple(map(action_of, search.main_line(node)))
        rulings[action] = Ruling(False, line, failure=Failure.LOSES)
    return rulings
