import pytest
from hypothesis import given

from core.strategies.reversi import cases, evaluations
from tests.games import game_of, games

GOOD, BAD = 1, -1
CASES = {
    cases.secure_discs: (GOOD, {"--XXX---": 3, "-OXXO-X-": 3, "--XXO---": 0}),
    cases.guarded_c_squares: (GOOD, {"XX----XX": 2, "OX----X-": 0}),
    cases.guarded_x_squares: (GOOD, {"XXOO--X-": 1, "-XXXXXXO": 0}),
    cases.anchored_discs: (GOOD, {"XXXXO-XX": 4, "X-XXX---": 0, "XXXXXXXX": 6}),
    cases.wedges: (GOOD, {"-OXO----": 1, "OXXOXO--": 2, "-OX-O---": 0}),
    cases.gaps: (BAD, {"--X-X---": 1, "-X-X-X--": 2, "--X--X--": 0}),
    cases.unbalanced_five: (BAD, {"-XXXXX--": 1, "--XXXXX-": 1, "XXXXXX--": 0}),
    cases.balanced_six: (GOOD, {"-XXXXXX-": 1, "-XXXXXO-": 0}),
    cases.exposed_discs: (BAD, {"--XXO---": 2, "-XOX----": 2, "XXO-----": 0}),
    cases.corners_offered: (BAD, {"-XXO----": 1, "----OXX-": 1, "--XXO---": 0}),
    cases.covered_x_squares: (GOOD, {"-XXXXXX-": 2, "-XXOXXX-": 0, "-XXXXXXO": 0}),
    cases.full_edge_discs: (GOOD, {"OXXOOXOO": 3, "OXXOOXO-": 0}),
}


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.__name__)
def test_each_case_finds_its_shape_from_either_end_and_counts_the_right_way(case):
    sign, examples = CASES[case]
    assert {line: case(line) for line in examples} == examples
    assert {line: case(line[::-1]) for line in examples} == examples
    assert sign * (evaluations.EDGE_CASES | evaluations.DIAGONAL_CASES)[case] > 0


def value(*rows):
    position = game_of(diagram="".join(rows).ljust(64, "-") + " X").positions[0]
    return evaluations.composite(position.own, position.other)


def test_squares_next_to_a_corner_are_bad_only_until_it_is_ones_own():
    assert value("-X------") < 0 < value("XX------") - value("X-------")
    assert value("--------", "-X------") < 0 < value("X-------", "-X------") - value("X-------")


@pytest.mark.parametrize(
    "evaluate", [evaluations.composite, evaluations.tiered, evaluations.mobile_and_stable]
)
@given(games())
def test_an_evaluation_is_the_same_for_both_sides_and_in_a_mirror(evaluate, game):
    def transposed(discs):
        return sum(1 << (n % 8 * 8 + n // 8) for n in range(64) if discs >> n & 1)

    def upside_down(discs):
        return int.from_bytes(discs.to_bytes(8, "big"), "little")

    own, other = game.position.own, game.position.other
    assert evaluate(own, other) == -evaluate(other, own)
    for mirror in (transposed, upside_down):
        assert evaluate(own, other) == evaluate(mirror(own), mirror(other))
