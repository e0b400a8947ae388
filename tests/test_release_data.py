"""A whole data folder that an earlier release wrote opens with the right values.

tests/data/README.md says what is in it.
"""

import shutil
from datetime import UTC, datetime

import asyncssh
import pytest

from core.files.folders import Folders
from core.game.setup import Seat
from core.records.infer_rules import Hints
from core.records.reading import opened, read_records
from core.rules.notation import write_action
from core.rules.position import Colour
from core.storage.database.prepared import prepare
from core.storage.database.query import GameFilter, Reached
from core.storage.library.library import Library
from core.storage.library.reviews import analyst_for
from core.storage.user_data import UserData
from core.study.verdict import Mark
from tests.games import DATA, eventually, game_of, words
from tests.hall import an_evening, play
from tui.host.keys import host_key, id_of_key

RELEASE = DATA / "release-c5a572b"
WIPE_OUT = "e6 f4 e3 f6 g5 d6 e7 f5 c5"
RENJU_FIVE = "h8 h9 i8 i9 j8 j9 k8 k9 l8"
ANN = "9593e4258d9fc739ab6f30d6c890ac32"
BJORN = "4e6fba7db681ad497b4ad81a6a18b4e5"
CY = "202e710f69e2e1eadac780724ca35927"
KEYS = {
    "undo": "u",
    "save": "w",
    "restart": "ctrl+a",
    "markers": "ctrl+b",
    "resign": "ctrl+q",
    "draw": "=",
    "numbers": "#",
    "rematch": "ctrl+r",
    "run": "ctrl+g",
    "hint": "!",
    "values": "%",
    "line": "ctrl+l",
    "music": "f9",
    "decline": "z",
    "review": "x",
    "copy": "ctrl+y",
    "retry": "ctrl+a",
    "clue": "!",
    "better": "+",
    "take_back": "u",
    "play_on": "ctrl+g",
    "summary": "#",
    "export": "w",
    "copy_record": "ctrl+y",
    "library": "ctrl+b",
    "lobby": "ctrl+a",
    "make_default": "w",
    "unfinished": "u",
    "cleared": "z",
    "other_value": "/",
    "settings": "f2",
    "message": "f3",
    "redraw": "f5",
    "menu": "f10",
    "help": "f1",
    "quit": "f12",
}
#: The latest first, and then the deleted one. Each has its game, players, winner and moves.
LIBRARY = [
    ("tictactoe", "human", "win-table", "white", "1 5 2 3 4 7"),
    ("reversi", "Player 1", "Player 2", "black", WIPE_OUT),
    ("reversi", "Jürgen Größe", "Zoé", "black", WIPE_OUT),
    ("renju", "王小明", "李雷", "black", RENJU_FIVE),
    ("reversi", "Zoé", "Jürgen Größe", "white", "d3 c3 b3 b2 f5 a3 a1 c1 pass e3 timeout"),
    ("gomoku", "Player 1", "Player 2", "black", "k10 k11 l10 resign"),
]


@pytest.fixture
def user_data(folders):
    """Make a copy of the folder the test's own, and open it."""
    shutil.copytree(RELEASE, folders.data, dirs_exist_ok=True)
    return UserData(folders)


def player_names(game):
    return [player.name for player in game.setup.players]


def open_library(folders):
    library = Library(folders)
    library.read_all()
    assert library.problems == []
    return library


def summaries(library):
    return [*library.stream(), *library.stream(GameFilter(deleted=True))]


def listed_games(library):
    return [
        (game.game, game.black, game.white, game.winner, words(library.open(game).game))
        for game in summaries(library)
    ]


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def test_the_unfinished_games_are_listed_latest_first(user_data):
    listing = user_data.unfinished_games.listing()
    assert listing.problems == []
    saves = [game.save for game in listing.games]
    assert [(words(save.game), player_names(save.game), save.markers) for save in saves] == [
        ("c4 e3 f6 e6", ["human", "human"], True),
        ("d3 c5", ["human", "rhino"], True),
        ("h8 h9 i9 swap g7 count:3 stay offer:j10", ["human", "human"], True),
        ("f5 d6 c3", ["human", "human"], False),
    ]
    assert not any(game.recovered or game.open_elsewhere for game in listing.games)
    assert saves[0].played_at == datetime(2026, 12, 29, 4, 50, 25, 291_000, UTC)


def test_the_timed_game_resumes_with_its_clocks(user_data):
    timed = user_data.unfinished_games.listing().games[0]
    save, autosave = user_data.unfinished_games.resume(timed)
    autosave.release()
    assert str(save.game.setup.clock) == "10m+5s"
    assert save.game.time_left(Seat.FIRST) == pytest.approx(600 + 2 * 5 - 2.57)
    assert save.game.time_left(Seat.SECOND) == pytest.approx(600 + 2 * 5 - 1.72 - 1.07)
    assert (save.game.seat_to_move, save.turn_seconds) == (Seat.FIRST, 2.64)


def test_the_renju_game_stands_in_its_opening_with_the_colours_swapped(user_data):
    game = user_data.unfinished_games.listing().games[2].save.game
    assert game.position.in_opening and game.position.to_move is Colour.BLACK
    assert game.seat_of(Colour.BLACK) == game.seat_to_move == Seat.SECOND
    actions = {write_action(game.rules.grid, action) for action in game.position.legal_actions}
    assert "offer:k10" in actions and "offer:j10" not in actions


def test_the_cleared_game_can_be_brought_back(user_data):
    (cleared,) = user_data.unfinished_games.cleared().games
    save, autosave = user_data.unfinished_games.resume(cleared)
    autosave.release()
    assert (save.game.rules.name, words(save.game)) == ("tictactoe", "5 1")
    assert user_data.unfinished_games.counts() == (5, 0)


def test_the_three_slots_load(user_data):
    games = [slot.save.game for slot in user_data.slots.all()]
    assert [(game.rules.name, words(game), player_names(game)) for game in games] == [
        ("reversi", "f5 f6", ["human", "search-3"]),
        ("gomoku", "h8 h9 i9 swap", ["human", "human"]),
        ("tictactoe", "a1 b2 c3", ["human", "human"]),
    ]
    assert [len(game.rules.grid.points) for game in games] == [8 * 8, 15 * 15, 5 * 4]
    assert games[1].seat_of(Colour.BLACK) == Seat.SECOND


def test_the_library_lists_the_played_imported_and_deleted_games(user_data):
    library = open_library(user_data.folders)
    assert listed_games(library) == LIBRARY
    assert [game.imported for game in summaries(library)] == [False] * 2 + [True] * 3 + [False]
    assert [game.game for game in summaries(library) if game.is_deleted] == ["gomoku"]
    assert [
        (game.opponent, game.result) for game in summaries(library) if game.counts_in_standings
    ] == [("win-table", "lost")]
    details = library.open(summaries(library)[2]).details
    assert (details.event, details.date) == ("Club night", "2026-03-07")


def test_its_games_are_explored_and_the_imported_ones_are_not_the_users_own(user_data):
    library = open_library(user_data.folders)
    game = game_of(WIPE_OUT)
    end = Reached(game.rules, game.position)
    assert library.explore(end).results == (2, 2, 0, 0)
    own = library.latest(end, GameFilter(own_only=True))
    assert [summary.black for summary in own] == ["Player 1"]


@pytest.mark.parametrize("name", ["club.pgn", "five.sgf"])
def test_a_game_that_was_imported_then_is_not_added_again(user_data, name):
    library = open_library(user_data.folders)
    with opened(DATA / "records" / name) as source:
        digests = {prepare(result.record).digest for result in read_records(source, Hints())}
    assert digests
    assert digests <= library.digests_of_files().keys()


@pytest.mark.parametrize(
    ("row", "marks", "turning_point", "better_move", "its_value"),
    [
        (3, {5: Mark.MISTAKE}, 5, "k8", 27.4),
        (2, {3: Mark.INACCURACY, 4: Mark.MISTAKE, 6: Mark.MISTAKE, 7: Mark.BLUNDER}, 7, "f7", 16.8),
    ],
)
def test_a_stored_review_opens_without_an_engine_and_its_marks_wait_to_be_confirmed(
    user_data, row, marks, turning_point, better_move, its_value
):
    library = open_library(user_data.folders)
    game = library.open(summaries(library)[row]).game
    analyst = analyst_for(game, None, user_data.folders, user_data.settings)
    review = analyst.review
    assert sorted(review.findings) == review.to_search
    then = review.verdicts | review.suspects
    assert {ply: verdict.mark for ply, verdict in then.items() if verdict.mark} == marks
    best = review.best_at(turning_point)
    assert write_action(game.rules.grid, best.actions[0]) == better_move
    assert round(best.value, 1) == its_value
    assert (analyst.is_done, review.marked(), sorted(review.unchecked)) == (False, [], list(marks))


def test_the_settings_are_all_taken(user_data):
    settings = user_data.settings
    assert settings.faults == ()
    assert {key: value for key, value in settings.given.items() if not key.startswith("keys.")} == {
        "play.pace": 0,
        "review.time": 2,
        "display.theme": "light",
        "display.warnings": True,
        "music.volume": 35,
        "reversi.white": "search-3",
        "gomoku.size": 19,
        "renju.clock": "15m",
    }
    (engine,) = settings.engines
    assert (engine.name, engine.command) == ("rhino", ("gtp-rhino", "--level=2"))
    assert (engine.protocol, engine.game, engine.timeout) == ("gtp", "reversi", 20)


def test_every_command_has_the_key_that_was_set(user_data):
    bindings = user_data.settings.bindings
    assert {name: bindings.get(name) for name in KEYS} == KEYS


def test_a_change_of_the_settings_keeps_all_else_in_the_file(user_data):
    before = user_data.folders.settings.read_text()
    user_data.change({"music.volume": 50})
    assert user_data.folders.settings.read_text() == before.replace("volume = 35", "volume = 50")


def test_a_guests_key_still_leads_to_their_home():
    keys = asyncssh.read_public_key_list(RELEASE / "friends")
    assert [id_of_key(key) for key in keys] == [ANN, BJORN, CY]


def test_the_guests_have_their_own_games_and_settings(user_data):
    ann, bjorn, cy = (
        UserData(Folders.under(user_data.folders.data / "hall" / "guests" / guest))
        for guest in (ANN, BJORN, CY)
    )
    for guest, result in ((ann, ("Björn", "won")), (bjorn, ("ann", "lost"))):
        library = open_library(guest.folders)
        (summary,) = summaries(library)
        assert words(library.open(summary).game) == WIPE_OUT
        assert (summary.opponent, summary.result) == result
    (unfinished,) = cy.unfinished_games.listing().games
    game = unfinished.save.game
    assert (words(game), player_names(game)) == ("f5 f6", ["human", "most-flips"])
    assert cy.settings.given == {"display.theme": "light"}


async def test_the_hall_knows_its_guests_and_their_game_goes_on(user_data, caplog):
    async with an_evening(user_data.folders.data / "hall") as evening:
        ann, bjorn, cy = [await evening.comes(guest, "other") for guest in (ANN, BJORN, CY)]
        assert [guest.visit.name for guest in (ann, bjorn, cy)] == ["ann", "Björn", "cy"]
        assert cy.visit.games == []
        assert (await evening.comes("newcomer", "bob")).visit.name == "bob2"  # Björn's former name.

        (table,) = ann.visit.games
        assert words(table.state.game) == "f5 d6 c3"
        assert table.state.time_left(Seat.FIRST) == pytest.approx(900 - 0.87 - 0.68)
        assert table.state.time_left(Seat.SECOND) == pytest.approx(900 - 0.7 - 1.1)

        ann.visit.sit(table.id)
        bjorn.visit.sit(table.id)
        await eventually(lambda: ann.table and bjorn.table and ann.state.stopwatch.running_since)
        await play(ann, bjorn, "d3")
        assert ann.moves == "f5 d6 c3 d3"
    assert [record for record in caplog.records if record.levelname != "INFO"] == []


async def test_opening_everything_changes_no_stored_file(user_data):
    folders = user_data.folders
    user_data.unfinished_games.listing()
    user_data.unfinished_games.cleared()
    user_data.slots.all()
    library = open_library(folders)
    for summary in summaries(library):
        analyst_for(library.open(summary).game, None, folders, user_data.settings).keep()
    host_key(folders.data / "hall" / "host_key")
    async with an_evening(folders.data / "hall") as evening:
        for guest in (ANN, BJORN, CY):
            await evening.comes(guest)

    stored, now = contents(RELEASE), contents(folders.data)
    assert {path: now.get(path) for path in stored} == stored
    added = {path for path in now.keys() - stored.keys() if not path.endswith(".lock")}

    assert added == {"library-index.sqlite", "hall/host_key", "hall/club.sqlite"}
