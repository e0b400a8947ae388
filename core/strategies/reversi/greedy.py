"""The opponent that plays for the most discs five plies on, and hopes for help in getting them."""

from dataclasses import dataclass

from core.rules.reversi.bitboard import ALL, RAYS, flips, legal_moves, play, squares_in
from core.strategies.reversi.root import best_of, position_of
from core.strategies.strategy import Choice, Turn

ROUNDS = 2  # After the first move: a reply and an own move, twice. A pass uses its ply.

#: For each square, all that a disc there could ever flip: its lines, short of their far ends.
_REACH = {square: sum(sum(ray[:-1]) for ray in rays) for square, rays in RAYS.items()}


def greedy(turn: Turn) -> Choice:
    position = position_of(turn)
    search = _OptimisticSearch(turn)

    def value_of(move: int, alpha: int) -> int:
        theirs, mine = play(move, position.own, position.other)
        return search.most_discs(mine, theirs, ROUNDS, alpha)

    # A good line found early raises alpha, so that more of the others are cut off.
    moves = sorted(
        squares_in(position.moves),
        key=lambda move: -flips(move, position.own, position.other).bit_count(),
    )
    best = best_of(turn, moves, value_of)
    return Choice(best.action, best.value, nodes=search.nodes)


@dataclass
class _OptimisticSearch:
    """A search that maximises over the opponent's moves too, as if the opponent helped."""

    turn: Turn
    nodes: int = 0

    def most_discs(self, mine: int, theirs: int, rounds: int, alpha: int) -> int:
        """Return my most discs after `rounds` of their move and mine, or `alpha` if more."""
        self.turn.check_stop()
        if rounds == 1:
            return self._last_round(mine, theirs, alpha)
        for mine_then, theirs_then in self._after_each_move(theirs, mine):
            for theirs_next, mine_next in self._after_each_move(mine_then, theirs_then):
                alpha = self.most_discs(mine_next, theirs_next, rounds - 1, alpha)
        return alpha

    def _last_round(self, mine: int, theirs: int, alpha: int) -> int:
        """Return `most_discs` for one round. Nearly all lines end here, so pruning pays.

        Whatever they flip, I can at best win back. So my last move gains at most its own disc,
        their new disc, and those of theirs within its reach. A square where even that does not
        lift me above `alpha` needs no closer look.
        """
        needed = alpha - mine.bit_count() - 2
        empties = squares_in(ALL ^ mine ^ theirs)
        promising = sum(
            square for square in empties if (_REACH[square] & theirs).bit_count() > needed
        )
        if not promising and mine.bit_count() <= alpha:
            return alpha
        for mine_then, theirs_then in self._after_each_move(theirs, mine):
            held = mine_then.bit_count()
            alpha = max(alpha, held)
            for move in squares_in(legal_moves(mine_then, theirs_then) & promising):
                self.nodes += 1
                alpha = max(alpha, held + 1 + flips(move, mine_then, theirs_then).bit_count())
        return alpha

    def _after_each_move(self, own: int, other: int) -> list[tuple[int, int]]:
        """Return the boards that `own` can leave, seen from the other side. It may pass."""
        boards = [play(move, own, other) for move in squares_in(legal_moves(own, other))]
        self.nodes += len(boards)
        return boards or [(other, own)]
