"""The compiled five in a row, against the plain rules."""

from dataclasses import replace
from random import Random

import numpy as np
import pytest

from core import Action, Colour, rules_for
from core.engines.k_in_a_row.kernels.constants import CELLS, MIN_WIN, UNIT, WIN
from core.engines.k_in_a_row.kernels.shapes import THREE_OR_MORE
from core.engines.k_in_a_row.position import EnginePosition, to_cell, to_point
from core.engines.k_in_a_row.root import RootSearch
from core.engines.k_in_a_row.weights import read_weights
from core.rules.grid import Point
from core.rules.k_in_a_row.shapes import Shape, shape_on
from tests.games import DATA, drawn, rows_game, wins
from tools.train_rows.games import BOARDS as BOARDS_OF_TRAINING
from tools.train_rows.games import play_games

RENJU = rules_for("renju", {"opening": "free", "fouls": "lose"})
BOARDS = [
    ("gomoku", {"size": "20"}),
    ("gomoku", {"size": "7x20", "rule": "standard"}),
    ("gomoku", {"size": "9x5"}),
    ("renju", {"opening": "free"}),
]


def crowded(rules, random, stones, black_share=0.5):
    """Return a position with stones in a patch that may touch any edge. Nobody has a five."""
    grid, position = rules.grid, rules.start
    x, y = random.randrange(grid.width), random.randrange(grid.height)
    patch = [point for point in grid.points if abs(point.column - x) < 6 and abs(point.row - y) < 6]
    for point in random.sample(patch, min(stones, len(patch) // 2)):
        colour = Colour.BLACK if random.random() < black_share else Colour.WHITE
        if not position.variant.winning_rows(position.board, point, colour):
            position = replace(position, board=position.board.with_stone(point, colour))
    return position


def fouls_of(engine, position):
    engine_position = EnginePosition.of(position)
    engine.set_up(engine_position)
    return {to_point(cell) for cell in engine_position.empty_cells() if engine.is_foul(cell)}


def test_it_knows_every_foul_of_the_labelled_positions(rows_engine):
    for line in (DATA / "forbidden.txt").read_text().splitlines():
        black, white, fouls = ({*map(RENJU.grid.find, part.split())} for part in line.split("|"))
        stones = dict.fromkeys(black, Colour.BLACK) | dict.fromkeys(white, Colour.WHITE)
        assert fouls_of(rows_engine, RENJU.arrange(stones, Colour.BLACK)) == fouls


def test_its_fouls_are_those_of_the_plain_rules_in_random_positions(rows_engine):
    random, seen = Random(1), 0
    for _ in range(200):
        position = crowded(RENJU, random, random.randint(10, 45), black_share=0.8)
        fouls = fouls_of(rows_engine, position)
        assert fouls == {*position.forbidden_points(Colour.BLACK)}
        seen += len(fouls)
    assert seen > 500


@pytest.mark.parametrize(("name", "options"), BOARDS, ids=str)
def test_it_sees_a_five_exactly_where_the_plain_rules_do(rows_engine, name, options):
    rules, random, seen = rules_for(name, options), Random(2), 0
    for _ in range(30):
        position = replace(crowded(rules, random, 50, 0.7), turn=random.choice([*Colour]))
        board, variant = position.board, position.variant
        empties = [point for point in rules.grid.points if not board[point]]
        fives = {point for point in empties if variant.winning_rows(board, point, position.turn)}
        rows_engine.set_up(EnginePosition.of(position))
        assert (rows_engine.immediate_result() == WIN - 1) == bool(fives)
        assert not fives or {*map(to_point, rows_engine.surprisals())} == fives
        seen += bool(fives)
    assert seen > 5


@pytest.mark.parametrize(("name", "options"), BOARDS, ids=str)
def test_placing_and_taking_back_keep_all_as_if_set_up_afresh(rows_engine, name, options):
    def state(engine):
        searcher = engine._main_searcher
        np.ctypeslib.as_array(searcher.eval_cache)[:] = 0
        threat_counts = searcher.threat_counts[2 * searcher.ply : 2 * searcher.ply + 2]
        return (
            searcher.key,
            searcher.shapes[:],
            searcher.threats[:],
            threat_counts,
            engine.evaluate(),
        )

    random, positions = Random(3), [EnginePosition.of(rules_for(name, options).start)]
    cells = random.sample(positions[0].empty_cells(), 40)
    for cell in cells:
        positions.append(positions[-1].after(cell))
    afresh = []
    for position in positions:
        rows_engine.set_up(position)
        afresh.append(state(rows_engine))
    rows_engine.set_up(positions[0])
    for cell, expected in zip(cells, afresh[1:], strict=True):
        rows_engine._place(rows_engine._main_address, cell)
        assert state(rows_engine) == expected
    for cell, expected in zip(cells[::-1], afresh[-2::-1], strict=True):
        rows_engine._take_back(rows_engine._main_address, cell)
        assert state(rows_engine) == expected


@pytest.mark.parametrize("rules", [RENJU, rules_for("gomoku", {"size": "20"})], ids=["15", "20"])
def test_the_networks_sums_do_not_wrap_round_on_crowded_boards(rows_engine, rules):
    random, searcher = Random(5), rows_engine._main_searcher
    for stones in range(20, len(rules.grid.points) * 3 // 4, 10):
        position = EnginePosition.of(rules.start)
        for cell in random.sample(position.empty_cells(), stones):
            position = position.after(cell)
        rows_engine.set_up(position)
        rows_engine.surprisals()
        is_active = rows_engine.shapes() & THREE_OR_MORE != 0
        features = np.reshape(np.ctypeslib.as_array(searcher.features), (CELLS, -1))
        contexts = np.reshape(np.ctypeslib.as_array(searcher.contexts), (CELLS, -1))[is_active]
        sums = np.concatenate([features.sum(0), contexts.sum(0)])
        assert searcher.board_sums[:] == sums.clip(max=2**15 - 1).tolist()


def wins_by_fours(position, fours):
    """Return whether the side to move wins within so many fours, on the plain rules."""

    def points_making(shape, colour, position):
        board, exact = position.board, colour in position.variant.exact
        stone = "X" if colour is Colour.BLACK else "O"
        return (
            point
            for point in board.grid.points
            if not board[point]
            and any(shape_on(line, stone, exact) >= shape for line in board.lines(point))
        )

    mover = position.turn
    if any(points_making(Shape.FIVE, mover, position)):
        return True
    if not fours:
        return False
    for point in points_making(Shape.CLOSED_FOUR, mover, position):
        after = position.play(Action.place(point))
        if not after.outcome and not any(points_making(Shape.FIVE, mover.opponent, after)):
            blocked = after.play(Action.place(next(points_making(Shape.FIVE, mover, after))))
            if blocked.outcome or wins_by_fours(blocked, fours - 1):
                return True
    return False


@pytest.mark.parametrize(
    "rules", [RENJU, rules_for("gomoku", {"rule": "standard"})], ids=["renju", "standard"]
)
def test_a_move_that_it_leaves_out_of_a_defence_does_lose(rows_engine, rules):
    random, tried = Random(4), 0
    while tried < 150:
        position = replace(crowded(rules, random, 24), turn=random.choice([*Colour]))
        rows_engine.set_up(EnginePosition.of(position))
        live = {
            cell: rows_engine.shapes()[cell].item() for cell in rows_engine.live_cells().tolist()
        }
        defences = rows_engine.surprisals()
        if len(defences) in (1, len(live)) or rows_engine.immediate_result():
            continue
        left_out = sorted(live.keys() - defences.keys(), key=lambda cell: -live[cell].bit_count())
        for cell in left_out[:10]:
            after = position.play(Action.place(to_point(cell)))
            assert after.outcome or wins_by_fours(after, 2)
            tried += 1


def test_the_search_by_threats_alone_finds_wins_that_need_threes(rows_engine):
    found = 0
    for game, plies in wins():
        rows_engine.new_search(fresh_buckets=2**12)
        root = RootSearch(rows_engine, EnginePosition.of(game.position))
        if plies > 9 and any(map(root.try_vct, range(4, 14))):
            found += 1
    assert found >= 30


@pytest.mark.parametrize(
    ("name", "moves", "quiet_move"),
    [
        ("gomoku", "f7 f5 g9 h7 f8 g6 i8 h8", "h9"),
        ("renju", "h8 j8 j7 l6 h10 i6 i9 k6 j6 g7 h9 h11", "g10"),
        ("renju", "j11 h11 f12 i9 f10 j9 g9 i10 k8 i8 i7", "h8"),
    ],
    ids=["gomoku", "renju, black", "renju, white"],
)
def test_a_win_by_threats_may_begin_with_a_quiet_move(rows_engine, name, moves, quiet_move):
    game = rows_game(name, moves, opening="free")
    position, cell = EnginePosition.of(game.position), to_cell(game.rules.grid.find(quiet_move))
    rows_engine.new_search(fresh_buckets=2**14)
    assert any(map(RootSearch(rows_engine, position, [cell]).try_vct, range(2, 12)))

    rows_engine.new_search(fresh_buckets=2**14)
    defence = RootSearch(rows_engine, position.after(cell))
    assert len(rows_engine.candidate_cells()) == len(rows_engine.live_cells())
    assert any(defence.best_move(depth).value < -MIN_WIN for depth in range(3, 20))


def test_a_quiet_threat_that_has_a_defence_is_no_win(rows_engine):
    game = rows_game("gomoku", "f7 f5 g9 h7 f8 g6 i8 h8", opening="free")
    position, cell = EnginePosition.of(game.position), to_cell(game.rules.grid.find("j7"))
    after_a_pass = replace(position.after(cell), side=position.side)
    rows_engine.new_search(fresh_buckets=2**14)
    assert any(map(RootSearch(rows_engine, after_a_pass).try_vct, range(2, 9)))
    assert not any(map(RootSearch(rows_engine, position, [cell]).try_vct, range(2, 9)))


def test_the_main_search_confirms_what_the_search_by_threats_finds_in_self_play(rows_engine):
    confirmed = set()
    for board, stones, played, _, value in play_games(read_weights(), 30, 300, "seed").tolist():
        if stones == 0:
            position = list(BOARDS_OF_TRAINING)[board]
        rows_engine.new_search(fresh_buckets=2**12)
        attack = RootSearch(rows_engine, position)
        if UNIT < value < MIN_WIN and any(map(attack.try_vct, range(2, 5))):
            rows_engine.new_search(fresh_buckets=2**14)
            defence = RootSearch(rows_engine, position.after(attack.root_moves[0].cell))
            assert any(defence.best_move(depth).value < -MIN_WIN for depth in range(3, 20))
            confirmed.add((position.is_renju, position.side))
        position = position.after(played)
    assert len(confirmed) == 4


FOUR_THAT_CUTS = """
    . . . . . . . . .
    . . . X . . . . .
    . . . X . . . . .
    . X X ? . . . . .
    . . . . O O . O X
"""
FOUR_THAT_ONLY_DELAYS = """
    . . . . . . . . .
    . . . X . . . . .
    . . . X . . . . .
    . X X ? . . . . .
    . . . . . . . . .
    . . . . . . . . .
    . . . . . O O O X
"""


@pytest.mark.parametrize("diagram", [FOUR_THAT_CUTS, FOUR_THAT_ONLY_DELAYS], ids=["cut", "delay"])
def test_two_threes_win_at_once_unless_a_four_cuts_one_of_them(rows_engine, diagram):
    game, point = drawn("gomoku", diagram)
    rows_engine.new_search(fresh_buckets=2**12)
    root = RootSearch(rows_engine, EnginePosition.of(game.position), [to_cell(point)])
    root.try_vct(6)
    quick_wins = [move.value for move in root.root_moves if move.value >= WIN - 7]
    assert quick_wins == ([] if diagram is FOUR_THAT_CUTS else [WIN - 7])


def test_spite_fours_are_not_tried_in_every_order(rows_engine):
    """White has six threes along the edge, each good for one four. That is 46,080 orders."""
    rules = rules_for("gomoku", {"size": "20"})
    stones = dict.fromkeys(map(rules.grid.find, ("m10", "n10", "o11", "o12")), Colour.BLACK)
    for row in (0, 1, 7, 8, 18, 19):
        stones |= {Point(column, row): Colour.WHITE for column in range(3)}
    rows_engine.new_search(fresh_buckets=2**14)
    root = RootSearch(rows_engine, EnginePosition.of(rules.arrange(stones, Colour.BLACK)))
    assert root.try_vct(6)
    assert rows_engine.nodes < 50_000

    rows_engine.new_search(fresh_buckets=2**14)
    assert not root.try_vct(6, nodes=300)
    assert rows_engine.nodes < 500
    assert root.try_vct(6), "giving up must not be stored as there being no win"


def test_the_search_has_its_signature(rows_engine):
    """A commit that changes this says why, with a match result."""
    nodes = []
    for name in ("gomoku", "renju"):
        rows_engine.new_search(fresh_buckets=2**14)
        root = RootSearch(
            rows_engine, EnginePosition.of(rows_game(name, "h8 i9 k8 g7 j6 i7").position)
        )
        for depth in range(3, 12):
            root.best_move(depth)
        assert abs(root.root_moves[0].value) < 15 * UNIT
        nodes.append(rows_engine.nodes)
    assert nodes == [11_664, 11_919]
