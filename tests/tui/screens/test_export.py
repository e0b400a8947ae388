"""Exporting a study."""

import os

import pytest

from core import read_games
from core.errors import StonehallError
from core.game.tree import Judgement
from core.storage.library import export_file
from tests.trees import contents_of, node_at, tree_of
from tests.tui.screens.test_study import LINES, studying
from tui.screens import sharing


def commented_tree():
    tree = tree_of("gomoku", *LINES)
    node = node_at(tree, "h8 i9")
    node.comment, node.judgement = "Two\nlines", Judgement.GOOD
    node.labels[tree.rules.grid.find("a1")] = "<A>"
    return tree


async def exports(user, choice, path):
    await user.presses(f"w {choice} ctrl+u")
    await user.pastes(str(path))
    await user.presses("enter")


async def test_a_file_that_exists_is_replaced_only_after_a_yes(folders, tmp_path):
    tree, path = commented_tree(), tmp_path / "mine.sgf"
    path.write_text("mine")
    async with studying(folders, tree) as user:
        await exports(user, 1, path)
        await user.sees("Replace the file?")
        await user.presses("enter")
        assert path.read_text() == "mine"
        await exports(user, 1, path)
        await user.presses("y")
        await user.sees("Written to")
    assert contents_of(next(read_games(path)).record.tree) == contents_of(tree)


async def test_a_format_says_what_it_drops_and_the_diagram_is_of_the_node(folders, tmp_path):
    async with studying(folders, commented_tree(), at="h8 i9") as user:
        await user.presses("w 3")
        await user.sees("RenLib cannot hold:")
        await user.presses("escape")
        await exports(user, 7, tmp_path / "a.svg")
        await user.sees("Written to")
    assert ">&lt;A&gt;</text>" in (tmp_path / "a.svg").read_text()


async def test_a_guest_gets_a_copy_and_no_binary_format(folders, monkeypatch):
    monkeypatch.setattr(sharing, "is_guest", lambda: True)
    tree = commented_tree()
    async with studying(folders, tree) as user:
        await user.presses("w 3")
        await user.sees("Copied", "PSQ cannot hold: variations")
        await user.presses("w 2")
        copied = user.app.clipboard.encode()
    assert contents_of(next(read_games(copied)).record.tree) == contents_of(tree)


@pytest.mark.posix
def test_replacing_follows_a_link_and_spares_a_file_that_is_read_only(tmp_path, monkeypatch):
    path, link = tmp_path / "file", tmp_path / "link"
    path.write_text("old")
    link.symlink_to(path)
    export_file.export_over(b"new", link)
    assert (link.is_symlink(), path.read_text()) == (True, "new")
    monkeypatch.setattr(os, "access", lambda *_: False)  # The tests may run as root.
    with pytest.raises(StonehallError):
        export_file.export_over(b"newer", path)
    assert path.read_text() == "new"
