import pytest
from hypothesis import given

from core import Action, Colour, IllegalAction, Outcome, Point, play_moves
from core.rules.actions import PASS
from core.rules.notation import board_rows, read_position
from core.rules.reversi.bitboard import final_difference, legal_moves, play, squares_in
from tests.games import BEFORE_A_WIPE_OUT, BLACK_MUST_PASS, REVERSI, games, move, names

MOVE_COUNTS = [4, 12, 56, 244, 1396, 8200, 55092, 390216, 3005288]


def lines_by_bits(own, other, plies):
    moves = legal_moves(own, other)
    if plies == 1:
        return moves.bit_count() or 1
    if not moves:
        return lines_by_bits(other, own, plies - 1)
    return sum(lines_by_bits(*play(square, own, other), plies - 1) for square in squares_in(moves))


def lines(position, plies):
    if plies == 1:
        return len(position.legal_actions)
    return sum(lines(position.play(action), plies - 1) for action in position.legal_actions)


def test_the_move_counts_from_the_start_are_the_known_ones():
    start = REVERSI.start
    assert [lines_by_bits(start.own, start.other, n) for n in range(1, 10)] == MOVE_COUNTS
    assert [lines(start, n) for n in range(1, 8)] == MOVE_COUNTS[:7]


def test_a_move_flips_every_trapped_run_and_no_other():
    position = read_position(
        REVERSI,
        """X - - X - - - -
           - O - O - O - -
           - - O O O - - -
           X O O - O O O O
           - - O O X - - -
           - X - - - O - -
           - - - X - - X -
           - - - - - - - -  X""",
    )
    assert board_rows(REVERSI.grid, position.play(move("d4"))) == [
        "X--X----",
        "-X-X-O--",
        "--XXO---",
        "XXXXOOOO",
        "--XOX---",
        "-X---O--",
        "---X--X-",
        "--------",
    ]


def traps(position, point):
    """Yield the discs that a move traps, by the rule as it is told, one step at a time."""
    for across, down in ((a, d) for a in (-1, 0, 1) for d in (-1, 0, 1) if a or d):
        line = [Point(point.column + n * across, point.row + n * down) for n in range(1, 8)]
        stones = [position.stone_at(at) for at in line if at in REVERSI.grid] + [None]
        run = next(n for n, stone in enumerate(stones) if stone is not position.to_move.opponent)
        if stones[run] is position.to_move:
            yield from line[:run]


@given(games())
def test_bitboards_agree_with_the_rule_as_it_is_told(game):
    position, points = game.position, REVERSI.grid.points
    legal = {at: set(traps(position, at)) for at in points if not position.stone_at(at)}
    assert list(position.legal_points) == [at for at, flips in legal.items() if flips]
    for point in position.legal_points:
        after = position.play(Action.place(point))
        changed = {at for at in points if after.stone_at(at) != position.stone_at(at)}
        assert changed == legal[point] | {point}


@pytest.mark.parametrize(
    ("action", "reason"),
    [
        (move("d4"), "d4 is already occupied"),
        (move("a1"), "a1 flips nothing"),
        (PASS, "Black has a move"),
        (Action.place(Point(13, 3)), "not on the board"),
    ],
)
def test_an_illegal_action_says_why(action, reason):
    with pytest.raises(IllegalAction, match=reason):
        REVERSI.start.play(action)


def test_a_side_without_a_move_can_only_pass():
    position = read_position(REVERSI, BLACK_MUST_PASS)
    assert position.legal_actions == (PASS,)
    assert position.outcome is None
    assert names(position.play(PASS).legal_points) == "e3 f6"


def test_a_wipe_out_ends_the_game_and_the_empty_squares_go_to_the_winner():
    position = play_moves(REVERSI, f"{BEFORE_A_WIPE_OUT} c5")
    assert position.outcome == Outcome(Colour.BLACK, "13 discs to 0; neither side can move")
    assert position.legal_actions == ()
    assert final_difference(position.own, position.other) == -64


def test_equal_discs_are_a_draw():
    position = read_position(REVERSI, "X" * 32 + "O" * 32 + " X")
    assert position.outcome == Outcome(None, "32 discs each; the board is full")
