"""A guest's places, links and downloads, with a hall and a page in the test's own process."""

import pytest

from core.hall.club.address import Address, note_address
from core.hall.games.terms import Terms
from core.rules.games import rules_for
from core.rules.position import Colour
from tests.games import eventually
from tests.hall import an_evening, begin
from tests.tournaments import in_its_second_round
from tests.tui.host.test_fair_play import REFUSAL, begin_and_leave_a_slow_game
from tests.tui.library import collect, played
from tests.tui.page import FakePage
from tests.tui.user import as_a_guest


@pytest.fixture
def page(monkeypatch):
    return FakePage(monkeypatch)


@pytest.fixture
async def evening(tmp_path):
    async with an_evening(tmp_path) as evening:
        yield evening


async def test_a_link_leads_to_a_game_in_play_or_over_and_is_offered_only_with_a_url(evening, page):
    ann, bob = await evening.pair("tictactoe", moves="a1 b1")
    place = f"table-{ann.table.id}"
    page.go_to(place)
    async with as_a_guest(evening, "cy") as cy:
        await cy.sees("ann vs bob")
        await cy.presses("ctrl+o")
        await cy.sees("Copy moves")
        assert "Link" not in cy.text
    ann.table.resign(None)
    await eventually(lambda: bob.state.game.outcome)
    note_address(evening.hall.club.file, Address(url="https://club.example"))
    async with as_a_guest(evening, "cy", (80, 40)) as cy:
        await cy.sees("resign")
        await cy.presses("ctrl+o")
        await cy.clicks("Link")
        await cy.sees(f"https://club.example/#{place}", "Copied.")
        assert cy.app.clipboard == f"https://club.example/#{place}"
    page.go_to("table-0")
    async with as_a_guest(evening, "cy") as cy:
        await cy.sees("Lobby", "There is no such game")
        await page.is_at("")


async def test_a_player_who_is_awaited_comes_back_to_the_table_and_to_no_other_place(evening, page):
    ann, bob = await evening.comes("ann"), await evening.comes("bob")
    await begin(ann, bob, Terms(rules_for("reversi"), None, Colour.BLACK))
    ann.visit.stand()
    await eventually(lambda: bob.state.remote_status.away)
    page.go_to("library")
    async with as_a_guest(evening, "ann") as user:
        await user.sees("Your opponent is waiting.")
    page.go_to(f"table-{bob.table.id}")
    async with as_a_guest(evening, "ann") as user:
        await user.sees("Your move")
        await eventually(lambda: not bob.state.remote_status.away)


async def test_no_collection_is_downloaded_during_a_game_of_its_kind(evening, page):
    await begin_and_leave_a_slow_game(evening)
    collect(evening.hall.register.folders_of("ann"), "Book", [played("Ann", "Bob")])
    page.go_to("library")
    async with as_a_guest(evening, "ann") as ann:
        await ann.sees("Library   1 game")
        await ann.presses("q w")
        await ann.sees(REFUSAL)


async def test_a_tournament_comes_back_and_its_tables_are_downloaded(evening, page):
    cup = await in_its_second_round(evening)
    page.go_to(f"tournament-{cup.number}")
    async with as_a_guest(evening, "cy") as cy:
        await cy.sees("Standings")
        await page.is_at(f"tournament-{cup.number}")
        await cy.presses("w 1")
        await cy.sees("Your browser is saving", "-standings.csv")
    (content,) = page.downloads.values()
    assert b"1,bob," in content
