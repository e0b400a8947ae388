"""After a change in looks: `pytest --snapshot-update`, and look at what has changed."""

import time
from datetime import UTC, datetime

import pytest

from core.game.game import Ending
from core.game.setup import Seat
from core.storage.autosave import Autosave
from core.storage.save import Save
from core.storage.slots import Slots
from core.storage.user_data import UserData
from tests.games import (
    BEFORE_A_WIPE_OUT,
    MIDGAME,
    ONLY_BLOCK_IS_A_FOUL,
    game_of,
    leave_unfinished,
    rows_game,
)
from tests.tui.user import User
from tui.app import StonehallApp

GAME = game_of(MIDGAME, white="search-3")
LONG_AGO = datetime(2020, 3, 14, 15, 9, tzinfo=UTC)
SCREENS = {
    "restore": (None, []),
    "mode_select": (None, ["l", "down"]),
    "board": (GAME, ["tab"]),
    "save": (GAME, ["ctrl+s"]),
    "help": (GAME, ["?"]),
    "gomoku_options": (None, ["l", "up", "up", "up", "right"]),
    "gomoku_20": (rows_game("gomoku", "j10 k11 k10 l10 i10 j12 h10 m9 g10", size=20), []),
    "renju_foul": (rows_game("renju", ONLY_BLOCK_IS_A_FOUL), ["ctrl+u", "g", "7", "enter"]),
    "renju_offers": (rows_game("renju", "h8 h9 i9 swap i8 g7 j9", opening="rif"), []),
    "tictactoe": (rows_game("tictactoe", "5 1", white="search"), ["right"]),
    "result": (game_of(f"{BEFORE_A_WIPE_OUT} c5", white="greedy"), []),
}


@pytest.fixture(autouse=True)
def in_greenwich(monkeypatch):
    with monkeypatch.context() as zone:
        zone.setenv("TZ", "UTC")
        time.tzset()
        yield
    time.tzset()


@pytest.mark.parametrize("size", [(80, 24), (120, 40)], ids=["80x24", "120x40"])
@pytest.mark.parametrize("screen", SCREENS)
def test_looks(snap_compare, folders, screen, size):
    leave_unfinished(folders, GAME, played_at=LONG_AGO)
    leave_unfinished(folders, game_of("f5 f6"), played_at=LONG_AGO.replace(day=1))
    Slots(folders).write(1, Save(GAME, played_at=LONG_AGO))
    game, keys = SCREENS[screen]
    assert snap_compare(StonehallApp(UserData(folders), game), press=keys, terminal_size=size)


@pytest.mark.parametrize("size", [(46, 28), (50, 13), (40, 10)], ids=["tall", "low", "tiny"])
def test_looks_in_a_small_window(snap_compare, folders, size):
    assert snap_compare(StonehallApp(UserData(folders), GAME), press=["tab"], terminal_size=size)


def test_looks_of_the_settings(snap_compare, folders):
    assert snap_compare(StonehallApp(UserData(folders)), press=["ctrl+x"])


@pytest.mark.parametrize("size", [(80, 24), (120, 40)], ids=["80x24", "120x40"])
def test_looks_of_the_library(snap_compare, folders, size):
    for level, loser in enumerate(Seat, 1):
        game = game_of(MIDGAME, white=f"level-{level}").end(loser, Ending.RESIGN)
        Autosave(folders).record(Save(game, played_at=LONG_AGO.replace(day=level)))

    async def listed(pilot):
        user = User(pilot, folders)
        await user.clicks("Library")
        await user.sees("2 games", "White resigned", "Try level-3")

    assert snap_compare(StonehallApp(UserData(folders)), run_before=listed, terminal_size=size)
