"""The book and balanced starts on the screens. The real book need only know the start."""

import pytest

from core.storage.settings.file import load_settings
from core.table import refusals
from core.table.notices import Refusal
from tests.books import SmallBook
from tests.games import eventually, game_of, with_balanced_start
from tests.tui.user import at_the_app

QUICK = "play.pace = 0\nplay.think_time = 0.01\ndisplay.animation = false\n"
START = "f5 d6 c3 d3"


@pytest.fixture
def small_book(monkeypatch):
    SmallBook("reversi", {}, start=START).install(monkeypatch)


async def test_a_hint_says_that_it_is_from_the_book_until_that_is_turned_off(folders, engine):
    async with at_the_app(folders, game_of(), QUICK) as user:
        await user.presses("ctrl+f")
        await user.sees("Book hint: ")
        await user.presses("ctrl+x")
        await user.picks("play.book", "Off")
        await user.presses("escape f 5 enter ctrl+z ctrl+f")
        await user.sees("Hint: ")
        assert not load_settings(folders.settings).switch("play.book")


async def test_a_balanced_start_is_chosen_under_more_options(folders, small_book):
    async with at_the_app(folders) as user:
        await user.clicks("More options")
        await user.picks("balanced", "Balanced")
        assert user.sentence.endswith("The start is balanced.")
        await user.presses("m")
        assert load_settings(folders.settings).switch("reversi.balanced")
        await user.presses("shift+tab shift+tab shift+tab enter")
        await user.sees("balanced start", "the first 4 moves are an even opening")
        assert user.moves == START
        await user.presses("ctrl+z")
        await user.sees("the moves of a balanced start stay")
        assert (user.moves, user.unfinished) == (START, [])


async def test_rules_without_a_balanced_start_do_not_offer_one(folders):
    settings = 'play.game = "gomoku"\ngomoku.balanced = true\ngomoku.opening = "swap2"\n'
    async with at_the_app(folders, None, settings) as user:
        assert "balanced" not in user.sentence
        await user.clicks("More options")
        await user.sees("Colours")
        assert "Balanced" not in user.text


async def test_a_balanced_game_is_restored_as_one_and_its_rematch_is_one(folders, small_book):
    async with at_the_app(folders, with_balanced_start(game_of("f5 f6")), QUICK) as user:
        await user.presses("e 6 enter")
    async with at_the_app(folders, None, QUICK) as user:
        await user.presses("enter ctrl+z ctrl+z")
        await user.sees("balanced start")
        assert user.moves == "f5 f6"
        await user.presses("ctrl+g y +")
        await eventually(lambda: user.moves == START)


async def test_the_moves_of_a_balanced_start_are_not_the_players_own(folders):
    async with at_the_app(folders, with_balanced_start(game_of(START)), QUICK) as user:
        assert refusals.to_saving(user.app.table.state) is Refusal.SAVE_BEFORE_ANY_MOVE
        await user.presses("c 4 enter")
        await user.sees("Click a move, type it")
        assert refusals.to_saving(user.app.table.state) is None
