from dataclasses import replace

import pytest

from core.book.book import BOOKS, read_book_file, rules_of_book
from core.book.format import NO_CHILD, BookFile, write_book
from core.book.key import book_key
from tools.build_book import drop_out
from tools.build_book.build import build
from tools.build_book.check import problems_of
from tools.build_book.checkpoint import Checkpoint
from tools.build_book.plans import PLANS
from tools.build_book.tree import Tree


def cover_a_little(tree, swap_starts):
    if not tree.root.moves:
        tree.follow_line([tree.grid.centre])
    drop_out.expand(tree, tree.root, plies=3, error_per_ply=50)


def build_small(name, folder):
    plan = PLANS[name]
    balanced = replace(plan.balanced, count=2, tests=((500, 150),))
    plan = replace(plan, nodes=500, balanced=balanced, cover=cover_a_little, finish=None)
    plan = replace(plan, simulated_games=25, real_games=min(plan.real_games, 2))
    folder.mkdir(exist_ok=True)
    build(name, plan, folder, seed=0, say=lambda text: None)
    return (folder / f"{name}.book").read_bytes()


@pytest.mark.parametrize("name", ["reversi", "renju"])
def test_a_run_that_was_killed_gives_the_same_sound_book(name, tmp_path, engine, rows_engine):
    whole = build_small(name, tmp_path / "whole")
    assert list(problems_of(rules_of_book(name), BookFile(name, whole))) == []

    searches = (tmp_path / "whole" / f"{name}.searches").read_bytes()
    killed = tmp_path / "killed"
    killed.mkdir()
    for cut in (3000, searches.rfind(b'["quick')):  # Early, and within the last real game.
        (killed / f"{name}.searches").write_bytes(searches[: cut + 9])
        assert build_small(name, killed) == whole
        assert (killed / f"{name}.searches").read_bytes().count(b"\n") == searches.count(b"\n")


def test_transpositions_meet_and_each_position_keeps_a_move_that_leaves_the_book(tmp_path, engine):
    tree = Tree(Checkpoint(tmp_path / "searches", rules_of_book("reversi")), 500, bad_move=300)
    first, second = (
        tree.follow_line(map(tree.grid.find, line.split()))
        for line in ("f5 d6 c3 d3 c4", "f5 d6 c4 d3 c3")
    )
    assert first is second
    assert len(first.parents) == 2
    for node in tree.nodes.values():
        assert node.is_complete or any(not move.child for move in node.moves)
        assert node.value == max(move.value for move in node.moves)


@pytest.mark.parametrize("name", BOOKS)
def test_a_shipped_book_passes_the_check_of_all_values_and_of_its_first_moves(name):
    assert list(problems_of(rules_of_book(name), read_book_file(name), plies=5)) == []


@pytest.mark.parametrize(
    ("change", "problem"),
    [
        ({"value": 6400}, "is not that of the position after it"),
        ({"point": 0}, "flips nothing"),
        ({"child": NO_CHILD}, "leads to another position"),
    ],
)
def test_the_check_finds_a_wrong_move(change, problem):
    rules, file = rules_of_book("reversi"), read_book_file("reversi")
    positions = {file.key(index): file.moves(index) for index in range(file.position_count)}
    first_moves = positions[book_key(rules.grid, rules.start).number]
    first_moves[0] = first_moves[0]._replace(**change)
    changed = BookFile("reversi", write_book("reversi", positions, []))
    assert problem in " ".join(problems_of(rules, changed, plies=1))
