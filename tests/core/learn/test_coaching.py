"""What the coach says in the shipped puzzles."""

import pytest

from core.learn.attempt import Attempt, AttemptStage
from core.learn.coaching import stored_line
from core.learn.puzzle_set import puzzles_of
from tests.games import rows_game


def sample(game):
    puzzles = puzzles_of(game)
    return [puzzles.puzzle(entry.id) for entry in puzzles.entries[::20]]


@pytest.mark.parametrize("game", ["reversi", "gomoku", "renju"])
def test_nine_solutions_in_ten_end_with_their_point(game):
    told = []
    for puzzle in sample(game):
        attempt = Attempt.at(puzzle.as_exercise())
        while attempt.stage is not AttemptStage.FINISHED:
            attempt = attempt.tried(attempt.right_move)
        note = attempt.ruling.note
        told.append(bool(note))
        assert not note or note.move in puzzle.solution.rulings
    assert sum(told) >= 0.9 * len(told)


@pytest.mark.parametrize("game", ["reversi", "gomoku", "renju"])
def test_the_reason_for_a_wrong_move_never_shows_the_answer(game):
    notes = []
    for puzzle in sample(game):
        attempt, first = Attempt.at(puzzle.as_exercise()), puzzle.solution
        for wrong in first.rulings.keys() - first.right_moves:
            note = attempt.tried(wrong).ruling.note
            if note:
                notes.append(note)
                assert not any(
                    right.point in note.explanation.points for right in first.right_moves
                )
    assert notes


def test_a_stored_line_is_a_proof_only_with_a_margin_or_an_end():
    game = rows_game("tictactoe", "1 4 2 5")
    cells = {name: game.position.action_at(game.rules.grid.find(name)) for name in "369"}
    won, lost, unsettled = (
        stored_line(game, [cells[name] for name in names], None) for names in ("3", "96", "9")
    )
    assert (won.value, won.exact, lost.value, lost.ends_in) == (100, True, 0, 2)
    assert (unsettled.value, unsettled.exact) == (50, False)
