"""The shipped Reversi puzzles. `python -m tools.make_puzzles reversi --check` proves them all."""

from collections import Counter
from functools import cache
from random import Random

import pytest

from core.coach.theme import Theme
from core.learn.attempt import Attempt, AttemptStage, Result
from core.learn.exercise import Goal
from core.learn.puzzle_set import puzzles_of
from core.rules.symmetry import position_key
from tools.make_puzzles.checking import faults_of_form, steps_of


@pytest.fixture(scope="module")
def puzzles():
    return list(puzzles_of("reversi"))


@cache
def minimax(position):
    """Return the final margin of the side to move, by trying everything."""
    if position.outcome:
        return position.final_margin(position.to_move)
    return max(-minimax(position.play(action)) for action in position.legal_actions)


def margin_of(position, side):
    return minimax(position) if position.to_move is side else -minimax(position)


def right_moves(position, goal):
    least = {Goal.WIN: 1, Goal.DRAW: 0, Goal.BEST_SCORE: minimax(position)}[goal]
    return {move for move in position.legal_actions if -minimax(position.play(move)) >= least}


def next_turns(game, side):
    """Yield each position in which best defence can leave a side to move."""
    position = game.position
    if position.to_move is side and not game.outcome:
        yield position
        return
    for action in position.legal_actions:
        if -minimax(position.play(action)) == minimax(position):
            yield from next_turns(game.play(action), side)


def test_there_are_a_thousand_and_none_is_a_mirror_image_of_another(puzzles):
    keys = {position_key(puzzle.rules.grid, puzzle.start).text for puzzle in puzzles}
    assert len(keys) == len({puzzle.id for puzzle in puzzles}) == len(puzzles) >= 1000
    assert {puzzle.start.empties for puzzle in puzzles} == set(range(2, 25))


def test_each_theme_has_thirty_from_easy_to_hard(puzzles):
    counts = Counter(puzzle.theme for puzzle in puzzles)
    assert len(counts) == 10 and min(counts.values()) >= 30
    for theme in counts:
        ratings = [puzzle.rating for puzzle in puzzles if puzzle.theme is theme]
        assert min(ratings) < 1000 and max(ratings) > 1800, theme


def test_a_beginner_and_a_master_each_have_a_hundred(puzzles):
    assert sum(puzzle.rating < 800 and puzzle.start.empties <= 4 for puzzle in puzzles) >= 100
    assert sum(puzzle.rating >= 2000 for puzzle in puzzles) >= 100


def test_the_move_that_flips_most_usually_fails(puzzles):
    def fails(puzzle):
        start = puzzle.start
        greediest = max(start.legal_actions, key=lambda move: start.play(move).score(start.to_move))
        return greediest not in puzzle.solution.right_moves

    assert sum(map(fails, puzzles)) > len(puzzles) * 2 / 3


def test_themes_that_can_be_counted_hold_by_the_rules_alone(puzzles):
    corners = {"b1 a2 b2": "a1", "g1 h2 g2": "h1", "a7 b8 b7": "a8", "h7 g8 g7": "h8"}
    for puzzle in puzzles:
        start, rulings, name = puzzle.start, puzzle.solution.rulings, puzzle.rules.grid.name
        discs = {move: start.play(move).score(start.to_move) for move in rulings}
        replies = {move: len(start.play(move).legal_points) for move in rulings}
        right = puzzle.solution.right_moves
        wrong = [move for move in rulings if move not in right]
        if puzzle.theme is Theme.FEW_DISCS:
            assert max(map(discs.get, right)) < min(map(discs.get, wrong)), puzzle.id
        elif puzzle.theme is Theme.MOBILITY:
            assert max(map(replies.get, right)) < min(map(replies.get, wrong)), puzzle.id
        elif puzzle.theme is Theme.X_AND_C_SQUARES:
            tempting = max(wrong, key=discs.get)
            (beside,) = (names for names in corners if name(tempting.point) in names)
            assert name(rulings[tempting].replies[0].point) == corners[beside], puzzle.id


@pytest.mark.slow
def test_every_line_is_legal_and_every_move_has_a_ruling(puzzles):
    for puzzle in puzzles:
        assert list(faults_of_form(puzzle)) == []
        for game, step in steps_of(puzzle):
            assert set(step.rulings) == set(game.position.legal_actions), puzzle.id


def test_a_plain_minimax_agrees_with_every_ruling_and_defence_of_short_endings(puzzles):
    short = [puzzle for puzzle in puzzles if puzzle.start.empties <= 7]
    for puzzle in Random(1).sample(short, 120):
        side = puzzle.start.to_move
        assert puzzle.goal is not Goal.DRAW or minimax(puzzle.start) == 0
        for game, step in steps_of(puzzle):
            assert set(step.right_moves) == right_moves(game.position, puzzle.goal), puzzle.id
            for action, ruling in step.rulings.items():
                line = game.play(action)
                assert margin_of(line.position, side) == ruling.margin, puzzle.id
                counts = [len(right_moves(each, puzzle.goal)) for each in next_turns(line, side)]
                for reply in ruling.replies:
                    line = line.play(reply)
                assert margin_of(line.position, side) == ruling.margin, puzzle.id
                if action in step.next_steps:
                    assert len(step.next_steps[action].right_moves) == min(counts), puzzle.id
                else:
                    assert line.outcome, puzzle.id
    minimax.cache_clear()


def test_the_engine_proves_longer_endings_again(puzzles, engine):
    from tools.make_puzzles.reversi.proof import faults_of

    longer = [puzzle for puzzle in puzzles if 8 <= puzzle.start.empties <= 16]
    for puzzle in Random(1).sample(longer, 20):
        assert list(faults_of(puzzle)) == [], puzzle.id


@pytest.mark.parametrize("replies", [0, 2], ids=["the opponent passes", "the solver passes"])
def test_a_puzzle_goes_on_after_a_forced_pass(puzzles, replies):
    def passes_first(puzzle):
        ruling = puzzle.solution.rulings[puzzle.solution.right_moves[0]]
        return not ruling.is_last and len(ruling.replies) == replies

    attempt = Attempt.at(next(filter(passes_first, puzzles)).as_exercise())
    while attempt.stage is AttemptStage.ASKING:
        attempt = attempt.tried(attempt.right_move)
    assert attempt.result is Result.SOLVED
    assert len(attempt.game.choices) < len(attempt.game.history)
