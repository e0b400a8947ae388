"""A plain board for the row games, which shares no code with the rules or the coach."""

from functools import cache
from itertools import combinations, product

DIRECTIONS = ((1, 0), (0, 1), (1, 1), (1, -1))
BLACK, WHITE = "black", "white"


def other(side):
    return WHITE if side == BLACK else BLACK


def step(point, direction, steps):
    return point[0] + steps * direction[0], point[1] + steps * direction[1]


@cache
def points_along(width, height, length, point, direction):
    """Return the board's other points that a row of this length through this one can have."""
    near = (step(point, direction, steps) for steps in range(1 - length, length) if steps)
    return [(x, y) for x, y in near if 0 <= x < width and 0 <= y < height]


class Board:
    def __init__(self, rules, stones):
        self.rules, self.stones = rules, stones
        self.length = int(rules.chosen.get("win", 5))

    def put(self, side, *points):
        assert all(map(self.is_empty, points))
        return Board(self.rules, self.stones | dict.fromkeys(points, side))

    def is_empty(self, point):
        grid = self.rules.grid
        return (
            point not in self.stones and 0 <= point[0] < grid.width and 0 <= point[1] < grid.height
        )

    def empties_along(self, point, direction):
        return [at for at in self._along(point, direction) if at not in self.stones]

    def count_along(self, side, point, direction):
        return [*map(self.stones.get, (point, *self._along(point, direction)))].count(side)

    def _along(self, point, direction):
        grid = self.rules.grid
        return points_along(grid.width, grid.height, self.length, point, direction)

    def empties_near(self, side, least):
        """Return the empty points that have so many of a side's stones near on one line."""
        counts = {}
        for stone, direction in product(self.stones, DIRECTIONS):
            if self.stones[stone] == side:
                for point in self.empties_along(stone, direction):
                    counts[point, direction] = counts.get((point, direction), 0) + 1
        return sorted({point for (point, _direction), count in counts.items() if count >= least})

    def row(self, side, point, direction, added=()):
        """Return the unbroken row through a point, if this and the added points were a side's."""
        row = {point}
        for way in (1, -1):
            at = step(point, direction, way)
            while self.stones.get(at) == side or at in added:
                row.add(at)
                at = step(at, direction, way)
        return row

    def has_fouls(self, side):
        return self.rules.name == "renju" and side == BLACK

    def is_win(self, side, row):
        is_exact = self.has_fouls(side) or self.rules.chosen.get("rule") == "standard"
        return len(row) == self.length or (len(row) > self.length and not is_exact)

    def wins(self, side, point):
        return any(self.is_win(side, self.row(side, point, way)) for way in DIRECTIONS)

    def winning_points(self, side):
        return {at for at in self.empties_near(side, self.length - 1) if self.wins(side, at)}

    def fives_along(self, side, point, direction, added=()):
        """Return the points that would complete a winning row through this one."""
        if self.count_along(side, point, direction) + len(added) < self.length - 2:
            return set()
        rows = {
            at: self.row(side, point, direction, (at, *added))
            for at in self.empties_along(point, direction)
            if at not in added
        }
        return {at for at, row in rows.items() if at in row and self.is_win(side, row)}

    def fives(self, side, point):
        return set().union(*(self.fives_along(side, point, way) for way in DIRECTIONS))

    def is_open_four(self, side, point, direction, added=()):
        row = self.row(side, point, direction, added)
        return len(row) == 4 and len(self.fives_along(side, point, direction, added)) == 2

    def makes_open_four(self, side, point):
        is_open = any(len(self.fives_along(side, point, way)) > 1 for way in DIRECTIONS)
        return is_open and not self.foul(side, point)

    def has_open_three(self, side):
        return any(self.makes_open_four(side, at) for at in self.empties_near(side, 3))

    def threes(self, side, point):
        """Return the directions in which a stone makes a three that can become an open four."""
        after = self.put(side, point)
        return [
            direction
            for direction in DIRECTIONS
            if self.count_along(side, point, direction) >= 2
            and not self.fives_along(side, point, direction)
            and any(
                self.is_open_four(side, point, direction, (at,)) and not after.foul(side, at)
                for at in self.empties_along(point, direction)
            )
        ]

    def foul(self, side, point):
        if not self.has_fouls(side) or self.wins(side, point):
            return None
        if any(len(self.row(side, point, way)) > 5 for way in DIRECTIONS):
            return "overline"
        fours = sum(
            1 if self.is_open_four(side, point, way) else len(self.fives_along(side, point, way))
            for way in DIRECTIONS
        )
        if fours > 1:
            return "double-four"
        return "double-three" if len(self.threes(side, point)) > 1 else None

    def is_forcing(self, side, point):
        is_legal = self.is_empty(point) and not self.foul(side, point)
        return is_legal and bool(self.fives(side, point) or self.threes(side, point))

    def lines_built(self, side, point):
        """Return on how many lines two more stones would give an open four or a five."""
        if self.foul(side, point):
            return 0
        return sum(
            bool(self.fives_along(side, point, way))
            or any(
                self.is_open_four(side, point, way, pair)
                or self.is_win(side, self.row(side, point, way, pair))
                for pair in combinations(self.empties_along(point, way), 2)
            )
            for way in DIRECTIONS
        )

    def after_four(self, side, point):
        """Return True if a four wins outright, the board after its block, or None if it is none."""
        fives = self.fives(side, point)
        if not fives or self.foul(side, point):
            return None
        after = self.put(side, point)
        if after.winning_points(other(side)):
            return None
        if len(fives) > 1 or after.foul(other(side), *fives):
            return True
        return after.put(other(side), *fives)

    def wins_with_four(self, side, point, tried=None):
        after = self.after_four(side, point)
        return after is True or (after is not None and after.wins_by_fours(side, tried))

    def wins_by_fours(self, side, tried=None):
        tried, key = set() if tried is None else tried, frozenset(self.stones.items())
        if key in tried:
            return False
        tried.add(key)
        points = self.empties_near(side, self.length - 2)
        return bool(self.winning_points(side)) or any(
            self.is_empty(point) and self.wins_with_four(side, point, tried) for point in points
        )

    def before_last_four(self, side, fours):
        """Assert that these fours win, and return the board on which the last is played."""
        board = self
        for four in fours[:-1]:
            board = board.after_four(side, four)
            assert isinstance(board, Board)
        assert board.after_four(side, fours[-1]) is True
        return board
