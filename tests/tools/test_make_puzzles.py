import pytest

from core.learn.puzzle import Step
from core.learn.puzzle_set import puzzles_of
from tests.games import REVERSI, move
from tools.make_puzzles.checking import faults_of_form
from tools.make_puzzles.difficulty import EASIEST, HARDEST, rate
from tools.make_puzzles.maker import Maker
from tools.make_puzzles.making import make_set


def shipped(empties):
    return (puzzle for puzzle in puzzles_of("reversi") if puzzle.start.empties == empties)


class Lottery(Maker):
    """Draws three of a few shipped puzzles for each game, and may be cut off after some games."""

    def __init__(self, games=None):
        super().__init__("reversi", 12)
        self.games, self.played = games, 0

    def puzzles_from(self, random, kept):
        if self.played == self.games:
            raise InterruptedError
        self.played += 1
        puzzle_set = puzzles_of(self.game)
        for entry in random.sample(puzzle_set.entries[:15], 3):
            yield puzzle_set.puzzle(entry.id)

    def faults(self, puzzle):
        yield from ()


def test_a_run_that_was_cut_off_ends_with_the_same_set_and_no_puzzle_twice(tmp_path):
    whole, resumed, scratch = Lottery(), Lottery(), tmp_path / "cut"
    puzzles = make_set(whole, 1, tmp_path / "whole")
    with pytest.raises(InterruptedError):
        make_set(Lottery(games=2), 1, scratch)
    scratch.write_text(scratch.read_text() + '[["half a li')
    assert make_set(resumed, 1, scratch) == puzzles
    assert resumed.played == whole.played - 2
    assert len({puzzle.id for puzzle in puzzles}) == 12
    with pytest.raises(SystemExit, match="not the scratch file"):
        make_set(Lottery(), 2, scratch)


def test_the_check_finds_each_kind_of_fault(engine):
    from tools.make_puzzles.reversi.proof import faults_of

    puzzle = next(puzzle for puzzle in shipped(9) if puzzle.solution.next_steps)
    rulings, next_steps = puzzle.solution
    action, ruling = list(rulings.items())[-1]

    def with_ruling(**changes):
        solution = Step({**rulings, action: ruling._replace(**changes)}, next_steps)
        return puzzle._replace(solution=solution)

    without_a_move = puzzle._replace(solution=Step(dict(list(rulings.items())[:-1]), next_steps))
    assert list(faults_of(puzzle)) == []
    assert "no margin" in next(faults_of(without_a_move))
    assert "does not score" in next(faults_of(with_ruling(margin=ruling.margin - 2)))
    assert "wrong verdict" in next(faults_of(with_ruling(is_right=True)))
    assert "illegal" in next(faults_of_form(with_ruling(replies=(move("d4"),))))


def test_a_shipped_puzzle_is_made_again_from_its_position(engine):
    from tools.make_puzzles.reversi.solution import build_step
    from tools.make_puzzles.reversi.solver import Solver

    puzzle, solver = next(shipped(12)), Solver(12)
    solution = build_step(solver, puzzle.start, solver.moves(puzzle.start), puzzle.goal)
    assert solution == puzzle.solution
    assert rate(REVERSI, puzzle.start, solution) == puzzle.rating


def test_a_rating_runs_from_every_try_solving_to_none(engine):
    puzzle = next(shipped(3))
    rulings = puzzle.solution.rulings.items()
    all_right, all_wrong = (
        Step({action: each._replace(is_right=right, is_last=True) for action, each in rulings}, {})
        for right in (True, False)
    )
    assert rate(REVERSI, puzzle.start, all_right, tries=1) == EASIEST
    assert rate(REVERSI, puzzle.start, all_wrong, tries=1) == HARDEST
