"""What the screens do otherwise in a browser: places, downloads, uploads and their words."""

import gzip

import pytest

from core import read_games
from core.storage.autosave import Autosave
from core.storage.save import Save
from tests.core.storage.test_library import opened
from tests.games import game_of, leave_unfinished, rows_game
from tests.records import SAMPLES
from tests.tui.library import collect, played
from tests.tui.page import FakePage
from tests.tui.screens.test_export import commented_tree
from tests.tui.screens.test_study import studying
from tests.tui.user import at_the_app
from tui.screens import sharing


@pytest.fixture
def page(monkeypatch):
    return FakePage(monkeypatch)


async def test_a_game_comes_back_unasked_unless_it_is_open_elsewhere_and_also_once_over(
    folders, page
):
    leave_unfinished(folders, rows_game("tictactoe", "a1 b1 a2 b2", seed=7))
    leave_unfinished(folders, game_of("f5", seed=8))
    page.go_to("game-7")
    async with at_the_app(folders) as first:
        assert first.moves == "7 8 4 5"
        leave_unfinished(folders, game_of("d3", seed=9))
        async with at_the_app(folders) as second:
            await second.sees("Open in another window", "after 4 moves")
            await second.presses("y 1")
            await second.sees("Rematch")
            await page.is_at("game-7")
    async with at_the_app(folders) as user:
        assert user.moves == "7 8 4 5 1"
        await user.presses("ctrl+k")
        await user.sees("Copied: ")
    assert len(list((folders.data / "finished").iterdir())) == 1


async def test_the_library_learn_a_lesson_and_a_puzzle_come_back(folders, page):
    async with at_the_app(folders) as user:
        await user.presses("b")
        await page.is_at("library")
    async with at_the_app(folders) as user:
        await user.sees("Library   0 games")
        await user.presses("escape")
        await page.is_at("")
        await user.presses("h right")
        await page.is_at("learn-gomoku")
    async with at_the_app(folders) as user:
        assert user.app.screen.game == "gomoku"
        service = user.app.learn_service
        lesson = service.overview("gomoku").lessons[1]
        theme = service.overview("renju").themes[0].theme
        exercises = {}
        for training in (service.lesson("gomoku", lesson.id), service.by_theme("renju", theme)):
            user.app.open_training(training)
            await user.sees("Hint")
            exercises[user.app.place] = user.app.screen.attempt.exercise.id
    assert list(exercises) == ["lesson-gomoku-rows_fours-and-threes", f"theme-renju-{theme.value}"]
    for place, exercise in exercises.items():
        page.go_to(place)
        async with at_the_app(folders) as user:
            assert user.app.screen.attempt.exercise.id == exercise


async def test_a_stale_or_senseless_place_leads_to_the_usual_first_screen(folders, page):
    leave_unfinished(folders, game_of("f5"))
    Autosave(folders).record(Save(rows_game("tictactoe", "a1 b1 a2 b2 a3", seed=3)))
    page.go_to("game-2")
    async with at_the_app(folders) as user:
        await user.sees("Resume this game?")
        await page.is_at("")
        for place in ("-", "game", "table-1", "learn-chess", "library-1"):
            user.app.place = place
            assert not user.app.to_first_place(tuple), place


async def test_a_guests_study_is_downloaded_in_a_binary_format_and_as_a_diagram(
    folders, page, monkeypatch
):
    monkeypatch.setattr(sharing, "is_guest", lambda: True)
    async with studying(folders, commented_tree()) as user:
        await user.presses("w 3")
        await user.sees("Your browser is saving gomoku.lib.", "RenLib cannot hold:")
        await user.presses("w 7")
    assert b"RenLib" in page.downloads["gomoku.lib"][:8]
    assert b"<svg" in page.downloads["gomoku.svg"]


async def test_the_library_takes_an_upload_or_a_path_and_gives_a_collection_as_a_download(
    folders, page
):
    collect(folders, "Z", [played("Ann", "Bob")])
    content = gzip.compress((SAMPLES / "club.pgn").read_bytes())
    async with at_the_app(folders) as user:
        await user.presses("b i 2")
        await user.sees("A file of games, a folder or a zip.")
        await user.presses("escape i 1")
        page.upload(user, "[/b]\x1b.txt", b"\0")
        await user.sees("b]?.txt")
        await user.presses("i 1")
        page.upload(user, "../[b]Club.pgn.gz", content)
        await user.sees("The collection that the games go into")
        await user.presses("enter")
        await user.sees("2 games added to [b]Club.")
        await user.presses("i 1 ctrl+o")
        page.upload(user, "late.pgn", content)
        await user.presses("escape")
        await user.sees("The file was not read")
        await user.presses("q")
        await user.presses("w 1")
        await user.sees("Your browser is saving b-Club.pgn, with 2 games.")
    assert len(list(read_games(page.downloads["b-Club.pgn"]))) == 2
    assert sorted(opened(folders).collections()) == [("Z", 1), ("[b]Club", 2)]


async def test_own_positions_are_uploaded(folders, page):
    page.go_to("learn-tictactoe")
    async with at_the_app(folders) as user:
        await user.clicks("Your own positions")
        await user.presses("1")
        page.upload(user, "a/none.txt", b"")
        await user.sees("cannot read none.txt")
        await user.clicks("Your own positions")
        await user.presses("1")
        page.upload(user, "mine.txt", "XX-OO---- X".encode("utf-16"))
        await user.sees("mine.txt")
        assert user.app.screen.trainer.training.count.total == 1
        await page.is_at("learn-tictactoe")
