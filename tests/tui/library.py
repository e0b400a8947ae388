"""Collections for the tests of the library's screen."""

from functools import cache

from core.records.record import Details, Record, Result
from core.rules.position import Colour
from core.storage.database.database import FILE_NAME, GameDatabase
from core.storage.database.prepared import prepare
from tests.games import game_of

NAMES = ("王小明", "李雷", "韩梅梅", "张伟", "陈静", "刘洋", "林涛")
EVENTS = ("春季赛", "公开赛", "锦标赛")
LINES = ("f5 d6 c3 d3 c4", "f5 f6 e6 f4", "d3 c5 f6 f5 e6")  # The third mirrors the first.


def collect(folders, name, records):
    GameDatabase(folders.data / FILE_NAME).add([prepare(record) for record in records], name)


def played(black, white, event="", date="", moves=LINES[0], winner=Colour.BLACK):
    return Record(_game(moves), Details(black, white, event, date), Result(winner))


def a_league(count=120):
    """Return games of which the latest is of 2019, and each next is of the year before."""
    return [
        played(
            NAMES[number % 7],
            NAMES[(number + 1 + number // 7 % 6) % 7],
            EVENTS[number // 2 % 3],
            str(2019 - number),
            LINES[number % 3],
            [Colour.BLACK, Colour.WHITE, Colour.BLACK, None][number % 4],
        )
        for number in range(count)
    ]


@cache
def _game(moves):
    return game_of(moves)
