"""`stonehall hall standings`, `games` and `say`, beside a hall that runs in the test's process."""

import json
import os

import pytest
from click.testing import CliRunner

from core import read_games
from core.errors import StonehallError
from core.hall.club.address import Address, note_address
from core.hall.games.conditions import Conditions
from core.hall.games.terms import Terms
from core.rules.games import rules_for
from core.rules.position import Colour
from tests.games import eventually
from tests.hall import an_evening, begin, play
from tui.cli.hall import hall
from tui.wording.text import cell_width


def run(*arguments):
    return CliRunner().invoke(hall, arguments, catch_exceptions=False)


def values(*arguments):
    return [json.loads(line) for line in run(*arguments, "--json").stdout.splitlines()]


@pytest.fixture(autouse=True)
def own_umask(monkeypatch):
    monkeypatch.setattr(os, "umask", lambda mask: 0)


@pytest.fixture
async def evening(folders):
    async with an_evening(folders.data / "hall") as evening:
        yield evening


@pytest.fixture
async def club(evening):
    """Ann has beaten 李小龙 in a rated game, and now has a slow game against Cy."""
    ann, li, cy = [await evening.comes(*who) for who in [["ann"], ["li", "李小龙"], ["cy"]]]
    rules = rules_for("tictactoe")
    await begin(ann, li, Terms(rules, None, Colour.BLACK, conditions=Conditions(rated=True)))
    await play(ann, li, "1 4 2 5 3")
    await begin(cy, ann, Terms(rules, None, Colour.BLACK, conditions=Conditions(days=3)))


def test_the_standings_are_one_list_with_the_best_first(club):
    ((first, second),) = values("standings")
    rest = {"game": "tictactoe", "games": 1, "deviation": 290, "provisional": True}
    assert first == {"name": "ann", "rating": 1662, **rest}
    assert second == {"name": "李小龙", "rating": 1338, **rest}
    assert run("standings", "井字棋").stdout.splitlines() == [
        "Tic-tac-toe",
        "Place  Name    Rating  Deviation  Games",
        "    1  ann     1662?         290      1",
        "    2  李小龙  1338?         290      1",
    ]
    assert values("standings", "renju") == [[]]
    run("ban", "ann")
    assert [row["name"] for row in values("standings")[0]] == ["李小龙"]


def test_games_in_play_come_before_the_finished_ones(club):
    slow, rated = values("games")
    assert (slow["black"], slow["result"], slow["rated"], slow["days"]) == ("cy", None, False, 3)
    assert (rated["white"], rated["result"]["winner"], rated["rated"]) == ("李小龙", "black", True)
    assert "url" not in rated
    assert values("games", "--member", "李小龙") == [rated]
    assert values("games", "--member", "CY") == values("games", "--last", "0") == [slow]
    lines = run("games").stdout.splitlines()
    results = zip(lines, ("Result", "In play", "Black wins"), strict=True)
    assert len({cell_width(line[: line.index(text)]) for line, text in results}) == 1


def test_a_game_has_a_link_if_browsers_are_let_in(club, evening):
    note_address(evening.hall.club.file, Address(url="https://club.example"))
    slow, _rated = values("games")
    assert slow["url"] == f"https://club.example/#table-{slow['id']}"


def test_finished_games_are_written_with_their_players_names(club, tmp_path):
    path = tmp_path / "club.pgn"
    path.write_bytes(run("games", "--to", "pgn").stdout_bytes)
    (record,) = (result.record for result in read_games(path))
    assert (record.details.black, record.details.white) == ("ann", "李小龙")
    assert len(list(record.tree.root.walk())) == 1 + 5
    for arguments in (["--to=ggf"], ["--to=pgn", "--member=cy"]):
        with pytest.raises(StonehallError, match="no finished game"):
            run("games", *arguments)


async def test_the_hosts_line_reaches_those_here_and_waits_for_the_others(evening):
    ann = await evening.comes("ann")
    run("say", "We close\nat", "ten.\x1b[2J")
    await evening.hall.tick()
    await ann.hears("The host says: We close at ten.?[2J")
    bob = await evening.comes("bob")
    await bob.lobby(bool)
    await eventually(lambda: [line.name for line in bob.visit.chat.lines_in("lobby")] == [None])


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["say", " "], "nothing to say"),
        (["say", "x" * 201], "at most 200"),
        (["standings", "chess"], "is not a game"),
        (["games", "--member=Adam"], "no member is called"),
        (["games", "--to=doc"], "Choices: pgn"),
        (["games", "--to=pgn", "--json"], "cannot be given together"),
    ],
)
def test_bad_input_is_refused(folders, arguments, message):
    (folders.data / "hall").mkdir(parents=True)
    with pytest.raises(StonehallError, match=message):
        run(*arguments)


@pytest.mark.parametrize("arguments", [["standings"], ["games"], ["say", "Hello"]])
def test_they_need_no_server_but_the_hosts_account(folders, monkeypatch, arguments):
    (folders.data / "hall").mkdir(parents=True)
    assert run(*arguments).stdout.startswith(("No rated game", "No games", "The host says"))
    monkeypatch.setattr(os, "geteuid", lambda: os.getuid() + 1)
    with pytest.raises(StonehallError, match="belongs to another account"):
        run(*arguments)
