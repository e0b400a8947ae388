"""The samples were written by the code of their versions, and are never edited."""

import shutil

from core.hall.club.browser_key import browser_key
from core.hall.club.club import Club
from core.hall.games.conditions import Conditions
from core.hall.house_rules import HouseRules
from tests.games import DATA, eventually
from tests.hall import an_evening
from tests.tournaments import Cup


async def test_a_club_file_of_version_1_keeps_its_accounts_and_takes_results(tmp_path):
    shutil.copy(DATA / "club-1.sqlite", tmp_path / "club.sqlite")
    async with an_evening(tmp_path) as evening:
        await evening.pair("tictactoe", moves="5 2 1 3 9", conditions=Conditions(rated=True))
        accounts = evening.hall.club.accounts
        assert (accounts.account("ann").invited_as, accounts.banned()) == ("Ann", {"eve"})
        assert evening.hall.results.ratings_of("ann")["tictactoe"].points == 1662


async def test_a_hall_of_version_2_has_its_ratings_slow_games_chat_and_tournament(tmp_path):
    shutil.copytree(DATA / "hall-2", tmp_path, dirs_exist_ok=True)
    async with an_evening(tmp_path) as evening:
        ann, bob = await evening.comes("ann"), await evening.comes("bob")
        assert (await ann.visit.profile("ann", "tictactoe")).history[:2] == [1500, 1662]
        assert bob.visit.personal.muted == ["王小明"]
        (challenge,) = ann.visit.challenges_received
        assert (challenge.terms.rules.chosen["opening"], challenge.terms.conditions.days) == (
            "rif",
            7,
        )
        (game,) = ann.visit.games_to_move_in
        assert (game.listing.terms.conditions, game.has_message) == (Conditions(True, 3), True)
        ann.visit.sit(game.listing.id)
        await eventually(lambda: ann.visit.chat.lines_in(game.listing.id))
        assert (ann.moves, ann.visit.chat.lines_in(game.listing.id)[0].text) == (
            "f5 d6",
            "你好 [/b]",
        )
        tournament = Cup(evening, number=1).now
        assert (tournament.plan.name, tournament.round, tournament.undecided) == ("Spring", 1, [])
        assert sorted(tournament.active) == ["ann", "bob", "cy"]


def test_a_club_file_of_version_3_has_its_page_and_knows_a_browser_by_its_secret(tmp_path):
    shutil.copy(DATA / "club-3.sqlite", tmp_path / "club.sqlite")
    club = Club(tmp_path, HouseRules())
    assert club.address.link_to("x") == "https://club.example/#x"
    assert club.accounts.account(browser_key("sample").id).invited_as == "Ann"
