import io
import zipfile
from random import Random

import pytest

from core.coach.theme import Theme
from core.errors import StonehallError
from core.learn.exercise import Failure, Goal, Ruling
from core.learn.puzzle import Puzzle, Step
from core.learn.puzzle_file import (
    BLOCK,
    PuzzleProblem,
    PuzzleSet,
    puzzle_id,
    write_entry,
    write_puzzle,
    write_puzzles,
)
from core.learn.puzzle_set import path_of, puzzles_of
from core.rules.actions import PASS
from core.rules.games import GAMES
from core.rules.notation import read_action
from tests.games import rows_game


def renju_puzzle(moves="h8 h9 i9", rating=1000):
    """A puzzle with every kind of ruling, and a step that is reached in two ways."""
    game = rows_game("renju", moves, opening="free", fouls="lose")
    a1, b2, c10, o15 = (read_action(game.rules.grid, name) for name in ("a1", "b2", "c10", "o15"))
    last = Step({o15: Ruling(True, (PASS, c10), is_last=True, margin=0), a1: Ruling(False)}, {})
    rulings = {a1: Ruling(True, (b2,)), b2: Ruling(True, (), margin=-12)}
    for point, failure in zip(game.rules.grid.points[20:], Failure, strict=False):
        rulings[game.position.action_at(point)] = Ruling(False, (c10, o15), failure=failure)
    solution = Step(rulings, {a1: last, b2: last})
    id = puzzle_id(game.rules, game.position)
    start = game.rules.arrange(
        {point: game.position.stone_at(point) for point in game.points_played},
        game.position.to_move,
    )
    return Puzzle(id, game.rules, start, Goal.DEFEND, Theme.BLOCKING, rating, solution)


def archive_of(index, block):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        archive.writestr("index", index)
        archive.writestr("0", block)
    return data.getvalue()


def test_puzzles_come_back_as_they_were_written_and_in_order_of_rating():
    points = [f"{column}{row}" for column in "abcd" for row in range(1, 16)][: BLOCK + 3]
    puzzles = [renju_puzzle(f"h8 i10 {name}", 2000 - at) for at, name in enumerate(points)]
    data = write_puzzles(puzzles)
    assert list(PuzzleSet("renju", data)) == puzzles[::-1]
    assert write_puzzles(reversed(puzzles)) == data


def test_a_step_that_is_reached_in_two_ways_is_written_once():
    assert write_puzzle(renju_puzzle()).count("|") == 1


def test_mirror_images_share_an_id_which_no_release_changes():
    assert renju_puzzle("h8 h9 i9").id == renju_puzzle("h8 g8 g7").id == "9fdf6d18"
    assert renju_puzzle("h8 h9 i9").id != renju_puzzle("h8 h9 i8").id


def test_an_unknown_id_is_named():
    with pytest.raises(StonehallError, match="there is no puzzle 'lost'"):
        puzzles_of("reversi").puzzle("lost")


def test_the_shipped_files_take_at_most_a_megabyte_and_tic_tac_toe_has_none():
    assert sum(path_of(game).stat().st_size for game in GAMES if path_of(game).exists()) <= 10**6
    assert puzzles_of("tictactoe").entries == ()


def damaged(data, random):
    at = random.randrange(len(data))
    noise = random.choice([b"", random.randbytes(1), bytes([random.choice(b"|>=+- \t\n9a,")])])
    return data[:at] + noise + data[at + random.choice([0, 1, 1, 20]) :]


def read_or_refuse(data):
    try:
        return list(PuzzleSet("renju", data))
    except StonehallError as error:
        assert error.reason == PuzzleProblem.DAMAGED()
        return None


def test_a_damaged_file_is_refused_and_never_misread():
    random, puzzle = Random(1), renju_puzzle()
    data = write_puzzles([puzzle])
    results = [read_or_refuse(damaged(data, random)) for _ in range(600)]
    assert all(result in (None, [puzzle]) for result in results)
    assert results.count(None) > 300


def test_any_text_in_a_sound_archive_is_refused_or_has_a_right_move():
    random, puzzle = Random(2), renju_puzzle()
    index, block = write_entry(puzzle).encode(), write_puzzle(puzzle).encode()
    archives = [archive_of(index, damaged(block, random)) for _ in range(500)]
    archives += [archive_of(damaged(index, random), block) for _ in range(100)]
    results = list(map(read_or_refuse, archives))
    assert all(each.solution.right_moves for result in results for each in result or ())
    assert results.count(None) > 300
