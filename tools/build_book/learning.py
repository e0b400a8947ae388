"""Learning from games against `master` as it plays without a book, on a quick clock.

Most games are simulated, and cost no searches of their own: a position's search has gone through
the depths at which a quick `master` would stop, so its iterations say what that might play. In real
games it searches, and its moves there correct those guesses. Either kind of game ends with its
first position that the book lacks, which is added.
"""

import math
from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import partial
from random import Random

from core.book.key import book_key, point_number
from core.rules.actions import Action
from core.rules.k_in_a_row.position import RowsPosition
from core.rules.position import Colour
from tools.build_book.quick_master import QuickTurn
from tools.build_book.tree import Move, Node, Tree

#: The share of the opponent's moves that are not from an iteration, but any that look as good.
_OTHER_MOVES_SHARE = 0.2
_MOST_LOG_ODDS = 12
#: What the engine of the row games searches in a tenth of a second, and how its clock runs down.
_FIRST_MOVE_NODES, _TIME_LEFT_AFTER_A_MOVE = (75_000, 130_000), 0.955


@dataclass(frozen=True)
class Sparring:
    """How the games of one book are played and judged."""

    #: The fewest and the most nodes that the opponent is taken to search.
    quick_nodes: tuple[int, int]
    #: The difference in value at which the opponent takes a move to be e times less likely.
    noise: int
    #: The value that is worth one in the log-odds of winning such a game.
    scale: int
    #: What each ply in the book is worth, in those log-odds, by the time that it saves.
    ply_bonus: float
    #: How much the book's side tries moves that it has seldom played, as in UCB.
    exploration: float
    last_ply: int


class Learner:
    """Plays one colour, and keeps the score to expect from each node against the opponent."""

    def __init__(self, tree: Tree, colour: Colour, sparring: Sparring, seed: int) -> None:
        self._tree, self._colour, self._sparring = tree, colour, sparring
        self._random = Random(f"{seed}/{colour.value}")
        self._visits: Counter[Move] = Counter()
        self._seen_replies: dict[Node, Counter[int]] = defaultdict(Counter)
        self._scores: dict[Node, float] = {}
        self._changes_seen = 0

    def simulate_game(self) -> int:
        """Play until a position has been added or the line ends, and return the plies played."""
        tree, node, size = self._tree, self._tree.root, len(self._tree.nodes)
        while len(tree.nodes) == size and node.ply < self._sparring.last_ply:
            if node.position.next_stone is self._colour:
                child = tree.follow(self._own_move(node))
            else:
                points, chances = zip(*self._replies(node).items(), strict=True)
                child = tree.follow_point(node, self._random.choices(points, chances)[0])
            if not child:
                break
            node = child
        return node.ply

    def play_game(self) -> int:
        """Play a row game's best moves against a `master` that searches, and note its replies."""
        tree, grid, node, size = self._tree, self._tree.grid, self._tree.root, len(self._tree.nodes)
        position, nodes = tree.rules.start, self._random.uniform(*_FIRST_MOVE_NODES)
        turns: list[QuickTurn] = []
        while len(tree.nodes) == size and node.ply < self._sparring.last_ply:
            # The book plays any mirror image of a move, and `master` answers each differently.
            to_standard = self._random.choice(book_key(grid, position).symmetries)
            if node.position.next_stone is self._colour:
                number = max(node.moves, key=partial(self.log_odds, node)).point
            elif not node.iterations:
                (number,) = self._replies(node)
            else:
                assert isinstance(position, RowsPosition)
                turns.append((position, round(nodes * _TIME_LEFT_AFTER_A_MOVE ** len(turns))))
                played = grid.points[tree.checkpoint.quick_move(turns)]
                number = point_number(grid, to_standard.point(grid, played))
                self._seen_replies[node][number] += 1
                tree.changed.append(node)
            child = tree.follow_point(node, number)
            if not child:
                break
            point = to_standard.inverse.point(grid, grid.points[number])
            position, node = position.play(Action.place(point)), child
        return node.ply

    def log_odds(self, node: Node, move: Move) -> float:
        """Return the log-odds of the score to expect after a move."""
        self._forget_changed_scores()
        score = self._move_score(node, move)
        return math.log(score / (1 - score))

    def _own_move(self, node: Node) -> Move:
        log_visits = math.log(2 + sum(self._visits[move] for move in node.moves))

        def upper_bound(move: Move) -> float:
            doubt = math.sqrt(log_visits / (1 + self._visits[move]))
            return self.log_odds(node, move) + self._sparring.exploration * doubt

        move = max(node.moves, key=upper_bound)
        self._visits[move] += 1
        return move

    def _replies(self, node: Node) -> dict[int, float]:
        """Return the chance that the opponent plays each point. The guess counts as one game."""
        seen = self._seen_replies.get(node, Counter())
        games = 1 + seen.total()
        chances = {point: chance / games for point, chance in self._guessed_replies(node).items()}
        for point, count in seen.items():
            chances[point] = chances.get(point, 0) + count / games
        return chances

    def _guessed_replies(self, node: Node) -> dict[int, float]:
        if not node.iterations:  # On an empty board, it takes the centre.
            return {len(self._tree.grid.points) // 2: 1.0}
        fewest, most = self._sparring.quick_nodes
        chances: dict[int, float] = {}
        ends = [min(max(iteration.nodes, fewest), most) for iteration in node.iterations]
        # The search is cut off at any moment. Halfway through an iteration, it knows its move.
        spans = zip([fewest, *ends[:-1]], [*ends[:-1], most], strict=True)
        for iteration, (start, end) in zip(node.iterations, spans, strict=True):
            if end > start:
                share = (1 - _OTHER_MOVES_SHARE) * math.log(end / start) / math.log(most / fewest)
                chances[iteration.point] = chances.get(iteration.point, 0) + share
        best = max(move.searched_value for move in node.moves)
        looks = [math.exp((m.searched_value - best) / self._sparring.noise) for m in node.moves]
        for move, look in zip(node.moves, looks, strict=True):
            share = _OTHER_MOVES_SHARE * look / sum(looks)
            chances[move.point] = chances.get(move.point, 0) + share
        return chances

    def _score(self, node: Node) -> float:
        if node not in self._scores:
            if node.position.next_stone is self._colour:
                score = max(self._move_score(node, move) for move in node.moves)
            else:
                replies = self._replies(node).items()
                score = sum(chance * self._reply_score(node, point) for point, chance in replies)
            self._scores[node] = score
        return self._scores[node]

    def _reply_score(self, node: Node, point: int) -> float:
        move = self._tree.move_at(node, point)
        if move:
            return self._move_score(node, move)
        return self._leaf_score(node, node.iterations[-1].value)

    def _move_score(self, node: Node, move: Move) -> float:
        return self._score(move.child) if move.child else self._leaf_score(node, move.value)

    def _leaf_score(self, node: Node, value: int) -> float:
        own_value = value if node.position.next_stone is self._colour else -value
        log_odds = own_value / self._sparring.scale + node.ply * self._sparring.ply_bonus
        return 1 / (1 + math.exp(-min(max(log_odds, -_MOST_LOG_ODDS), _MOST_LOG_ODDS)))

    def _forget_changed_scores(self) -> None:
        changed = self._tree.changed[self._changes_seen :]
        self._changes_seen = len(self._tree.changed)
        while changed:
            node = changed.pop()
            if self._scores.pop(node, None) is not None:
                changed.extend(node.parents)
