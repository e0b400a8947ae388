"""Sorting, filtering and moving about in the library."""

import re
import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from random import Random

import pytest
from textual import events

from core.errors import StonehallError
from core.rules.position import Colour
from core.storage.database.database import FILE_NAME
from core.storage.database.query import Column, Order
from core.storage.library import index_database
from core.storage.studies.studies import Studies
from tests.core.storage.test_library import finish, opened
from tests.games import eventually
from tests.trees import moves_to
from tests.tui.library import LINES, a_league, collect, played
from tests.tui.screens.test_stored_studies import on_the_board, stored
from tests.tui.user import at_the_app
from tui.library.filters import Filters, read_years
from tui.screens.library.listing import Listing
from tui.wording.library import word_years

CLUB = [
    played("Zoé", "Ann", "Open", "2003", winner=Colour.WHITE),
    played("Ann", "Bob", "Cup", "2002", LINES[1]),
    played("Bob", "Zoé", "Open", "2001", LINES[2]),
]


def years(user):
    """Return the year of each row, from the top."""
    return [int(year) for year in re.findall(r"^ [ ▸] (\d{4}) ", user.text, re.MULTILINE)]


def chosen_line(user):
    return next((y, line) for y, line in enumerate(user.lines) if "▸" in line)


async def test_keys_and_clicks_on_the_header_sort_and_an_arrow_shows_the_direction(folders):
    collect(folders, "Club", CLUB)
    async with at_the_app(folders) as user:
        await user.presses("b")
        assert ("Date ▼" in user.text, years(user)) == (True, [2003, 2002, 2001])
        await user.presses("right")
        assert ("Black ▲" in user.text, years(user)) == (True, [2002, 2001, 2003])
        await user.presses("space")
        assert ("Black ▼" in user.text, years(user)) == (True, [2003, 2001, 2002])
        await user.clicks("White", from_row=4)
        await user.clicks("White", from_row=4)
        assert ("White ▼" in user.text, years(user)) == (True, [2001, 2002, 2003])
        assert "Event" not in user.text
        await user.presses("right right")
        assert ("Event ▲" in user.text, years(user)) == (True, [2002, 2003, 2001])


async def test_each_filter_is_shown_with_the_count_and_one_key_clears_them(folders):
    collect(folders, "Club", CLUB)
    finish(folders, "level-2")
    async with at_the_app(folders) as user:
        for keys, shown, found in [
            ("z o e", "Player: zoe", [2003, 2001]),
            ("z o e tab left", "Player: zoe, as White", [2001]),
            ("tab tab c u", "Event: cu", [2002]),
            ("down down down 2 0 0 2 - 2 0 0 3", "Years: 2002-2003", [2003, 2002]),
            ("tab tab tab tab t i g", "Opening: tig", [2003, 2001]),
        ]:
            await user.presses(f"b f {keys} enter")
            await user.sees(shown, f"Library   {len(found)} game")
            assert years(user) == found
            await user.presses("backspace")
            await user.sees("4 games")
        await user.picks("origin", "Club")
        await user.picks("result", "White won")
        await user.sees("Club, White won", "1 game ")
        await user.clicks("Clear")
        await user.presses("f")
        await user.pastes("Level 2")
        await user.presses("enter")
        await user.sees("1 game ", "Esc undoes")
        await user.presses("escape")
        await user.sees("4 games")
        await user.presses("f tab tab tab 9 9 enter")
        await user.sees("A year has four digits")
        await user.presses("escape escape")
        await user.sees("New game")


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        (" ", None),
        ("2019", (2019, 2019)),
        ("1999 – 1990", (1990, 1999)),
        ("２０１０～", (2010, 9999)),  # noqa: RUF001
        ("..1999", (1, 1999)),
    ],
)
def test_years_are_read_as_people_type_them(typed, read):
    assert read_years(typed) == read


def test_any_text_is_either_refused_or_read_as_the_years_that_it_names():
    random, accepted = Random(1), 0
    for _ in range(4000):
        text = "".join(random.choices(["1990", "2019", "-", "9", "0", " ", ",", "٣"], k=3))
        try:
            read = read_years(text)
        except StonehallError:
            continue
        accepted += 1
        assert read_years(word_years(read)) == read
        assert set(re.findall(r"\d+", word_years(read))) == set(re.findall(r"\d+", text)), text
    assert accepted > 100


async def test_the_keys_and_the_wheel_reach_every_row_and_its_number_is_shown(folders):
    collect(folders, "League", a_league())
    async with at_the_app(folders) as user:
        await user.presses("b end")
        await user.sees("120 of 120")
        page = len(years(user))
        assert years(user) == list(range(1899 + page, 1899, -1))
        await user.presses("pageup")
        await user.sees(f"{120 - page} of 120")
        assert years(user)[-1] == 1900 + page
        await user.presses("home pagedown down")
        await user.sees(f"{page + 2} of 120")
        user._post(events.MouseScrollDown(None, 10, 10, 0, 0, 0, False, False, False), 1)
        await user.sees(f"{page + 3} of 120")
        assert str(years(user)[0]) in chosen_line(user)[1]
        await user.clicks(str(years(user)[4]))
        await user.sees(f"{page + 7} of 120")


async def test_games_that_arrive_leave_the_cursor_on_its_game_and_its_line(folders):
    collect(folders, "League", a_league())
    async with at_the_app(folders) as user:
        await user.presses("b down down down")
        line, text = chosen_line(user)
        collect(
            folders, "New", [played("Ann", f"Bob {number}", date="2020") for number in range(30)]
        )
        await user.sees("34 of 150")
        assert (chosen_line(user)[0], chosen_line(user)[1][:60]) == (line, text[:60])


async def test_ones_own_games_and_studies_are_on_top_of_a_collection_and_next_in_the_filter(
    folders,
):
    collect(folders, "League", a_league())
    finish(folders, "level-2")
    stored(folders).close()
    async with at_the_app(folders) as user:
        await user.presses("b")
        assert ("Tiger" in user.lines[5], "Level 2" in user.lines[6]) == (True, True)
        await user.presses("shift+tab shift+tab right")
        await user.sees("My games", "Library   1 game   ")
        await user.presses("right down")
        await user.sees("0 games   1 study")
        assert user.app.focused is user.app.screen.query_one("GameTable")
        await user.clicks("Practise")
        await user.sees("Black", "White", "Close")


@pytest.mark.parametrize("order", [Order(), Order(descending=False), Order(Column.BLACK, False)])
def test_every_row_is_where_a_sort_of_all_games_and_studies_puts_it(folders, order):
    collect(folders, "League", [*a_league(200), played("No", "Date")])
    stored(folders).close()
    (study,) = Studies(folders).listing().studies
    moments = [datetime(year, 6, 1, tzinfo=UTC) for year in (2030, 1990, 1956, 1955, 1890, 1700)]
    studies = [
        study._replace(
            folder=study.folder.with_name(f"{moment.year}"),
            state=study.state._replace(time=moment.timestamp()),
        )
        for moment in moments
    ]
    library = opened(folders)
    expected = [*library.stream(order=order), *studies]
    if order.column is Column.DATE:
        sign = -1 if order.descending else 1
        expected.sort(key=lambda row: (getattr(row, "date", None) == "", sign * row.time))
    listing = Listing(library, studies, Filters(), order)
    assert [listing.at(index) for index in range(len(listing))] == expected
    assert [listing.index_of(row) for row in expected] == list(range(len(expected)))


async def test_a_game_that_reaches_the_studys_position_opens_there_and_escape_leads_back(folders):
    collect(folders, "Club", CLUB)
    stored(folders).close()
    async with at_the_app(folders) as user:
        await user.presses("s 0")
        await user.sees("2 games", "Games that reach the study's position", "Enter Open")
        await user.clicks("2001", times=2)
        await user.sees("Bob", "follows this game")
        assert moves_to(user.app.study.tree, user.app.study.node) == "d3 c5"
        await user.presses("escape")
        await user.sees("2 of 2")
        await user.presses("escape")
        await user.sees("Study   Reversi   Tiger")
        assert on_the_board(user) == "f5 d6"
        await user.presses("escape b")
        await user.sees("3 games   1 study")


async def test_a_damaged_database_is_named_and_left_alone_and_ones_own_games_are_listed(folders):
    collect(folders, "Club", CLUB)
    finish(folders, "level-2")
    path = folders.data / FILE_NAME
    path.write_bytes(damaged := b"damaged" + path.read_bytes()[7:])
    async with at_the_app(folders, size=(200, 30)) as user:
        await user.presses("b")
        await user.sees(FILE_NAME, "1 game ", "Level 2")
        await user.pastes("f5 d6 c3")
        await user.sees("No games added", FILE_NAME)
        await user.presses("d ctrl+z t")
        await user.sees("You vs Level 3")
    assert path.read_bytes() == damaged


async def test_games_that_arrive_after_the_library_was_preloaded_are_listed(folders):
    collect(folders, "Club", CLUB[:2])
    async with at_the_app(folders) as user:
        await eventually(lambda: user.app._preloaded_library)
        collect(folders, "Club", CLUB[2:])
        finish(folders, "level-2")
        await user.presses("b")
        assert "Library   4 games" in user.text


async def test_an_index_that_was_held_during_the_preload_is_written_later(folders, monkeypatch):
    monkeypatch.setattr(index_database, "LOCK_SECONDS", 0.01)
    finish(folders, "level-2")
    opened(folders).close()
    with closing(sqlite3.connect(folders.data / index_database.FILE_NAME)) as other:
        other.execute("BEGIN EXCLUSIVE")
        async with at_the_app(folders) as user:
            await eventually(lambda: user.app._preloaded_library)
            other.rollback()
            finish(folders, "level-3", day=2)
            await user.presses("b")
            assert "Library   2 games" in user.text
        assert other.execute("SELECT count(*) FROM files").fetchone() == (2,)


async def test_the_preview_comes_and_goes_with_the_room_for_it(folders):
    collect(folders, "League", a_league())
    async with at_the_app(folders) as user:
        await user.presses("b")
        for size, has_board in [((140, 40), True), ((80, 24), False), ((120, 24), True)]:
            await user.resizes(*size)
            await eventually(
                lambda wanted=has_board: bool(re.search(r"a +b +c +d", user.text)) == wanted,
                lambda: user.text,
            )
