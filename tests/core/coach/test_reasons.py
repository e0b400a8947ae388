from dataclasses import replace
from functools import cache
from random import Random

import pytest

from core.coach.explain import explain, recommend
from core.coach.k_in_a_row.threats import Threats
from core.coach.why import Why
from core.game.game import Game
from core.game.setup import PERSON, Setup
from core.learn.lessons import lessons_of
from core.players.catalogue import analysis_function_for, find_opponent
from core.rules.actions import PASS, Action
from core.rules.games import rules_for
from core.rules.grid import Point
from core.strategies.analysis import Line, best_first, final_line, last_move_line, line_into
from core.strategies.limits import Limits
from core.strategies.strategy import Turn
from core.study.verdict import Mark, Verdict
from tests.core.coach.checks import CHECKED_CODES, check
from tests.core.coach.examples import EXAMPLES, example_of
from tests.games import rows_game

CODES = [why.value for why in Why]
FAULTS = [code for code, example in EXAMPLES.items() if example.played]


def checked_reasons(rules, position, played, best):
    """Check what the coach says of both moves, and return that."""
    fault, merit = explain(rules, position, played, best), recommend(rules, position, best, played)
    if fault:
        check(fault, rules, position, played, best)
    if merit:
        check(merit, rules, position, best, best)
    return fault, merit


def test_every_kind_of_reason_has_a_check_and_an_example():
    assert set(CODES) == CHECKED_CODES == set(EXAMPLES)


@pytest.mark.parametrize("code", CODES)
def test_an_example_gets_its_reason_and_that_passes_the_check(code):
    game, played, best, _says = example = EXAMPLES[code]
    assert example.explanation.why.value == code
    check(example.explanation, game.rules, game.position, played or best, best)


@pytest.mark.parametrize("code", FAULTS)
def test_a_check_fails_if_the_two_lines_are_exchanged(code):
    game, played, best, _says = example = EXAMPLES[code]
    explanation = example.explanation
    if "better" in explanation.named:
        named = {**explanation.named, "better": played.actions[0].point}
        explanation = replace(explanation, named=named)
    with pytest.raises((AssertionError, ValueError, IndexError)):
        check(explanation, game.rules, game.position, best, played)


@pytest.mark.parametrize("code", FAULTS)
def test_lines_of_any_length_give_a_true_reason_or_none(code):
    game, played, best, _says = EXAMPLES[code]
    for length in (1, 2):
        short, short_best = (
            replace(line, actions=line.actions[:length]) for line in (played, best)
        )
        checked_reasons(game.rules, game.position, short, best)
        checked_reasons(game.rules, game.position, played, short_best)


def test_a_line_is_used_up_to_its_first_illegal_move():
    for code in ("gives-corner", "allows-open-four"):
        game, played, best, _says = EXAMPLES[code]
        broken = replace(played, actions=played.actions[:1] * 3)
        assert explain(game.rules, game.position, broken, best).why.value == code


def test_the_best_move_itself_has_no_fault():
    game, _played, best, _says = EXAMPLES["gives-corner"]
    assert explain(game.rules, game.position, best, best) is None


def test_nothing_is_claimed_where_only_the_values_differ():
    board = """
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        . . . O X . . .
        . . . X O . . .
    """
    example = example_of("reversi", board, "X", played="f5 d6 = -20", best="d3 c5 = 20")
    assert example.explanation is None


def test_a_corner_that_is_lost_after_both_moves_is_no_reason():
    board = """
        . . . . . . . .
        . X . . . . . .
        . . O . . . . .
        . . . O X . . .
        . . . X O . . .
    """
    example = example_of("reversi", board, "X", played="f5 a1 = -30", best="e6 a1 = -10")
    assert example.explanation is None


def test_a_three_that_can_grow_only_by_a_foul_is_no_open_three():
    board = """
        . . X . . . X . .
        . . X . . . X . .
        . . X . . . X . .
        . . . X X . . . .
        . . . . . . . . .
        . . X . . . X . .
        . . X . . . X . .
    """
    gomoku, renju = (
        example_of(game, board, "X", best="h8 = 60", top_left="c11").game.position
        for game in ("gomoku", "renju")
    )
    threes = [
        Threats(position.variant).threes_after(position.board, Point(7, 7), position.turn)
        for position in (gomoku, renju)
    ]
    assert [len(found) for found in threes] == [1, 0]


@pytest.mark.parametrize(
    ("move", "code"),
    [("a1", "far-from-play"), ("m12", "far-from-play"), ("f11", "allows-double-three")],
)
def test_only_a_distant_stone_is_called_far_even_where_the_loss_is_proved(move, code):
    board = """
        . . . O
        . . . O
        . O O .
        X . X .
        . X . X
    """
    played = f"{move} i9 = 0 exact"
    example = example_of("gomoku", board, "X", played=played, best="i9 = 50", top_left="f11")
    assert example.explanation.why.value == code


def test_each_reason_leads_to_a_lesson_of_its_game():
    for code, example in EXAMPLES.items():
        name, theme = example.game.rules.name, example.explanation.theme
        names = (
            ("gomoku", "renju") if name in ("gomoku", "renju") and "foul" not in code else [name]
        )
        for name in names:
            assert theme in lesson_themes(name), code


@cache
def lesson_themes(name):
    return {lesson.theme for lesson in lessons_of(name, "en").lessons}


def test_a_pass_and_a_step_of_an_opening_rule_get_no_reason():
    renju, swap2 = rows_game("renju", "h8 h9 i9 i8"), rows_game("gomoku", "h8", opening="swap2")
    stone, other = (Line((Action.place(Point(x, 6)),), 50, 1, is_chance=True) for x in (5, 6))
    assert explain(renju.rules, renju.position, replace(stone, actions=(PASS,)), stone) is None
    assert explain(swap2.rules, swap2.position, stone, other) is None
    assert recommend(swap2.rules, swap2.position, stone, None) is None


def random_action(position, random):
    """Return a legal action, and in a row game one near the centre, so that rows come about."""
    actions = position.legal_actions
    near = [action for action in actions if action.point and set(action.point) <= set(range(4, 11))]
    return random.choice(near if len(actions) > 64 and near else actions)


def random_line(position, random, is_chance):
    actions, exact = [], random.random() < 0.5
    while not position.outcome and len(actions) < (6 if is_chance else 14):
        actions.append(random_action(position, random))
        position = position.play(actions[-1])
    value = random.choice((0, 100)) if exact else random.randrange(1, 100)
    return Line(tuple(actions), value, len(actions), exact, is_chance)


def check_random_lines(rules, seed):
    """Check the reasons for random lines all through a random game, and return how many."""
    random, position, count = Random(seed), rules.start, 0
    for _move in range(60 if rules.name == "reversi" else 34):
        if position.outcome:
            break
        lines = [random_line(position, random, rules.name != "reversi") for _line in range(2)]
        count += sum(map(bool, checked_reasons(rules, position, *lines)))
        position = position.play(random_action(position, random))
    return count


VARIANTS = [
    ("reversi", {}),
    ("gomoku", {}),
    ("gomoku", {"rule": "standard"}),
    ("gomoku", {"size": "7"}),
    ("renju", {}),
    ("renju", {"fouls": "claim"}),
    ("tictactoe", {"size": "5", "win": "4"}),
    ("tictactoe", {"size": "4", "win": "3"}),
]


@pytest.mark.parametrize(("name", "options"), VARIANTS)
def test_reasons_are_true_of_any_lines_in_random_games(name, options):
    assert sum(check_random_lines(rules_for(name, options), seed) for seed in range(2)) >= 5


@pytest.mark.engine
@pytest.mark.parametrize("name", ["reversi", "gomoku", "renju"])
def test_most_marked_moves_in_games_of_a_level_get_a_reason_that_is_true(name):
    rules, marked, explained = rules_for(name), 0, 0
    analyse, level = analysis_function_for(rules), find_opponent(rules, "level-2").load()
    limits = Limits(float("inf"), depth=8, clears_table=True)
    for seed in range({"reversi": 2, "gomoku": 8, "renju": 4}[name]):
        game = Game.replay(Setup(rules, rules.start, (PERSON, PERSON), seed))
        best = analyse(Turn(game, limits), 1).best
        while not game.outcome:
            position, game = game.position, game.play(level(Turn(game)).action)
            reply = None if game.outcome else analyse(Turn(game, limits), 1).best
            verdict, best = Verdict.of(last_move_line(game, reply), best), reply
            fault, _merit = checked_reasons(rules, position, verdict.played, verdict.best)
            marked += verdict.mark is Mark.BLUNDER
            explained += verdict.mark is Mark.BLUNDER and fault is not None
    assert marked >= 5 and explained >= 0.7 * marked


@cache
def perfect_line(position, action):
    """Return a tic-tac-toe move's exact line, by plain minimax."""
    after = position.play(action)
    if after.outcome:
        return final_line(action, position.to_move, after)
    return line_into(action, perfect_lines(after)[0])


def perfect_lines(position):
    lines = (perfect_line(position, action) for action in position.legal_actions)
    return sorted(lines, key=best_first)


def test_nearly_every_move_that_changes_the_result_of_tic_tac_toe_gets_a_true_reason():
    rules, random, reasons = rules_for("tictactoe"), Random(1), []
    for _game in range(30):
        position = rules.start
        while not position.outcome:
            best, *others = perfect_lines(position)
            for played in others:
                if played.value < best.value:
                    reasons.append(checked_reasons(rules, position, played, best)[0])
            position = position.play(random.choice(position.legal_actions))
    assert len(reasons) > 200 and reasons.count(None) <= len(reasons) / 100
