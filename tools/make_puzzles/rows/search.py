"""A complete search for a win by fours, or by fours and open threes, and for its length.

Each of the attacker's moves makes a four or, by threats, an open three. It may also block a four
while an open three stands. The defender may play anything. A win's length is the number of the
attacker's moves, the five among them, against the most stubborn defence.
"""

import math
from collections.abc import Callable
from enum import Enum, auto
from functools import partial

from core.rules.position import Colour
from core.strategies.forced_win import WinBy
from core.strategies.k_in_a_row.fours import OutOfNodes
from tools.make_puzzles.rows.node import Node, neighbours


class Result(Enum):
    WIN = auto()
    #: There is no win within the given number of moves, but there may be a longer one.
    TOO_SHORT = auto()
    NO_WIN = auto()


class AttackSearch:
    """Searches for one side. Any method raises `OutOfNodes` once `most_nodes` are spent."""

    def __init__(self, by: WinBy, most_nodes: float = math.inf) -> None:
        self.by, self.most_nodes, self.nodes = by, most_nodes, 0
        #: By the stones: the fewest moves that are known to win, and the most that do not.
        self._enough: dict[tuple[int, int], int] = {}
        self._too_few: dict[tuple[int, int], float] = {}
        self._defences: dict[tuple[int, int], list[int] | None] = {}

    def length(self, node: Node) -> int | None:
        """Return the length of the mover's shortest win, or None if there is no win."""
        return _fewest_moves(partial(self._attack, node))

    def move_wins_within(self, node: Node, attack: int, moves: int) -> bool:
        return self._defend(node.play(attack), moves - 1) is Result.WIN

    def attacks(self, node: Node) -> list[int]:
        """Return the attacker's moves that may keep up the attack, the likely ones first."""
        shapes, to_block = node.shapes, node.opponents_shapes.fives
        if to_block:
            return node.legal(to_block) if to_block.bit_count() == 1 else []
        threes = shapes.open_threes if self.by is WinBy.THREATS else 0
        doubles = shapes.fours & shapes.open_threes | threes & shapes.double_threes
        for four in shapes.open_fours:
            doubles |= four.move
        groups = doubles, shapes.fours & ~doubles, threes & ~shapes.fours & ~doubles
        return [move for group in groups for move in node.legal(group)]

    def defences(self, node: Node) -> list[int] | None:
        """Return the moves that could stop the threat, or None if there is none to stop.

        After any other move the attacker makes five, or an open four and then five.
        """
        key = node.own, node.other
        if key not in self._defences:
            self._defences[key] = self._list_defences(node)
        return self._defences[key]

    def refutation(self, node: Node) -> int | None:
        """Return a defence after which the attacker has no win, if any has to be made."""
        defences = self.defences(node) or ()
        return next((move for move in defences if self.length(node.play(move)) is None), None)

    def length_after(self, node: Node, attack: int) -> int | None:
        """Return the length of the shortest win that begins with one of `attacks`."""
        rest = _fewest_moves(partial(self._defend, node.play(attack)))
        return None if rest is None else rest + 1

    def quickest_attack(self, node: Node) -> int:
        """Return the first move of a shortest win, where there is a win."""
        moves = self.length(node)
        assert moves
        if moves == 1:
            return node.legal(node.shapes.fives)[0]
        return next(move for move in self.attacks(node) if self.move_wins_within(node, move, moves))

    def most_stubborn(self, node: Node) -> int:
        """Return the defence that loses last, where all lose."""
        defences = self.defences(node)
        if defences:
            return max(defences, key=lambda move: self.length(node.play(move)) or 0)
        # Nothing helps, so the stone goes where the threat is, or else beside it.
        shapes = node.opponents_shapes
        threats = shapes.fives or shapes.open_fours[0].move
        beside = neighbours(threats) & node.empty
        return (node.legal(threats) or node.legal(beside) or node.legal(node.empty))[0]

    def main_line(self, node: Node) -> list[int]:
        """Return both sides' moves of a shortest win against the most stubborn defence."""
        line = [self.quickest_attack(node)]
        while not node.shapes.fives:
            after = node.play(line[-1])
            line.append(self.most_stubborn(after))
            node = after.play(line[-1])
            line.append(self.quickest_attack(node))
        return line

    def _attack(self, node: Node, moves: int) -> Result:
        key = node.own, node.other
        too_few = self._too_few.get(key, 0)
        if moves <= too_few:
            return Result.NO_WIN if too_few == math.inf else Result.TOO_SHORT
        if moves >= self._enough.get(key, math.inf) or node.shapes.fives:
            return Result.WIN
        if moves == 1:
            return Result.TOO_SHORT
        self.nodes += 1
        if self.nodes > self.most_nodes:
            raise OutOfNodes
        too_few = math.inf
        for move in self.attacks(node):
            if moves == 2 and not move & node.shapes.fours:
                too_few = moves
                continue
            result = self._defend(node.play(move), moves - 1)
            if result is Result.WIN:
                self._enough[key] = moves
                return result
            if result is Result.TOO_SHORT:
                too_few = moves
        self._too_few[key] = too_few
        return Result.NO_WIN if too_few == math.inf else Result.TOO_SHORT

    def _defend(self, node: Node, moves: int) -> Result:
        defences = self.defences(node)
        if defences is None:
            return Result.NO_WIN
        if moves == 1 and not node.opponents_shapes.fives:
            return Result.TOO_SHORT
        for move in defences:
            result = self._attack(node.play(move), moves)
            if result is not Result.WIN:
                return result
        return Result.WIN

    def _list_defences(self, node: Node) -> list[int] | None:
        threats, own = node.opponents_shapes, node.shapes
        if own.fives:
            return None
        if threats.fives:
            return node.legal(threats.fives) if threats.fives.bit_count() == 1 else []
        open_fours = node.passed().open_fours if self.by is WinBy.THREATS else []
        if not open_fours:
            return None
        blocks = node.empty
        may_foul = node.variant.fouls and node.mover is Colour.WHITE
        for four in open_fours:
            # A stone anywhere may turn Black's seeming double three into a real one, and so a foul.
            if not (may_foul and four.move & threats.double_threes):
                blocks &= four.move | four.ends
        wins = [four.move for four in node.open_fours]
        ordered = sorted(node.legal(blocks), key=lambda move: _threats_left(node.play(move)))
        return list(dict.fromkeys([*wins, *ordered, *node.legal(own.fours)]))


def _fewest_moves(search: Callable[[int], Result]) -> int | None:
    """Search ever deeper, until there is a win or every line has come to its end."""
    moves = 1
    result = search(moves)
    while result is Result.TOO_SHORT:
        moves += max(moves // 3, 1)
        result = search(moves)
    if result is Result.NO_WIN:
        return None
    while moves > 1 and search(moves - 1) is Result.WIN:
        moves -= 1
    return moves


def _threats_left(node: Node) -> int:
    """Return how much more the mover has to attack with than the opponent."""
    own, other = node.shapes, node.opponents_shapes
    attacks = 2 * own.fours.bit_count() + own.open_threes.bit_count()
    answers = 8 * (bool(other.open_fours) or bool(other.fives)) + other.fours.bit_count()
    return attacks - answers
