"""A check of each Reversi reason, on a board of its own that shares no code with the coach.

A check asserts what the sentence says of the played line, and that the better line differs.
"""

from functools import cache
from itertools import product
from types import SimpleNamespace

from core.rules.grid import Point

ME, YOU = "mover", "opponent"
SQUARES = list(product(range(8), repeat=2))
STEPS = [step for step in product((-1, 0, 1), repeat=2) if step != (0, 0)]
CORNERS = set(product((0, 7), repeat=2))
EDGES = [[(at, side) for at in range(8)] for side in (0, 7)]
EDGES += [[(y, x) for x, y in edge] for edge in EDGES]
CHECKS = {}


def other(side):
    return YOU if side == ME else ME


def flips(board, square, side):
    flipped = set()
    for across, down in STEPS if square not in board else ():
        run, at = set(), (square[0] + across, square[1] + down)
        while board.get(at) == other(side):
            run.add(at)
            at = at[0] + across, at[1] + down
        if board.get(at) == side:
            flipped |= run
    return flipped


def moves(board, side):
    return {square for square in SQUARES if flips(board, square, side)}


def after(board, square, side):
    flipped = flips(board, square, side)
    assert flipped
    return board | dict.fromkeys([square, *flipped], side)


def neighbours(square):
    return {(square[0] + x, square[1] + y) for x, y in STEPS}.intersection(SQUARES)


def discs(board, side):
    return {square for square in board if board[square] == side}


def on_frontier(board, squares):
    return {square for square in squares if neighbours(square) - set(board)}


def on_edge(squares):
    return {square for square in squares if {0, 7} & set(square)}


def is_x_square(square, corner):
    return square in neighbours(corner) and not on_edge([square])


def safe_moves(board, side):
    open_already = moves(board, other(side))
    return {
        move
        for move in moves(board, side)
        if not any(is_x_square(move, corner) for corner in CORNERS - set(board))
        and not moves(after(board, move, side), other(side)) & CORNERS - open_already
    }


def is_wedge(board, square, side):
    """Return whether a square has a disc of this side to its left and right along an edge."""
    return any(
        edge[at] == square and board.get(edge[at - 1]) == board.get(edge[at + 1]) == side
        for edge in EDGES
        for at in range(1, 7)
    )


@cache
def can_flip(row, at):
    """Return whether any discs put on an edge, in any order, flip this one."""
    board = {(x, 0): side for x, side in enumerate(row) if side}
    for x, side in product(range(8), (ME, YOU)):
        if not row[x]:
            changed = flips(board, (x, 0), side) | {(x, 0)}
            later = tuple(side if (n, 0) in changed else row[n] for n in range(8))
            if (at, 0) in changed or can_flip(later, at):
                return True
    return False


def are_stable(board, squares, side):
    return on_edge(squares) == squares <= discs(board, side) and not any(
        can_flip(tuple(map(board.get, edge)), at)
        for edge in EDGES
        for at, square in enumerate(edge)
        if square in squares
    )


def region_of(board, square):
    region = {square}
    for _step in SQUARES:
        region |= {near for inside in region for near in neighbours(inside)} - set(board)
    return region


class Played:
    """A line played out. A pass is None."""

    def __init__(self, board, line):
        self.squares = [action.point for action in line.actions]
        self.squares = self.squares if line.exact else self.squares[:12]
        self.start, self.boards, self.flipped = board, [], []
        for index, square in enumerate(self.squares):
            side = YOU if index % 2 else ME
            self.flipped.append(flips(board, square, side) if square else set())
            assert square or not moves(board, side)
            board = after(board, square, side) if square else board
            self.boards.append(board)
        self.move, self.after, self.end = self.squares[0], self.boards[0], board
        self.mine, self.yours = self.squares[::2], self.squares[1::2]
        self.is_solved = line.exact and not moves(board, ME) and not moves(board, YOU)

    def after_line(self, line):
        """Return the board after the first move and these, which must be the line's."""
        assert [action.point for action in line] == self.squares[1 : len(line) + 1]
        return self.boards[len(line)]

    def last_in(self, region):
        index = max(at for at, square in enumerate(self.squares) if square in region)
        return self.squares[index], YOU if index % 2 else ME

    def for_good(self, index):
        return self.flipped[index].difference(*self.flipped[index + 1 :])


def check(explanation, position, played, best):
    """Assert that an explanation is right. For a hint, `played` is the best line too."""
    board = {
        square: ME if position.stone_at(point) is position.to_move else YOU
        for square, point in zip(SQUARES, map(Point._make, SQUARES), strict=True)
        if position.stone_at(point)
    }
    said = SimpleNamespace(
        **explanation.named,
        **explanation.counts,
        shown=set(explanation.shown),
        line=explanation.line,
    )
    played, best = Played(board, played), Played(board, best)
    assert explanation.named.get("better", best.move) == best.move
    assert explanation.named.get("move", played.move) == played.move
    CHECKS[explanation.why.value](said, played, best)


def checks(*codes):
    def register(function):
        CHECKS.update(dict.fromkeys(codes, function))
        return function

    return register


@checks("wipe-out")
def _(said, played, best):
    assert not discs(played.after_line(said.line), ME) and discs(best.end, ME)


@checks("gives-corner")
def _(said, played, best):
    assert said.corner in CORNERS & moves(played.after, YOU) - moves(best.after, YOU)
    assert said.corner not in best.yours


@checks("misses-corner")
def _(said, played, best):
    assert said.corner == best.move in CORNERS and said.corner not in played.squares


@checks("leaves-corner")
def _(said, played, best):
    assert said.corner == best.move in CORNERS and said.corner in played.yours


@checks("x-square-loses-corner")
def _(said, played, best):
    assert said.corner in CORNERS and is_x_square(played.move, said.corner)
    assert said.corner in played.yours and said.corner not in best.yours


@checks("c-square-loses-corner")
def _(said, played, best):
    assert said.corner in CORNERS and played.move in on_edge(neighbours(said.corner))
    assert said.corner in played.yours and said.corner not in best.yours


@checks("loses-corner")
def _(said, played, best):
    assert said.corner in CORNERS & moves(played.after_line(said.line), YOU)
    assert said.corner in played.yours and said.corner not in best.yours
    assert best.is_solved or len(best.squares) > len(said.line) + 1


@checks("misses-corner-win")
def _(said, played, best):
    assert said.corner in CORNERS & moves(best.after_line(said.line), ME)
    assert said.corner in best.mine and said.corner not in played.mine
    assert played.is_solved or len(played.squares) > len(said.line) + 1


@checks("loses-corner-in-the-end")
def _(said, played, best):
    assert played.is_solved and best.is_solved and said.corner in CORNERS
    assert (played.end[said.corner], best.end[said.corner]) == (YOU, ME)


@checks("x-square")
def _(said, played, best):
    empty_corners = CORNERS - set(played.start)
    assert said.corner in empty_corners and is_x_square(played.move, said.corner)
    assert not any(is_x_square(best.move, corner) for corner in empty_corners)
    assert len(played.start) <= 42 and said.corner not in played.mine


@checks("c-square")
def _(said, played, best):
    empty_corners = CORNERS - set(played.start)
    assert said.corner in empty_corners and played.move in on_edge(neighbours(said.corner))
    assert not neighbours(best.move) & empty_corners and said.corner not in played.mine


@checks("allows-wedge")
def _(said, played, best):
    assert is_wedge(played.after, said.wedge, ME) and said.wedge in played.yours
    assert not is_wedge(best.after, said.wedge, ME)


@checks("misses-wedge")
def _(said, played, best):
    assert is_wedge(best.after, best.move, YOU) and not is_wedge(played.after, played.move, YOU)


@checks("unbalanced-edge")
def _(said, played, best):
    shape = [None, ME, ME, ME, ME, ME, None, None]
    edges = [run for edge in EDGES for run in (edge, edge[::-1]) if run[0] == said.corner]
    [edge] = [edge for edge in edges if played.move in edge]
    assert list(map(played.after.get, edge)) == shape != list(map(best.after.get, edge))


@checks("loses-edge")
def _(said, played, best):
    assert said.reply == played.squares[1] and said.shown == on_edge(played.flipped[1])
    assert said.count == len(said.shown) > len(on_edge(best.flipped[1]))


@checks("edge-disc-taken")
def _(said, played, best):
    assert said.reply == played.squares[1] and played.move in on_edge(played.for_good(1))
    assert not on_edge(best.flipped[1])


@checks("gives-stable-discs")
def _(said, played, best):
    assert said.line[0].point == played.move and said.count == len(said.shown)
    assert are_stable(played.after_line(said.line[1:]), said.shown, YOU)
    assert not are_stable(best.boards[: len(said.line)][-1], said.shown, YOU)


@checks("misses-stable-discs")
def _(said, played, best):
    assert said.line[0].point == best.move and said.count == len(said.shown)
    assert are_stable(best.after_line(said.line[1:]), said.shown, ME)
    assert not are_stable(played.boards[: len(said.line)][-1], said.shown, ME)


@checks("must-pass")
def _(said, played, best):
    board = played.after_line(said.line)
    assert len(said.line) % 2 and not moves(board, ME) and moves(board, YOU)
    assert None not in best.mine


@checks("misses-pass")
def _(said, played, best):
    assert not moves(best.after, YOU) and moves(best.after, ME) and moves(played.after, YOU)


@checks("few-moves")
def _(said, played, best):
    assert said.reply == played.squares[1] and said.shown == moves(played.boards[1], ME)
    assert len(said.shown) == said.count < said.instead == len(moves(best.boards[1], ME))


@checks("loses-mobility")
def _(said, played, best):
    assert len(said.line) % 2 and said.count == len(moves(played.after_line(said.line), ME))
    assert said.count < said.instead == len(moves(best.boards[len(said.line)], ME))


@checks("gives-safe-moves")
def _(said, played, best):
    assert said.shown == safe_moves(played.after, YOU)
    assert len(said.shown) == said.count > said.instead == len(safe_moves(best.after, YOU))


@checks("gives-moves")
def _(said, played, best):
    assert len(moves(played.after, YOU)) == said.count > said.instead == len(moves(best.after, YOU))


@checks("too-many-discs")
def _(said, played, best):
    assert len(played.flipped[0]) == said.count > said.instead == len(best.flipped[0])
    assert len(moves(played.after, YOU)) > len(moves(best.after, YOU)) and len(played.start) <= 32


@checks("loud-move")
def _(said, played, best):
    loud, quiet = (on_frontier(line.after, line.flipped[0]) for line in (played, best))
    assert len(loud) == said.count > said.instead == len(quiet)


@checks("long-frontier")
def _(said, played, best):
    more, fewer = (on_frontier(line.after, discs(line.after, ME)) for line in (played, best))
    assert len(more) == said.count > said.instead == len(fewer)


@checks("loses-tempo")
def _(said, played, best):
    before = moves(played.start, YOU)
    assert said.reply in moves(played.after, YOU) - before and moves(best.after, YOU) <= before


@checks("leaves-quiet-move")
def _(said, played, best):
    assert played.squares[1] == best.move
    assert len(on_frontier(played.boards[1], played.flipped[1])) <= 1
    assert len(on_frontier(best.after, best.flipped[0])) <= 1


@checks("leaves-lone-square")
def _(said, played, best):
    assert region_of(played.start, best.move) == {best.move} and played.squares[1] == best.move


@checks("gives-quiet-move")
def _(said, played, best):
    assert said.reply == played.squares[1] and said.reply not in moves(best.after, YOU)
    assert said.reply not in moves(played.start, YOU)
    assert len(on_frontier(played.boards[1], played.flipped[1])) <= 1


@checks("loses-last-move")
def check_last_move(said, played, best):
    assert played.is_solved and best.is_solved
    assert said.shown == region_of(played.start, said.last)
    assert played.last_in(said.shown) == (said.last, YOU) and best.last_in(said.shown)[1] == ME


@checks("opens-even-region")
def _(said, played, best):
    check_last_move(said, played, best)
    assert played.move in said.shown and best.move not in said.shown
    assert said.count == len(said.shown) and said.count % 2 == 0


@checks("keeps-fewer-discs")
def _(said, played, best):
    assert played.is_solved and best.is_solved
    assert len(best.for_good(0)) == said.count > said.instead == len(played.for_good(0))


@checks("loses-discs")
def _(said, played, best):
    assert played.is_solved and best.is_solved and said.reply in played.yours
    assert said.shown <= played.for_good(played.squares.index(said.reply)) & discs(best.end, ME)
    assert said.count == len(said.shown)


@checks("wipes-out")
def _(said, line, _best):
    assert not discs(line.after, YOU)


@checks("takes-corner")
def _(said, line, _best):
    assert said.corner == line.move in CORNERS


@checks("wins-corner")
def _(said, line, _best):
    assert said.corner in CORNERS & moves(line.after_line(said.line), ME) - moves(line.start, ME)
    assert said.corner in line.mine


@checks("guards-corner")
def _(said, line, _best):
    assert said.corner in CORNERS & moves(line.start, YOU) - moves(line.after, YOU)
    assert said.corner not in line.yours


@checks("forces-pass")
def _(said, line, _best):
    assert not moves(line.after, YOU) and moves(line.after, ME)


@checks("wedges")
def _(said, line, _best):
    assert is_wedge(line.after, line.move, YOU)


@checks("gains-stable-discs")
def _(said, line, _best):
    assert are_stable(line.after, said.shown, ME) and said.count == len(said.shown)
    assert not are_stable(line.start, said.shown, ME)


@checks("keeps-parity")
def _(said, line, _best):
    region = region_of(line.start, line.move)
    assert line.is_solved and len(region) % 2 and line.last_in(region)[1] == ME


@checks("leaves-no-safe-move")
def _(said, line, _best):
    assert moves(line.after, YOU) and not safe_moves(line.after, YOU)


@checks("limits-moves")
def _(said, line, _best):
    others = (after(line.start, move, ME) for move in moves(line.start, ME) - {line.move})
    assert (
        len(moves(line.after, YOU)) == said.count < min(len(moves(board, YOU)) for board in others)
    )


@checks("gains-tempo")
def _(said, line, _best):
    assert moves(line.after, YOU) <= moves(line.start, YOU)


@checks("quiet-move")
def _(said, line, _best):
    assert not on_frontier(line.after, line.flipped[0])


@checks("only-move")
def _(said, line, _best):
    assert moves(line.start, ME) == {line.move}


@checks("keeps-discs")
def _(said, line, _best):
    assert line.is_solved and said.shown == line.for_good(0) and said.count == len(said.shown)


def check_fewest(line, squares_of):
    """Assert that no move leaves fewer of some squares than the line's, and one leaves more."""
    counts = [len(squares_of(after(line.start, move, ME))) for move in moves(line.start, ME)]
    assert len(squares_of(line.after)) == min(counts) < max(counts)


@checks("fewest-replies")
def _(said, line, _best):
    check_fewest(line, lambda board: moves(board, YOU))
    assert said.count == len(moves(line.after, YOU))


@checks("short-frontier")
def _(said, line, _best):
    check_fewest(line, lambda board: on_frontier(board, discs(board, ME)))


@checks("flips-fewest")
def _(said, line, _best):
    check_fewest(line, lambda board: discs(board, ME) - discs(line.start, ME))


@checks("stays-central")
def _(said, line, _best):
    middle = set(product(range(2, 6), repeat=2))
    assert line.move in middle and moves(line.start, ME) - middle and len(line.start) <= 20
