"""Games for the tests of a games database."""

from dataclasses import replace

from core.game.clock import Clock
from core.game.game import Ending
from core.game.setup import Lot, Seat
from core.records.record import Details, Record, Result
from core.rules.notation import write_action
from core.rules.position import Colour
from core.storage.database.adding import forget_game
from core.storage.database.prepared import prepare
from core.storage.database.query import GameFilter, Reached
from tests.games import BEFORE_A_PASS, BEFORE_A_WIPE_OUT, BLACK_MUST_PASS, game_of, rows_game
from tests.records import SHARED

WTHOR = SHARED / "reversi" / "wthor"


def record_of(game, black="Ann", white="Bo", event="", date="2020", stated=None):
    return Record(game, Details(black, white, event, date), stated)


def add(database, *records, collection="Club"):
    return [added.id for added in database.add(list(map(prepare, records)), collection)]


def forget(database, game_id):
    database.write(lambda connection: forget_game(connection, game_id))


def reaching(database, position, wanted=None):
    return database.matches(position, wanted or GameFilter()).ids()


def reached(game):
    return Reached(game.rules, game.position)


def played(database, game, **wanted):
    """The explorer's moves after a game, as words, with how often each was played."""
    moves = database.explore(reached(game), GameFilter(**wanted)).moves
    return {write_action(game.rules.grid, move.action): move.results.games for move in moves}


def sample_records():
    """The games of `tests/data/collections-1.sqlite`. They have all that a game can have."""
    timed = rows_game("gomoku", clock=Clock(300, 2), size="19", rule="standard", opening="swap2")
    for seconds in (1.5, 0.25, 12.0):
        timed = timed.play(timed.position.legal_actions[0], seconds)
    lot = game_of(black="search-3", seed=7)
    lot = replace(lot, setup=replace(lot.setup, lot=Lot(5, 6), coached=True))
    offers = "h8 h9 h10 stay g9 count:2 stay offer:g10 offer:i9 keep:i9 j8 pass"
    return [
        record_of(game_of(f"{BEFORE_A_WIPE_OUT} c5"), "Zoë", "李明", "Cup", "2021-03-04"),
        record_of(game_of(f"{BEFORE_A_PASS} c1 pass").with_given_entries(4), stated=Result.by(-8)),
        record_of(game_of("pass", diagram=BLACK_MUST_PASS), "", "", date=""),
        record_of(lot.play(lot.position.legal_actions[0]).end(Seat.FIRST, Ending.RESIGN, 3.0)),
        record_of(timed, stated=Result(Colour.WHITE, ending=Ending.TIME_OUT)),
        record_of(rows_game("renju", offers, opening="soosorv-8"), date="1999-12"),
        record_of(rows_game("renju", "g9", opening="kagetsu", fouls="lose")),
        record_of(rows_game("tictactoe", "a1 b2 b1", size="5x4", win="4")),
    ]
