import pytest

from core.learn.attempt import Attempt, AttemptStage, Result
from core.learn.engine_judge import needs_preparing, prepare, unprepared, with_verdict
from core.learn.exercise import Failure, Goal
from core.learn.puzzle_set import puzzles_of
from core.players.engine_client import AnyEngineClient, EngineClient
from core.rules.notation import read_action
from core.strategies.analysis import Line
from core.strategies.limits import Limits
from core.study.verdict import Verdict
from tests.games import BEFORE_A_PASS, MIDGAME, drawn, game_of, move, rows_game

#: The engine's depth, and not the time, then ends a search that proves nothing.
SHALLOW = Limits(depth=4)


class NoEngine(AnyEngineClient):
    async def ask(self, request, hear):
        raise AssertionError("the engine was asked")


@pytest.fixture
async def engine_client(folders):
    engine_client = EngineClient(folders.logs)
    yield engine_client
    await engine_client.close()


async def attempt_at(game, engine_client, limits=SHALLOW):
    exercise = unprepared(game.rules, game.position)
    assert needs_preparing(exercise)
    exercise = await prepare(exercise, engine_client, limits)
    assert not needs_preparing(exercise)
    return Attempt.at(exercise)


async def tried(attempt, action):
    if isinstance(action, str):
        action = read_action(attempt.game.rules.grid, action)
    attempt = attempt.tried(action)
    if attempt.stage is AttemptStage.JUDGING:
        attempt = attempt.ruled(await attempt.exercise.judge.search_ruling(attempt.game, action))
    return attempt


def solved(attempt):
    """Play the judge's own moves to the end. Each must be known at once. Also count them."""
    turns = 0
    while attempt.stage is AttemptStage.ASKING:
        attempt, turns = attempt.tried(attempt.right_move), turns + 1
    assert attempt.result is Result.SOLVED
    return attempt, turns


@pytest.mark.parametrize("goal", [Goal.WIN, Goal.DRAW, Goal.BEST_SCORE])
async def test_an_ending_is_judged_as_its_stored_puzzle_is(goal, engine, engine_client):
    puzzle = next(
        puzzle
        for puzzle in puzzles_of("reversi")
        if puzzle.goal is goal
        and 8 <= puzzle.start.empties <= 12
        and len(puzzle.solution.right_moves) == 1
        and (goal is not Goal.BEST_SCORE or max(margins_of(puzzle)) < 0)
    )
    attempt = await attempt_at(puzzle.as_exercise().new_game(), engine_client, Limits())
    assert attempt.exercise.goal is goal
    for action, stored in puzzle.solution.rulings.items():
        ruling = (await tried(attempt, action)).ruling
        assert (ruling.is_right, ruling.failure) == (stored.is_right, stored.failure)
        assert ruling.margin == stored.margin
    finished, turns = solved(attempt)
    assert 1 < turns <= 4
    assert finished.game.outcome
    assert finished.game.position.final_margin(puzzle.start.to_move) == max(margins_of(puzzle))


def margins_of(puzzle):
    return [ruling.margin for ruling in puzzle.solution.rulings.values()]


async def test_without_a_proof_one_good_move_is_asked_for(engine, engine_client):
    attempt = await attempt_at(game_of(MIDGAME), engine_client)
    assert attempt.exercise.goal is Goal.GOOD_MOVE
    assert solved(attempt)[1] == 1


async def test_either_winning_move_goes_on_to_five(rows_engine, engine_client):
    game, _ = drawn(
        "gomoku",
        """
        - - - - - - -
        - - X X X - -
        - - O O - - -
        - - - - - - O
        """,
    )
    attempt = await attempt_at(game, engine_client)
    assert attempt.exercise.goal is Goal.WIN
    for first in ("d12", "h12"):
        finished, turns = solved(await tried(attempt, first))
        assert (finished.game.outcome.winner, turns) == (game.position.to_move, 1)
    wrong = await tried(attempt, "a1")
    assert (wrong.stage, wrong.ruling.failure) == (AttemptStage.WRONG, Failure.WEAKER)


async def test_a_draw_is_held_for_several_moves_and_a_losing_move_is_refuted(engine_client):
    attempt = await attempt_at(rows_game("tictactoe", "1 5 9"), engine_client)
    assert attempt.exercise.goal is Goal.DRAW
    assert (await tried(attempt, "3")).ruling.failure is Failure.LOSES
    for edge in "28":
        finished, turns = solved(await tried(attempt, edge))
        assert (finished.game.outcome.winner, turns) == (None, 2)


def test_a_stored_mistake_and_its_better_move_are_judged_without_an_engine():
    game = game_of(BEFORE_A_PASS)
    better = Line((move("c1"), move("pass"), move("e3")), 10.0, 6)
    played = Line((move("e3"), move("d2")), -8.0, 6)
    exercise = unprepared(game.rules, game.position)
    exercise = with_verdict(exercise, Verdict(played, better), NoEngine(), Limits())
    assert (exercise.goal, exercise.played) == (Goal.GOOD_MOVE, move("e3"))
    wrong = Attempt.at(exercise).tried(move("e3"))
    assert (wrong.ruling.failure, wrong.ruling.replies) == (Failure.WEAKER, (move("d2"),))
    right = wrong.tried(move("c1"))
    assert (right.stage, right.ruling.replies) == (AttemptStage.FINISHED, (move("e3"),))
