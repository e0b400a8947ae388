"""A check of each reason in the row games, on the plain board of `rows_board`.

A check asserts what the sentence says of the played line, and that the better line differs.
"""

from types import SimpleNamespace

from tests.core.coach.rows_board import DIRECTIONS, Board, other

CHECKS = {}


class Played:
    """A line played out, up to any pass. `me` is the mover, and `you` the opponent."""

    def __init__(self, board, side, line):
        self.me, self.you, self.value = side, other(side), line.value
        self.stones, self.boards = [], [board]
        for action in line.actions:
            if not action.point or not self.boards[-1].is_empty(action.point):
                break
            self.boards.append(self.boards[-1].put(self.side(len(self.stones)), action.point))
            self.stones.append(action.point)
        self.move, self.start, self.after = self.stones[0], board, self.boards[1]
        self.is_won, self.is_lost = line.exact and line.value == 100, line.exact and not line.value
        self.fives = board.fives(side, self.move)

    def side(self, index):
        return self.you if index % 2 else self.me

    def is_forcing(self, index):
        return self.boards[index].is_forcing(self.side(index), self.stones[index])

    def is_threat(self, index):
        return self.is_forcing(index) or self.boards[index + 1].wins_by_fours(self.side(index))

    def has_threats(self, first, start, then):
        """Return whether a side begins with these two threats, with only forced blocks between."""
        second = self.stones.index(then)
        between = range(first + 2, second, 2)
        return (
            self.stones[first] == start
            and second % 2 == first
            and self.is_threat(first)
            and self.is_threat(second)
            and all(
                self.stones[at] in self.boards[at].winning_points(self.side(at + 1))
                for at in between
            )
        )

    def is_double_three(self, index):
        board, side, stone = self.boards[index], self.side(index), self.stones[index]
        return len(board.threes(side, stone)) > 1 and not board.foul(side, stone)

    @property
    def blocks_three(self):
        return self.start.has_open_three(self.you) and not self.after.has_open_three(self.you)

    @property
    def blocks_two(self):
        return not self.start.foul(self.you, self.move) and self.start.threes(self.you, self.move)

    @property
    def lines_built(self):
        return self.start.lines_built(self.me, self.move)

    @property
    def lines_blocked(self):
        return self.start.lines_built(self.you, self.move)


def check(explanation, rules, position, played, best):
    """Assert that an explanation is right. For a hint, `played` is the best line too."""
    stones = {point: position.stone_at(point) for point in rules.grid.points}
    board = Board(rules, {point: stone.value for point, stone in stones.items() if stone})
    played, best = (Played(board, position.to_move.value, line) for line in (played, best))
    said = SimpleNamespace(**explanation.named, shown=explanation.shown, code=explanation.why.value)
    assert explanation.named.get("better", best.move) == best.move
    CHECKS[said.code](said, played, best)


def checks(*codes):
    def register(function):
        CHECKS.update(dict.fromkeys(codes, function))
        return function

    return register


def check_fours(said, board, side):
    """Assert that the fours that are shown win, and in the way that the code says."""
    last, start = board.before_last_four(side, said.shown), said.shown[0]
    assert said.start == start
    fives = last.fives(side, said.shown[-1])
    is_open = any(board.is_open_four(side, start, direction) for direction in DIRECTIONS)
    if said.code.endswith("open-four"):
        assert is_open
    elif said.code.endswith("double-four"):
        assert len(board.fives(side, start)) > 1 and not is_open
    elif said.code.endswith("four-three"):
        assert board.fives(side, start) and board.threes(side, start)
    elif said.code.endswith("foul-trap"):
        assert fives == {said.foul} and last.put(side, said.shown[-1]).foul(other(side), said.foul)


def check_fork(said, board, side, fork):
    after = board.put(side, fork)
    assert said.first != said.second and {said.first, said.second} <= after.winning_points(side)
    assert not after.winning_points(other(side))


@checks("misses-win")
def _(said, played, best):
    assert best.start.wins(best.me, best.move) and not played.start.wins(played.me, played.move)


@checks("misses-block")
def _(said, played, best):
    assert best.move in played.after.winning_points(played.you)
    assert not best.after.winning_points(best.you) and not played.start.wins(played.me, played.move)


@checks("foul-double-three", "foul-double-four", "foul-overline")
def _(said, played, best):
    assert (
        said.move == played.move and said.code == f"foul-{played.start.foul(played.me, said.move)}"
    )
    assert not best.start.foul(best.me, best.move)


@checks(
    "misses-open-four",
    "misses-double-four",
    "misses-four-three",
    "misses-foul-trap",
    "misses-win-by-fours",
    "slower-win",
)
def _(said, played, best):
    check_fours(said, best.start, best.me)
    assert said.start == best.move and not played.start.wins_with_four(played.me, played.move)
    assert played.is_won == (said.code == "slower-win")


@checks(
    "allows-open-four",
    "allows-double-four",
    "allows-four-three",
    "allows-foul-trap",
    "allows-win-by-fours",
    "four-backfires",
)
def _(said, played, best):
    check_fours(said, played.after, played.you)
    assert not best.after.wins_by_fours(best.you) and not best.is_lost
    assert played.fives == ({said.start} if said.code == "four-backfires" else set())


@checks("far-from-play")
def _(said, played, best):
    board, (x, y) = played.start, played.move
    around = {(x + across, y + down) for across in range(-2, 3) for down in range(-2, 3)}
    assert best.move not in around and played.you not in map(board.stones.get, around)
    assert not played.lines_built and not played.lines_blocked
    assert best.lines_built or best.lines_blocked


@checks("starts-near-edge")
def _(said, played, best):
    board = played.start
    rows, more_rows = (
        sum(max(len(board.empties_along(line.move, way)) - 3, 0) for way in DIRECTIONS)
        for line in (played, best)
    )
    assert not board.stones and rows < more_rows


@checks("misses-double-three")
def _(said, played, best):
    assert said.start == best.move and best.is_double_three(0) and not played.is_double_three(0)
    assert best.is_won and not played.is_won


@checks("allows-double-three")
def _(said, played, best):
    assert said.start == played.stones[1] and played.is_double_three(1)
    assert played.is_lost and not best.is_lost


@checks("misses-win-by-threats")
def _(said, played, best):
    assert best.has_threats(0, said.start, said.then) and best.is_won and not played.is_won


@checks("allows-win-by-threats")
def _(said, played, best):
    assert played.has_threats(1, said.start, said.then) and played.is_lost and not best.is_lost


@checks("wrong-block-loses")
def _(said, played, best):
    assert played.blocks_three and best.blocks_three and not best.is_lost
    is_proved = played.is_lost and played.stones[1:2] == [said.start]
    assert is_proved or played.after.wins_with_four(played.you, said.start)


@checks("wrong-side", "wrong-block", "leaves-attacking-point", "leaves-line-open")
def _(said, played, best):
    point = getattr(said, "reply", best.move)
    assert point in played.stones[1::2] and played.after.is_forcing(played.you, point)
    assert not best.after.is_forcing(best.you, point)
    assert not (best.stones[1:2] == [played.move] and best.is_forcing(1))
    assert (played.blocks_three and best.blocks_three) == said.code.startswith("wrong")


@checks("passive-block")
def _(said, played, best):
    assert played.blocks_three and best.blocks_three
    assert best.is_forcing(0) and not played.is_forcing(0)


@checks("idle-block")
def _(said, played, best):
    assert played.blocks_three and best.blocks_three and best.lines_built > played.lines_built


@checks("blocked-with-threat")
def _(said, played, best):
    blocked = played.after.put(played.you, said.reply)
    assert played.is_forcing(0) and not blocked.winning_points(played.me)
    assert played.fives or not blocked.has_open_three(played.me)
    assert played.after.is_forcing(played.you, said.reply) and not best.is_forcing(1)


@checks("wastes-four")
def _(said, played, best):
    assert played.fives == {said.reply} and not best.fives
    assert not played.start.wins_with_four(played.me, played.move)


@checks("wastes-three")
def _(said, played, best):
    assert played.start.threes(played.me, played.move) and said.reply == played.stones[1]
    assert not played.boards[2].has_open_three(played.me) and not played.is_threat(2)
    assert not best.is_forcing(0) or best.is_forcing(2)


@checks("loses-initiative")
def _(said, played, best):
    assert said.reply == played.stones[1] and played.is_forcing(1) and not played.is_forcing(0)
    assert best.is_forcing(0) and not best.is_forcing(1)


@checks("misses-attack")
def _(said, played, best):
    assert best.has_threats(0, said.start, said.then) and not played.is_threat(0)
    assert best.value > 50


@checks("allows-attack")
def _(said, played, best):
    assert played.has_threats(1, said.start, said.then) and not best.is_threat(1)


@checks("leaves-key-point")
def _(said, played, best):
    assert played.stones[1] == best.move and played.after.lines_built(played.you, best.move) > 1


@checks("loses-key-point")
def _(said, played, best):
    assert played.stones[1] == best.move and (best.lines_built > 1 or best.is_forcing(0))


@checks("allows-lines")
def _(said, played, best):
    more, fewer = (line.after.lines_built(line.you, said.reply) for line in (played, best))
    assert said.reply == played.stones[1] and more > max(fewer, 1)


@checks("misses-lines")
def _(said, played, best):
    assert best.lines_built > max(played.lines_built, 1)


@checks("misses-block-and-build")
def _(said, played, best):
    assert best.blocks_two and best.lines_built and not (played.blocks_two and played.lines_built)


@checks("leaves-two")
def _(said, played, best):
    assert best.blocks_two and not played.blocks_two and played.after.threes(played.you, best.move)


@checks("misses-fork")
def _(said, played, best):
    check_fork(said, best.start, best.me, best.move)
    assert not played.start.wins_with_four(played.me, played.move)


@checks("misses-forced-fork")
def _(said, played, best):
    best.start.before_last_four(best.me, said.shown)
    assert (said.shown[0], said.shown[-1]) == (best.move, said.fork) and best.move != said.fork
    assert not played.start.wins_with_four(played.me, played.move)


@checks("allows-fork", "forces-into-fork")
def _(said, played, best):
    check_fork(said, played.after, played.you, said.fork)
    assert played.fives == ({said.fork} if said.code == "forces-into-fork" else set())
    assert not best.after.wins_by_fours(best.you)


@checks("allows-forced-fork")
def _(said, played, best):
    played.after.before_last_four(played.you, said.shown)
    assert (said.shown[0], said.shown[-1]) == (said.start, said.fork) and said.start != said.fork
    assert not best.after.wins_by_fours(best.you)


@checks("wins")
def _(said, line, _best):
    assert line.start.wins(line.me, line.move)


@checks("blocks-win")
def _(said, line, _best):
    assert line.start.winning_points(line.you) == {line.move}


@checks(
    "makes-open-four", "makes-double-four", "makes-four-three", "sets-foul-trap", "wins-by-fours"
)
def _(said, line, _best):
    check_fours(said, line.start, line.me)
    assert said.start == line.move


@checks("makes-double-three")
def _(said, line, _best):
    assert line.is_won and line.is_double_three(0)


@checks("wins-by-threats")
def _(said, line, _best):
    assert line.is_won and any(line.has_threats(0, line.move, then) for then in line.stones[2::2])


@checks("blocks-three")
def _(said, line, _best):
    assert line.blocks_three


@checks("stops-fours")
def _(said, line, _best):
    check_fours(said, line.start, line.you)
    assert not line.after.wins_by_fours(line.you)


@checks("makes-four")
def _(said, line, _best):
    assert line.fives == {said.reply}


@checks("makes-three")
def _(said, line, _best):
    assert line.start.threes(line.me, line.move)


@checks("threatens-fours")
def _(said, line, _best):
    check_fours(said, line.after, line.me)
    assert not line.start.wins_by_fours(line.me)


@checks("builds-lines")
def _(said, line, _best):
    assert line.lines_built > 1


@checks("blocks-two")
def _(said, line, _best):
    assert line.blocks_two


@checks("builds-line")
def _(said, line, _best):
    assert line.lines_built == 1


@checks("blocks-line")
def _(said, line, _best):
    assert line.lines_blocked


@checks("takes-centre")
def _(said, line, _best):
    board, grid = line.start, line.start.rules.grid
    assert line.move == (grid.width - 1 - line.move[0], grid.height - 1 - line.move[1])
    assert all(len(board.empties_along(line.move, way)) >= board.length - 1 for way in DIRECTIONS)


@checks("forks")
def _(said, line, _best):
    check_fork(said, line.start, line.me, line.move)


@checks("forces-fork")
def _(said, line, _best):
    line.start.before_last_four(line.me, said.shown)
    assert (said.shown[0], said.shown[-1]) == (line.move, said.fork) and line.move != said.fork


@checks("stops-fork")
def _(said, line, _best):
    assert line.start.wins_by_fours(line.you) and not line.after.wins_by_fours(line.you)
