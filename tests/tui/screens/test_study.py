from contextlib import asynccontextmanager
from random import Random

import pytest
from rich.cells import cell_len

from core.game.tree import Judgement, Shape
from core.records.tree_record import TreeRecord
from core.rules.games import rules_for
from core.storage.studies.studies import Studies
from core.study.document import StudyDocument
from core.study.outline import Outline
from tests.games import eventually, rows_game, words
from tests.trees import lines_of, node_at, random_tree, tree_of
from tests.tui.user import at_the_app
from tui.terminal.roles import Role

LINES = ("h8 h9 i9 g7", "h8 i9 j10", "h8 i9 g9")


@asynccontextmanager
async def studying(folders, tree, at="", **options):
    async with at_the_app(folders, **options) as user:
        user.app.open_study(StudyDocument(TreeRecord(tree), node_at(tree, at)))
        await user.sees("Study", "Move:")
        yield user


def board(user):
    return words(user.app.study.game)


async def test_moves_become_variations_and_the_tree_is_walked_by_keys_mouse_and_wheel(folders):
    tree = tree_of("gomoku", *LINES)
    async with studying(folders, tree) as user:
        await user.presses("right right down")
        assert board(user) == "h8 i9"
        assert user.has_colour("j10", Role.BLACK_STONE) and user.has_colour("g9", Role.BLACK_STONE)
        await user.clicks_point("a1")
        await user.presses("b 2 enter")
        assert lines_of(tree)[-1] == "h8 i9 a1 b2"
        await user.clicks("4.g7")
        assert board(user) == LINES[0]
        await user.app.screen.on_mouse_scroll_up()
        await user.presses("home end")
        assert board(user) == LINES[0]


async def test_promoting_deleting_and_folding_and_undoing_them(folders):
    tree = tree_of("gomoku", *LINES)
    async with studying(folders, tree, "h8 i9") as user:
        await user.presses("-")
        await user.sees("▸2.h9+")
        assert "j10" not in user.text
        await user.presses("- down ^")
        assert lines_of(tree) == [*LINES[1:], LINES[0]]
        await user.presses("delete")
        await user.sees("3 moves deleted")
        await user.presses("ctrl+z ctrl+z")
        assert lines_of(tree) == list(LINES)
        await user.presses("_ _")
        assert lines_of(tree) == [LINES[0]]


async def test_a_comment_is_kept_as_it_is_typed_and_undone_as_a_whole(folders):
    async with studying(folders, tree_of("reversi", "f5 d6"), "f5") as user:
        await user.presses("; O k enter")
        await user.pastes("[/b]\x1b[2J 花月")
        (summary,) = Studies(folders).listing().studies
        assert Studies(folders).read(summary).node.comment == "Ok\n[/b]?[2J 花月"
        await user.presses("escape")
        await user.sees("▸1.f5*", "[/b]?[2J 花月")
        await user.presses("ctrl+z")
        assert (user.app.study.node.comment, user.app.study.can_undo) == ("", False)


async def test_a_tab_or_a_no_break_space_in_a_comment_is_shown_as_a_space(folders):
    tree = tree_of("reversi")
    tree.root.comment = "one\ttwo\N{NO-BREAK SPACE}three"
    async with studying(folders, tree) as user:
        await user.sees("one two three")


async def test_of_a_comment_over_the_limit_what_fits_is_kept(folders):
    async with studying(folders, tree_of("reversi")) as user:
        await user.presses(";")
        await user.pastes("words " * 3400)
        await user.sees("the limit is 20,000")
        assert user.app.study.node.comment == ("words " * 3400)[:20_000]


async def test_pasted_moves_become_a_variation_and_a_pasted_record_is_opened(folders):
    async with studying(folders, tree_of("gomoku", "h8 h9"), "h8") as user:
        await user.pastes("i9 j10")
        assert board(user) == "h8 i9 j10"
        await user.pastes("(;GM[4]SZ[15]RU[renju]GN[Pasted];B[hh](;W[hi])(;W[ii]))")
        await user.sees("Renju   Pasted")


async def test_a_search_lists_the_comments_and_goes_to_one(folders):
    tree = tree_of("gomoku", *LINES)
    node_at(tree, LINES[2]).comment = "A sure win"
    async with studying(folders, tree) as user:
        await user.presses('" x enter')
        await user.sees("No comment has")
        await user.presses("backspace W I N enter")
        await user.sees("1 comment", "3. g9")
        await user.presses("enter")
        assert board(user) == LINES[2]


async def test_signs_shapes_and_labels_also_after_the_game_has_ended(folders):
    tree = tree_of("gomoku", "h8 h9 i8 i9 j8 j9 k8 k9 l8")
    async with studying(folders, tree, lines_of(tree)[0]) as user:
        node, grid = user.app.study.node, tree.rules.grid
        await user.presses("' 3 & 4 h 8 enter up enter enter escape & 5")
        await user.clicks_point("c3")
        await user.presses("escape & 6 d 4 enter 胜 enter escape")
        assert (node.judgement, node.marks) == (
            Judgement.BRILLIANT,
            {grid.find("h8"): Shape.TRIANGLE},
        )
        assert node.labels == {grid.find("c3"): "A", grid.find("d4"): "胜"}
        assert [user.looks_at(point)[0] for point in ("h8", "c3", "d4")] == ["▲─", " A", "胜"]
        await user.sees("9.l8!!")


@pytest.mark.parametrize("size", [(80, 24), (50, 14), (120, 40), (200, 60)])
@pytest.mark.parametrize("game", ["reversi", "gomoku", "tictactoe"])
async def test_no_label_shifts_the_board_even_under_the_cursor(folders, game, size):
    tree = tree_of(game)
    labels = ["胜", "a胜", "黑必胜", "e\u0301\u200d", "\x1b[2J", "a long label", "\u0301"]
    tree.root.labels = dict(zip(tree.rules.grid.points, labels, strict=False))
    async with studying(folders, tree, size=max(size, (64, 18))) as user:
        for _label in range(3):
            await user.presses("& 1 left left left left left left left up up up up up up up right")
            assert {cell_len(line) for line in user.lines} == {user.app.size.width}
            await user.presses("escape")


async def test_a_transposition_is_named_and_one_key_goes_there(folders):
    tree = tree_of("gomoku", "h8 h9 i9 i8", "i9 h9 h8 i8", "h8 h9 g9")
    async with studying(folders, tree, "h8 h9 i9 i8") as user:
        await user.sees("Also reached in another order: use ~.")
        await user.presses("~")
        assert board(user) == "i9 h9 h8 i8"
        await user.clicks("3.g9")
        await user.sees("Also reached")


async def test_on_a_turned_board_points_keep_their_names_and_arrows_their_directions(folders):
    async with studying(folders, tree_of("reversi", "f5"), "f5") as user:
        corner = user.place_of("a1")
        await user.presses("( |")
        assert user.place_of("a1") == corner and user.place_of("a2").y == corner.y
        await user.sees("1    2    3")
        await user.clicks_point("d6")
        await user.presses("c 3 right")
        await user.sees("Move: c4")
        assert board(user) == "f5 d6"


async def test_stones_are_numbered_from_any_move(folders):
    async with studying(folders, tree_of("reversi", "f5 d6 c3 d3"), "f5 d6") as user:
        await user.presses("# 3 end")
        shown = [user.looks_at(point)[0] for point in ("d6", "c3", "d3")]
        assert ["".join(filter(str.isdigit, text)) for text in shown] == ["", "1", "2"]


async def test_a_review_is_annotated_and_the_star_plays_the_better_move_in_place(folders):
    async with at_the_app(folders, rows_game("tictactoe", "5 2 1 9 7 3 4")) as user:
        await user.presses("v")
        await user.sees("The game turned")
        await user.presses(",")
        better = user.app.game_review.better_move
        await user.clicks_point(user.app.study.tree.rules.grid.name(better.point))
        assert user.app.study.node.actions()[1:] == [better]
        await user.sees("The engine's line.")
        await user.presses("; o k escape escape v")
        await user.sees("The engine's line.", "ok")


async def test_any_line_of_a_study_can_be_reviewed(folders):
    tree = tree_of("tictactoe", "5 1", "5 2 1 9")
    async with studying(folders, tree, "5 2") as user:
        await user.presses("v")
        await eventually(lambda: node_at(tree, "5 2").judgement)
        await user.sees("Review", "2. 2 by O: blunder")


@pytest.mark.parametrize("is_large", [False, True])
def test_the_outline_has_the_boards_node_once_and_every_move_its_number(is_large):
    random = Random(2)
    tree = random_tree(random, rules_for("gomoku"), 400)
    nodes = list(tree.root.walk())
    for node in random.sample(nodes, 20):
        rows = Outline(node, {}, is_large).rows(tree.root, 0, lambda depth: 3)
        listed = [n for row in rows for n in [row.first, *row.first.main_line()][: row.length]]
        assert listed.count(node) == 1 and len(set(listed)) == len(listed)
        assert (len(listed) < len(nodes)) == is_large
        assert all(row.stones == max(len(row.first.path()) - 1, 0) for row in rows)


async def test_a_pass_is_a_command_where_it_is_legal(folders):
    async with studying(folders, tree_of("renju", "h8 h9 i9"), "h8 h9") as user:
        await user.presses("< right <")
        assert lines_of(user.app.study.tree) == ["h8 h9 i9 pass"]
