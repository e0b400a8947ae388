"""The compiled code against the plain rules, for this processor and for any."""

from functools import cache

import numpy as np
import pytest

from core.engines.compiler.constants import BUCKET_WORDS, BUSY_WORDS
from core.engines.compiler.target import PROCESSOR_VARIABLE
from core.engines.k_in_a_row import weights as rows_weights
from core.engines.loading import load_kernels
from core.engines.reversi import network_weights
from core.engines.reversi.engine import KERNELS, SCORE_LIMIT, Engine, square_numbers
from core.engines.reversi.kernels import patterns
from core.engines.reversi.kernels.state import CERTAIN, DISC
from core.engines.reversi.network_weights import read_network
from core.engines.reversi.root import RootSearch, plan_iterations
from core.engines.reversi.weights import FILE, by_phase, read_weights
from core.engines.search_threads import MEGABYTE
from core.rules.reversi import bitboard
from core.rules.reversi.bitboard import ALL, squares_in
from core.strategies.limits import Waiting
from tests.games import MIDGAME, endings, game_of, random_game

#: Any change to the search or to the weights changes this. Say why in the commit, with a match.
SIGNATURE = 905723


@pytest.fixture(scope="module", params=["native", "generic"])
def engine(request):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv(PROCESSOR_VARIABLE, request.param)
        module = load_kernels(KERNELS, Waiting())  # It joins a compile that is under way.
    return Engine(module, read_weights(), read_network(), 8 * MEGABYTE)


@cache
def boards():
    games = (random_game(seed, 60) for seed in range(40))
    return [(position.own, position.other) for game in games for position in game.positions]


def mirror_images(own, other):
    def mirrored(square):
        return square ^ 7

    def transposed(square):
        return square % 8 * 8 + square // 8

    def image(discs, image_of):
        return sum(1 << image_of(square) for square in square_numbers(discs))

    images = [(image(own, each), image(other, each)) for each in (mirrored, transposed)]
    return [(own, other), *images]


def minimax(own, other, depth, leaf):
    if depth == 0:
        return leaf(own, other)
    moves = bitboard.legal_moves(own, other)
    if moves:
        after = (bitboard.play(move, own, other) for move in squares_in(moves))
        return max(-minimax(*board, depth - 1, leaf) for board in after)
    if bitboard.legal_moves(other, own):
        return -minimax(other, own, depth, leaf)
    return DISC * bitboard.final_difference(own, other)


def final_value(own, other):
    return DISC * bitboard.final_difference(own, other)


def test_moves_and_flips_are_those_of_the_plain_rules(engine):
    for own, other in boards():
        assert engine.legal_moves(own, other) == bitboard.legal_moves(own, other)
        for square in square_numbers(ALL ^ own ^ other):
            assert engine.flips(square, own, other) == bitboard.flips(1 << square, own, other)


def test_a_stable_disc_is_never_turned_and_a_corner_is_stable(engine):
    found = 0
    for seed in range(40):
        positions = random_game(seed, 60).positions
        for number, position in enumerate(positions):
            stable = engine.stable_discs(position.own, position.other)
            assert not position.own & 0x8100000000000081 & ~stable
            for later in positions[number:]:
                assert not stable & (
                    later.other if later.to_move is position.to_move else later.own
                )
            found += stable.bit_count()
    assert found > 5000


def test_the_patterns_value_is_the_sum_of_the_weights_and_the_same_in_a_mirror(engine):
    engine.new_search(patterns_only=True)
    weights = by_phase(read_weights()).astype(int)
    for own, other in boards()[::7]:
        moves = [bitboard.legal_moves(*sides).bit_count() for sides in ((own, other), (other, own))]
        empties = 64 - (own | other).bit_count()
        digit = [(own >> square & 1) + 2 * (other >> square & 1) for square in range(64)]
        indices = [
            offset + sum(digit[square] * 3**power for power, square in enumerate(squares))
            for offset, squares in patterns.INSTANCES
        ]
        indices += [
            patterns.OWN_MOBILITY_OFFSET + moves[0],
            patterns.OTHER_MOBILITY_OFFSET + moves[1],
            patterns.EMPTIES_OFFSET + empties,
        ]
        total = weights[empties // patterns.MOVES_PER_PHASE, indices].sum()
        expected = np.clip(total, -63 * DISC, 63 * DISC) if any(moves) else final_value(own, other)
        for sides in mirror_images(own, other):
            assert engine.search(*sides, -SCORE_LIMIT, SCORE_LIMIT, 0) == expected


def static_values(engine, positions, patterns_only):
    engine.new_search(patterns_only=patterns_only)
    return [engine.search(*board, -SCORE_LIMIT, SCORE_LIMIT, 0) for board in positions]


def test_the_network_gives_mirror_images_one_value(engine):
    for board in boards()[::7]:
        assert len(set(static_values(engine, mirror_images(*board), patterns_only=False))) == 1


def test_the_network_predicts_a_deep_search_of_the_patterns_better_than_they_do(engine):
    positions = [board for board in boards()[::5] if 16 <= (board[0] | board[1]).bit_count() < 44]
    engine.new_search(fresh_buckets=2**14, patterns_only=True)
    deep = np.array([engine.search(*board, -SCORE_LIMIT, SCORE_LIMIT, 8) for board in positions])
    with_network, without = (
        static_values(engine, positions, only) - deep for only in (False, True)
    )
    assert np.linalg.norm(with_network) < 0.9 * np.linalg.norm(without)


def test_on_the_last_squares_the_network_is_not_asked(engine):
    positions = [board for board in boards() if (board[0] | board[1]).bit_count() > 56]
    plain = static_values(engine, positions, patterns_only=True)
    assert static_values(engine, positions, patterns_only=False) == plain


def test_what_a_search_far_from_the_value_stores_does_not_mislead_the_next(engine):
    def search_at(alpha):
        return engine.search(*board, alpha, alpha + 1, 2)

    positions, misled = boards()[8::12], 0
    for board in positions:
        engine.new_search(fresh_buckets=64)
        engine.set_confidence(CERTAIN)
        value = engine.search(*board, -SCORE_LIMIT, SCORE_LIMIT, 2)
        engine.new_search(fresh_buckets=64)
        engine.set_confidence(CERTAIN)
        search_at(value - 10 * DISC)
        misled += search_at(value + DISC) > value + DISC
    assert misled < 0.05 * len(positions)  # A few corrections exceed what the bounds allow for.


@pytest.mark.parametrize(
    ("empties", "max_depth", "depths"),
    [(50, 1, []), (50, 2, [2]), (50, 7, [3, 5, 7]), (50, 8, [2, 4, 6, 8]), (17, None, [3, 5, 7])],
)
def test_the_depth_grows_by_two_up_to_the_last(empties, max_depth, depths):
    iterations = plan_iterations(empties, max_depth)
    assert [each.depth for each in iterations if not each.to_the_end] == depths


def test_without_probcut_the_search_finds_what_minimax_does(engine):
    def leaf(own, other):
        return engine.search(own, other, -SCORE_LIMIT, SCORE_LIMIT, 0)

    for own, other in boards()[::41]:
        engine.new_search(fresh_buckets=1024, patterns_only=True)  # Or the window would matter.
        engine.set_confidence(CERTAIN)
        assert engine.search(own, other, -SCORE_LIMIT, SCORE_LIMIT, 3) == minimax(
            own, other, 3, leaf
        )


def test_the_last_squares_are_solved_as_minimax_solves_them(engine):
    engine.new_search()
    engine.set_confidence(CERTAIN)
    last_squares = [(own, other) for own, other in boards() if (own | other).bit_count() > 56]
    for own, other in last_squares:
        score = minimax(own, other, 64, final_value) // DISC
        assert [engine.exact_score(own, other, guess) for guess in (-64, 0, 64)] == [score] * 3


def searched(engine, position, max_depth=None, threads=1, multi_pv=1):
    engine.new_search(threads, fresh_buckets=2**16)
    root = RootSearch(engine, position.own, position.other, square_numbers(position.moves))
    root.search_one_ply()
    for iteration in plan_iterations(position.empties, max_depth):
        for _ in root.search(iteration, multi_pv):
            pass
    return root


@pytest.mark.parametrize("threads", [1, 2])
def test_every_ending_is_solved_exactly(engine, threads):
    for game, score, _ in endings():
        best = searched(engine, game.position, threads=threads).root_moves[0]
        assert (best.value, best.iteration.is_exact) == (score * DISC, True)
        assert engine.exact_score(best.own, best.other, 0) == -score


def test_moves_that_another_thread_is_in_are_deferred_and_then_searched(engine):
    threads, midgame, (ending, score, _) = engine.search_threads, game_of(MIDGAME), endings()[0]

    def values(is_busy):
        engine.new_search(fresh_buckets=1024, patterns_only=True)
        engine.set_confidence(CERTAIN)
        if is_busy:
            engine._searchers[0].busy = busy.ctypes.data
        own, other = midgame.position.own, midgame.position.other
        engine.search(own, other, -SCORE_LIMIT, SCORE_LIMIT, 6)
        value = engine.search(own, other, -SCORE_LIMIT, SCORE_LIMIT, 7)  # With the table's moves.
        return value, engine.exact_score(ending.position.own, ending.position.other, 0)

    alone = values(is_busy=False)
    entries, checks = threads.table[: 1024 * BUCKET_WORDS].reshape(-1, 2).T
    order = np.argsort(entries >> 24 & 0xFF)  # By depth, so that the deepest keep their slots.
    busy, keys = np.zeros(BUSY_WORDS, np.int64), (entries ^ checks)[order]
    busy[keys % BUSY_WORDS] = keys
    marked = np.count_nonzero(busy)
    assert values(is_busy=True) == alone and alone[1] == score
    assert np.count_nonzero(busy) < marked  # It has met the marks.


def test_a_bound_far_from_the_score_is_true(engine):
    # There stable discs end most lines, and the one-sided positions go to the quicker solver.
    for game, score, _ in endings():
        engine.new_search(fresh_buckets=1024)
        engine.set_confidence(CERTAIN)
        own, other = game.position.own, game.position.other
        for distance in (41, 25, 8):
            low, high = max(score - distance, -65), min(score + distance, 64)
            assert low < engine.solve(own, other, low) <= score
            assert score <= engine.solve(own, other, high) <= high


def test_every_move_can_be_valued_and_its_line_leads_to_that_score(engine):
    position = random_game(3, 48).position
    root = searched(engine, position, multi_pv=position.moves.bit_count())
    values = [root_move.value for root_move in root.root_moves]
    assert values == sorted(values, reverse=True) and len(set(values)) > 2
    for root_move in root.root_moves:
        board, sign = (position.own, position.other), 1
        for square in root_move.pv:
            board = board[::-1] if square is None else engine.play(square, *board)
            sign = -sign
            assert sign * DISC * engine.exact_score(*board, 0) == root_move.value


def test_the_search_has_its_signature(engine):
    nodes = 0
    for position, max_depth in (
        (game_of(MIDGAME).position, 12),
        (random_game(1, 42).position, None),
    ):
        searched(engine, position, max_depth)
        nodes += engine.nodes
    assert nodes == SIGNATURE


def test_the_weights_of_both_engines_are_under_4_mb():
    files = (FILE, network_weights.FILE, rows_weights.FILE)
    assert sum(file.stat().st_size for file in files) < 4_000_000
