from datetime import date

import pytest

from core.errors import StonehallError
from core.learn.attempt import AttemptStage
from core.learn.overview import Due
from core.learn.service import LearnService
from core.learn.trainer import Trainer
from core.learn.training import Count
from core.players.engine_client import EngineClient
from core.rules.position import Colour
from core.storage.settings.file import load_settings
from core.strategies.analysis import Line
from core.study.review import Finding, Review
from tests.games import MIDGAME, move, rows_game
from tests.pupil import FAILED, HELPED, SOLVED, Pupil, answer, reviewed

BLACK, WHITE = [Colour.BLACK], [Colour.WHITE]


@pytest.fixture
def pupil(folders, monkeypatch):
    return Pupil(folders, monkeypatch)


def test_only_a_failed_puzzle_comes_back_and_not_before_the_next_local_day(pupil):
    pupil.wait(hours=11, minutes=50)
    _, failed, _ = answer(pupil.learn_service.rated("reversi"), SOLVED, FAILED, HELPED)
    assert pupil.overview.due == Due(0, date(2026, 3, 11))
    assert pupil.learn_service.due("reversi").next_exercise() is None
    pupil.wait(minutes=10)
    assert pupil.overview.due == Due(1, None)
    training = pupil.learn_service.due("reversi")
    assert (training.next_exercise().id, training.count) == (failed.id, Count(0, 0, 1))
    assert (training.record(failed, SOLVED), training.next_exercise()) == (None, None)


def test_the_intervals_grow_with_each_success_and_shrink_at_a_failure(pupil):
    answer(pupil.learn_service.rated("reversi"), FAILED)
    intervals = []
    for result in (SOLVED, SOLVED, SOLVED, FAILED, SOLVED):
        intervals.append((pupil.overview.due.next_day - pupil.now.date()).days)
        pupil.wait(days=intervals[-1])
        answer(pupil.learn_service.due("reversi"), result)
    assert 1 == intervals[0] < intervals[1] < intervals[2] < intervals[3] > intervals[4]


def test_a_clock_that_is_put_back_breaks_nothing(pupil):
    (daily,) = answer(pupil.learn_service.daily("reversi"), FAILED)
    pupil.wait(days=-400)
    pupil.learn_service.daily("reversi").record(daily, FAILED)
    assert pupil.overview.due == Due(0, date(2025, 2, 4))


def test_a_puzzle_that_is_no_longer_shipped_is_neither_due_nor_counted(pupil):
    answer(pupil.learn_service.daily("reversi"), FAILED)
    rating = pupil.overview.puzzles.rating
    pupil.ship_puzzles(9)
    pupil.wait(days=1)
    overview = pupil.overview
    assert (overview.due, overview.puzzles.tried) == (Due(0, None), 0)
    assert (overview.puzzles.rating, pupil.learn_service.due("reversi").next_exercise()) == (
        rating,
        None,
    )


def due_positions(pupil):
    return {each.start for each in iter(pupil.learn_service.due("reversi").next_exercise, None)}


def test_only_ones_own_three_costliest_mistakes_are_kept(pupil):
    review = reviewed(MIDGAME, {2: 9, 4: 20, 6: 5, 8: 12, 10: 16, 13: 30})
    assert pupil.learn_service.keep_mistakes(review, BLACK) == 3
    assert due_positions(pupil) == {review.game.positions[at] for at in (4, 8, 10)}


def test_a_game_without_mistakes_creates_no_file(pupil):
    assert pupil.learn_service.keep_mistakes(reviewed(MIDGAME, {2: 5, 5: 20}), BLACK) == 0
    assert list(pupil.folders.data.iterdir()) == []


def test_reviewing_again_resets_nothing_and_adds_no_fourth(pupil):
    pupil.learn_service.keep_mistakes(reviewed(MIDGAME, {2: 9, 4: 9, 6: 9}), BLACK)
    answer(pupil.learn_service.due("reversi"), SOLVED, SOLVED, SOLVED)
    due = pupil.overview.due
    assert pupil.learn_service.keep_mistakes(reviewed(MIDGAME, {2: 9, 4: 9, 8: 20}), BLACK) == 0
    assert (pupil.overview.due, due.today) == (due, 0)


def test_a_mirror_image_of_a_kept_position_is_not_kept(pupil):
    assert pupil.learn_service.keep_mistakes(reviewed("f5 f6 e6", {1: 9}), WHITE) == 1
    assert pupil.learn_service.keep_mistakes(reviewed("d3 c3 c4", {1: 9}), WHITE) == 0


def test_a_mistake_and_its_better_move_are_judged_without_an_engine(pupil):
    review = reviewed("f5 f6 e6", {1: 9})
    pupil.learn_service.keep_mistakes(review, WHITE)
    trainer = Trainer(pupil.learn_service.due("reversi"))
    trainer.go_on()
    assert trainer.attempt.exercise.played == move("f6")
    trainer.play(move("f6"))
    assert trainer.attempt.stage is AttemptStage.WRONG
    trainer.play(review.verdicts[1].best.actions[0])
    assert (trainer.attempt.stage, trainer.failure) == (AttemptStage.FINISHED, None)
    assert (pupil.overview.due, pupil.overview.puzzles.tried) == (Due(0, date(2026, 3, 11)), 0)


@pytest.mark.parametrize(
    ("name", "options", "moves"),
    [
        ("tictactoe", {}, "1 4 2 5 9 6"),
        ("gomoku", {"size": "19"}, "h8 a1 i8 a3 j8 a5 k8 a7 b9 b2"),
        ("renju", {"opening": "rif"}, "h8 h9 h10 black g9 offer:a1 offer:b1 keep:a1 c3 d4 e5"),
    ],
)
def test_a_mistake_in_a_row_game_comes_back_under_its_own_rules(pupil, name, options, moves):
    game = rows_game(name, moves, **options)
    at = len(game.history) - 2
    position, played = game.positions[at], game.history[at].action
    better = next(action for action in position.legal_actions if action != played)
    won = Line((better,), 100, 1, exact=True, is_chance=True, ends_in=1)
    reply = Line((game.history[-1].action,), 100, 1, exact=True, is_chance=True, ends_in=1)
    review = Review(game, {at: Finding(won, 1), at + 1: Finding(reply, 1)})
    assert pupil.learn_service.keep_mistakes(review, [position.to_move]) == 1
    exercise = pupil.learn_service.due(name).next_exercise()
    assert (exercise.rules.chosen, exercise.played) == (game.rules.chosen, played)
    assert exercise.start.legal_actions == position.legal_actions


async def test_ones_own_file_is_played_in_order_and_leaves_nothing_stored(folders, tmp_path):
    path = tmp_path / "mine.txt"
    path.write_text("XX-OO---- X\nXX-OO---- X\n")
    client = EngineClient(folders.logs)
    learn_service = LearnService(folders, load_settings(folders.settings), client, "en")
    trainer = Trainer(learn_service.own_set("tictactoe", path))
    try:
        for _ in range(2):
            trainer.go_on()
            await trainer.wait()
            trainer.play(trainer.attempt.right_move)
            assert trainer.attempt.game.outcome.winner is Colour.BLACK
    finally:
        await client.close()
    trainer.go_on()
    assert (trainer.is_over, trainer.training.count) == (True, Count(2, 2, 2))
    assert (trainer.training.title, list(folders.data.glob("progress*"))) == ("mine.txt", [])
    with pytest.raises(StonehallError, match="cannot read that text"):
        learn_service.own_set("tictactoe", str(path))
