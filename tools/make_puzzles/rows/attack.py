"""Works out the whole solution of a puzzle that is to be won."""

from core.learn.exercise import Failure, Ruling
from core.learn.puzzle import Step
from core.learn.refutation import winning_fours
from core.rules.actions import Action
from core.rules.position import Position
from core.strategies.forced_win import WinBy
from core.strategies.k_in_a_row.fours import OutOfNodes
from tools.make_puzzles.rows.engine import Opinion, opinion
from tools.make_puzzles.rows.node import Node, action_of
from tools.make_puzzles.rows.search import AttackSearch

MOST_STEPS = 48
#: How deep the engine looks for a win by a move that a puzzle refuses: at the first step of a win
#: by threats, at its later steps, and at each step of a win by fours.
_FIRST_DEPTH, _LATER_DEPTH, _DEPTH_BY_FOURS = 12, 8, 6
_QUICK_DEPTH = 4
_MOST_WINS = 6
#: Where a refused first move has a better chance than this, a deeper search might find a win.
_NEARLY_WON = 0.95


class Unsuitable(Exception):
    """Raised where a position makes no puzzle. Its text says why."""


def check_threats_briefly(start: Position) -> None:
    """Raise `Unsuitable` unless, along the engine's line, a few threats win and nothing else does.

    It takes milliseconds, and spares most of the searches that would not end.
    """
    position, search = start, AttackSearch(WinBy.THREATS)
    while not position.outcome:
        node = Node.of(position)
        if node.shapes.fives or (node.open_fours and not node.opponents_shapes.fives):
            return
        attacks, wins = set(map(action_of, search.attacks(node))), list[Action]()
        other = opinion(position, _QUICK_DEPTH)
        while other and other.chance == 1 and other.best in attacks and len(wins) < _MOST_WINS:
            wins.append(other.best)
            other = opinion(position, _QUICK_DEPTH, without=wins)
        if not wins or (other and _may_win(other, is_first=position is start)):
            raise Unsuitable("too many moves win, or a quiet one")
        position = position.play(wins[0])
        defence = opinion(position, _QUICK_DEPTH)
        if defence is None:
            return
        position = position.play(defence.best)


def _may_win(move: Opinion, *, is_first: bool) -> bool:
    return move.chance > _NEARLY_WON if is_first else move.chance == 1


class AttackSolver:
    """Lists every winning move at every step, and has the engine look for any that it lacks."""

    def __init__(self, start: Position, search: AttackSearch) -> None:
        self._start, self._search = start, search
        self._steps: dict[tuple[int, int], Step] = {}
        self._positions: list[tuple[Position, Step]] = []

    def solve(self) -> Step:
        """Return the first step, or raise `Unsuitable`."""
        try:
            first = self._step(self._start, Node.of(self._start))
        except OutOfNodes:
            raise Unsuitable("the search does not end") from None
        for position, step in self._positions:
            depth = _FIRST_DEPTH if step is first else _LATER_DEPTH
            if self._search.by is WinBy.FOURS:
                depth = _DEPTH_BY_FOURS
            self._check_refused_moves(position, step, depth)
        return first

    def _step(self, position: Position, node: Node) -> Step:
        key, search = (node.own, node.other), self._search
        if key in self._steps:
            return self._steps[key]
        if len(self._steps) >= MOST_STEPS:
            raise Unsuitable("the solution is too large")
        lengths = {move: search.length_after(node, move) for move in search.attacks(node)}
        wins = sorted(filter(lengths.get, lengths), key=lambda move: lengths[move] or 0)
        rulings = {action_of(move): self._ruling_on_win(position, node, move) for move in wins}
        next_steps: dict[Action, Step] = {}
        step = self._steps[key] = Step(rulings, next_steps)
        self._check_refused_moves(position, step, _QUICK_DEPTH)
        self._positions.append((position, step))
        for action, ruling in rulings.items():
            if not ruling.is_last:
                later = position.play(action).play(ruling.replies[0])
                next_steps[action] = self._step(later, Node.of(later))
        for move in lengths:
            if move not in wins and not move & node.shapes.fours:
                rulings |= self._ruling_on_three(position, node, move)
        return step

    def _ruling_on_win(self, position: Position, node: Node, move: int) -> Ruling:
        """Return the defence, and the rest of the game if only an open four and a five are left."""
        after = node.play(move)
        defence = self._search.most_stubborn(after)
        later = after.play(defence)
        is_obvious = bool(later.open_fours) and not later.opponents_shapes.fives
        # After a first four-three, the solver has the pleasure of making the open four.
        if position is self._start and self._search.by is WinBy.FOURS:
            is_obvious = False
        if later.shapes.fives or is_obvious:
            line = defence, *self._search.main_line(later)
            return Ruling(True, tuple(map(action_of, line)), is_last=True)
        return Ruling(True, (action_of(defence),))

    def _ruling_on_three(self, position: Position, node: Node, move: int) -> dict[Action, Ruling]:
        """Return the ruling on a three that fails, unless the judge finds a better one itself."""
        defence, action = self._search.refutation(node.play(move)), action_of(move)
        if defence is None or winning_fours(position.play(action)):
            return {}
        return {action: Ruling(False, (action_of(defence),), failure=Failure.ATTACK_ENDS)}

    def _check_refused_moves(self, position: Position, step: Step, depth: int) -> None:
        node = Node.of(position)
        if node.opponents_shapes.fives:
            return
        other = opinion(position, depth, without=step.right_moves)
        if other is None:
            return
        if self._search.by is WinBy.THREATS and _may_win(other, is_first=position is self._start):
            raise Unsuitable("a refused move may win")
        length = self._search.length(node)
        assert length
        if other.wins_in < length or (other.wins_in == length and position is self._start):
            raise Unsuitable("a refused move wins as quickly")
