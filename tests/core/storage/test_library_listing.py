"""The library's lists equal those of a plain filter and sort, over files and collections."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta
from random import Random
from typing import NamedTuple

import pytest

from core.files.folders import Folders
from core.game.game import Ending
from core.game.setup import Seat
from core.records.json_lines import write_details
from core.records.record import Record, Result
from core.rules.position import Colour
from core.storage.database import adding, listing_order
from core.storage.database.query import Column, GameFilter, Matchup, Order
from core.storage.library.summary import GameSummary
from core.storage.save import Save
from tests.databases import add, forget, reached, record_of
from tests.games import game_of, rows_game
from tests.libraries import opened, put_file

#: Each name, and how it is compared.
PLAIN = {
    **{"": "", "Zoë": "zoe", "ZOE": "zoe", "Émile": "emile", "ann": "ann", "Bjørn": "bjorn"},
    **{"李明": "李明", "100%_": "100%_", "Club": "club", "Étude": "etude", "archive": "archive"},
}
#: Enough to need two bytes for a code.
MANY = [f"Player {number:03}" for number in range(3, 900)]
LINES = ["f5", "f5 d6", "f5 f6", "f5 f4", "f5 d6 c3 d3 c4"]
DATES = ["", "1999", "2001", "2001-05", "2001-05-17", "2026-03-01", "2030"]
RESULTS = [None, Result.by(0), Result.by(4), Result.by(-2)]
ORDERS = [Order(column, descending) for column in Column for descending in (True, False)]


class Known(NamedTuple):
    summary: GameSummary
    record: Record


def plain(name):
    return PLAIN.get(name, name.lower())


def imported(random, games):
    black, white = (random.choice(random.choice([[*PLAIN], MANY, MANY, MANY])) for _ in range(2))
    event, date = random.choice([*PLAIN]), random.choice(DATES)
    return record_of(random.choice(games), black, white, event, date, random.choice(RESULTS))


@pytest.fixture(scope="module")
def filled(tmp_path_factory):
    """A library, and all its games with their records."""
    folders, random = Folders.under(tmp_path_factory.mktemp("library")), Random(1)
    games = [*map(game_of, LINES), rows_game("renju", "h8 h9 i9"), rows_game("tictactoe", "5")]
    for number in range(50):
        players = (random.choice(["human", "human", "level-1", "level-2"]) for _ in range(2))
        game = game_of(random.choice(LINES), *players)
        game = game.end(random.choice([*Seat]), random.choice([Ending.RESIGN, Ending.DRAW]))
        when = datetime(2025, 12, 20, tzinfo=UTC) + timedelta(hours=7 * number, minutes=1)
        save = Save(game, played_at=when)
        if number % 5 == 0:
            record = imported(random, games)
            details = write_details(record.details, record.stated)
            save = Save(record.game, played_at=when, imported=details)
        put_file(folders, number, save)
    library, ids = opened(folders), []
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(adding, "FULL_ENOUGH", 20)
        for name, count in (
            ("Club", 15),
            ("Étude", 450),
            ("Club", 15),
            ("archive", 1),
            ("Club", 9),
        ):
            records = (imported(random, games) for _ in range(count))
            ids += add(library.database, *records, collection=name)
    forget(library.database, ids.pop(40))
    summaries = [library.summary_of(f"finished/{number}.json") for number in range(50)]
    summaries += map(library.summary_of, dict.fromkeys(ids))
    for place in range(0, len(summaries), 23):
        summaries[place] = library.delete(summaries[place])
    return library, [Known(summary, library.open(summary)) for summary in summaries]


@pytest.fixture(autouse=True)
def small_sample(monkeypatch):
    """A page is looked for as in a large library, and the first guess is often wrong."""
    monkeypatch.setattr(listing_order, "_SAMPLES", 20)
    monkeypatch.setattr(listing_order, "_MARGIN", 1)


def random_filter(random):
    choices = {
        "game": ["reversi", "renju"],
        "collection": ["club", "etude", "none such"],
        "own_only": [True],
        "player": ["e", "ZOË", "ø", "%", "_", "1 player", "level", "李"],
        "more_players": [("level-1", "Ann")],
        "colour": [*Colour],
        "event": ["É", "club", "z"],
        "opening": ["PERP", "opening", "(d"],
        "more_openings": [("Diagonal Opening",)],
        "years": [(1, 9999), (2001, 2001), (2000, 2025), (2026, 2026)],
        "result": ["black", "white", "drawn", "unfinished", "won", "lost"],
        "reached": [reached(game_of(moves)) for moves in ("", "f5", "f5 d6", "f5 f6 e6")],
        "deleted": [True],
        "opponent": ["level-1", "level"],
        "kind": [*Matchup],
    }
    names = random.sample([*choices, "player", "reached"], random.randint(0, 4))
    return GameFilter(**{name: random.choice(choices[name]) for name in names})


def holds(name, part, more=()):
    part = {"ZOË": "zoe", "ø": "o", "É": "e"}.get(part, part.lower())
    return all(word in plain(name) for word in part.split()) or plain(name) in map(plain, more)


def kind_of(game):
    people = sum(player.is_person for player in game.record.game.setup.players)
    kinds = [Matchup.COMPUTERS, Matchup.AGAINST_COMPUTER, Matchup.TWO_PEOPLE]
    return Matchup.IMPORTED if game.summary.imported else kinds[people]


def had_side(game, wanted, colour):
    if wanted.player:
        had = holds(game.record.details.name_of(colour), wanted.player, wanted.more_players)
    else:
        is_person = game.record.game.player_of(colour).is_person
        had = is_person and kind_of(game) is Matchup.AGAINST_COMPUTER
    winners = {"won": colour, "lost": colour.opponent}
    return had and (wanted.result not in winners or winner_of(game) == winners[wanted.result].value)


def winner_of(game):
    result = game.record.result
    if not result:
        return "unfinished"
    return result.winner.value if result.winner else "drawn"


def passes(game, wanted):
    summary, record, details = game.summary, game.record, game.record.details
    sides = [wanted.colour] if wanted.colour else Colour
    asks_for_side = wanted.player or wanted.colour or wanted.result in ("won", "lost")
    year = int(details.date[:4] or -1)
    return (
        summary.is_deleted == wanted.deleted
        and wanted.game in ("", record.game.rules.name)
        and wanted.collection in ("", plain(summary.collection))
        and not (wanted.own_only and summary.imported)
        and (not asks_for_side or any(had_side(game, wanted, colour) for colour in sides))
        and holds(details.event, wanted.event)
        and any(
            holds(str(position.opening_name or ""), wanted.opening, wanted.more_openings)
            for position in record.game.positions
        )
        and (not wanted.years or wanted.years[0] <= year <= wanted.years[1])
        and wanted.result in ("", "won", "lost", winner_of(game))
        and (not wanted.reached or wanted.reached.position in record.game.positions)
        and wanted.opponent in ("", summary.opponent)
        and wanted.kind in (None, kind_of(game))
    )


def value_in(column, game):
    """Return what a game is sorted by, and then its time. A blank is false."""
    details = game.record.details
    return {
        Column.DATE: details.date and (game.summary.time,),
        Column.BLACK: plain(details.black),
        Column.WHITE: plain(details.white),
        Column.RESULT: ["unfinished", "white", "drawn", "black"].index(winner_of(game)),
        Column.EVENT: plain(details.event),
        Column.OPENING: game.record.game.opening.lower(),
        Column.COLLECTION: plain(game.summary.collection),
    }[column]


def in_order(games, order):
    values = [(value_in(order.column, game), game.summary.time) for game in games]
    values.sort(key=lambda value: -value[1])
    known = [value for value in values if value[0]]
    known.sort(key=lambda value: value[0], reverse=order.descending)
    return known + [value for value in values if not value[0]]


@pytest.mark.parametrize("seed", range(4))
def test_any_filter_and_order_give_what_a_plain_sort_does(filled, seed):
    (library, games), random = filled, Random(seed)
    by_summary = {game.summary: game for game in games}
    for order in ORDERS * 3:
        wanted = random_filter(random)
        expected = [game for game in games if passes(game, wanted)]
        start, count = random.randrange(len(expected) + 2), random.choice([1, 7, 40])
        page = library.page(wanted, order, start, count)
        listed = list(library.stream(wanted, order))
        assert library.count(wanted) == len(listed) == len(expected), wanted
        assert set(listed) == {game.summary for game in expected}, wanted
        values = [(value_in(order.column, by_summary[each]), each.time) for each in listed]
        assert values == in_order(expected, order), (wanted, order)
        assert page == listed[start : start + count]
        summary = random.choice([*page, random.choice(games).summary])
        place = listed.index(summary) if summary in listed else None
        assert library.place_of(summary, wanted, order) == place
        if wanted.reached:
            unlimited = replace(wanted, game="")
            assert library.explore(wanted.reached, wanted).results.games == library.count(unlimited)


@pytest.mark.parametrize("order", ORDERS)
def test_paging_backwards_gives_each_game_once(filled, order):
    library, everything = filled[0], GameFilter()
    starts = range(0, library.count(), 60)
    pages = [library.page(everything, order, start, 60) for start in reversed(starts)]
    listed = list(library.stream(everything, order))
    assert [summary for page in reversed(pages) for summary in page] == listed


def test_a_summary_says_what_its_game_does(filled):
    for game in filled[1]:
        summary, details = game.summary, game.record.details
        assert (summary.black, summary.white) == (details.black, details.white)
        assert (summary.event, summary.date) == (details.event, details.date)
        assert (summary.opening, summary.winner) == (game.record.game.opening, winner_of(game))


def test_the_values_that_filters_can_take_are_those_of_the_listed_games(filled):
    library, own = filled[0], GameFilter(own_only=True)
    assert library.opponents() == ["level-1", "level-2"]
    assert library.openings(GameFilter(game="renju")) == [rows_game("renju", "h8 h9 i9").opening]
    assert library.kinds(own) == [Matchup.AGAINST_COMPUTER, Matchup.TWO_PEOPLE, Matchup.COMPUTERS]
