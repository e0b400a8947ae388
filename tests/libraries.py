"""Game files and libraries for tests."""

import os
import sqlite3
from contextlib import closing, contextmanager
from dataclasses import replace
from datetime import UTC, datetime

from core.game.game import Ending
from core.game.setup import Seat
from core.storage.library.library import Library
from core.storage.save import Save
from tests.games import game_of


def put_file(folders, name, save):
    """Write a finished game's file, with the time at which it was played."""
    file = folders.data / "finished" / f"{name}.json"
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes(save.to_bytes())
    os.utime(file, (save.played_at.timestamp(),) * 2)
    return file


def finish(folders, opponent="level-2", won=True, day=1, moves="f5 d6", **setup):
    """Store a game as Black against the computer, which one side resigned on a day of March."""
    game = game_of(moves, white=opponent).end(Seat(won), Ending.RESIGN)
    game = replace(game, setup=replace(game.setup, **setup))
    save = Save(game, played_at=datetime(2026, 3, day, 12, tzinfo=UTC))
    return put_file(folders, f"day-{day}", save)


def opened(folders):
    library = Library(folders)
    library.read_all()
    return library


@contextmanager
def held(path, how="EXCLUSIVE"):
    """Hold a database as another terminal's transaction does."""
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        connection.execute(f"BEGIN {how}")
        yield


def days(summaries):
    return [int(summary.date[-2:]) for summary in summaries]
