"""Tournaments in a hall, whose guests are joined to it by sockets."""

import pytest

from core.errors import StonehallError
from core.hall.tournaments.export import as_record
from core.hall.tournaments.tournament import (
    DOUBLE_FORFEIT,
    WIN_BY_FORFEIT,
    Entrant,
    Score,
    Stage,
    Status,
    System,
)
from core.rules.position import Colour
from tests.hall import an_evening, play
from tests.tournaments import QUICK_WIN, Cup

pytestmark = pytest.mark.posix


async def friends_at(evening, names):
    return {name: await evening.comes(name) for name in names.split()}


def pairing_of(cup, name):
    return [each for each in cup.now.pairings if name in each.players][-1]


async def test_members_join_play_every_round_and_follow_the_standings(tmp_path):
    async with an_evening(tmp_path) as evening:
        friends, cup = await friends_at(evening, "ann bob cy di"), Cup(evening, rounds=3)
        own = friends["ann"].visit.tournaments
        await cup.until(lambda: own.listings)
        for friend in friends.values():
            await friend.visit.tournaments.join(cup.number)
        own.follow(cup.number)
        await cup.start()
        friends["bob"].visit.rename("Robert")
        for _ in range(3):
            await cup.play_round(friends)
        await cup.until(lambda: own.listings[0].stage is Stage.FINISHED)
        assert len({frozenset(each.players) for each in cup.now.pairings}) == 6
        assert sum(row.points for row in own.view.standings) == 6
        assert {row.player for row in own.view.standings} == {"ann", "Robert", "cy", "di"}
        assert (own.view.round, (await own.view_of(cup.number, 1)).round) == (3, 1)
        assert evening.hall.results.latest("ann", "tictactoe").games == 3
        details = [as_record("Cup", *game).details for game in await own.games_of(cup.number)]
        assert [(each.event, each.black, each.white) for each in details[:2]] == [
            ("Cup, round 1", "ann", "cy"),
            ("Cup, round 1", "di", "Robert"),
        ]
        assert len(details) == 6


async def test_one_who_does_not_come_forfeits_unrated_is_withdrawn_and_can_join_again(tmp_path):
    async with an_evening(tmp_path, return_time=0.05) as evening:
        friends = await friends_at(evening, "ann cy di")
        cup = Cup(evening, "ann bob cy di", rounds=3)
        await cup.start()
        await play(*await cup.seated(pairing_of(cup, "ann"), friends), QUICK_WIN)
        await cup.until(lambda: cup.now.round == 2)
        assert pairing_of(cup, "bob")[:4] == (1, "di", "bob", WIN_BY_FORFEIT)
        assert evening.hall.results.latest("di", "tictactoe").games == 0
        assert pairing_of(cup, "cy")[2:4] == (None, WIN_BY_FORFEIT)
        friends["bob"] = await evening.comes("bob")
        await friends["bob"].visit.tournaments.join(cup.number)
        await cup.play_round(friends)
        assert pairing_of(cup, "bob").round == 3


async def test_two_who_stay_away_both_forfeit_but_not_while_the_hall_is_empty(tmp_path):
    async with an_evening(tmp_path, return_time=0) as evening:
        cup = Cup(evening, "ann bob cy di", rounds=1)
        await cup.start()
        await evening.hall.tick()
    async with an_evening(tmp_path, return_time=0) as evening:
        cup = Cup(evening, number=1)
        ann = await evening.comes("ann")
        await evening.hall.tick()
        assert [table.id for table in ann.visit.games] == [pairing_of(cup, "ann").id]
        assert len(cup.now.undecided) == 2
        await evening.comes("cy")
        await cup.until(lambda: cup.now.stage is Stage.FINISHED)
        assert [each.score for each in cup.now.pairings] == [DOUBLE_FORFEIT] * 2
        assert not (ann.visit.personal.games or list((tmp_path / "games").iterdir()))


async def test_one_who_is_in_another_game_is_called_when_that_is_over(tmp_path):
    async with an_evening(tmp_path) as evening:
        ann, bob = await evening.pair("tictactoe")
        cy, cup = await evening.comes("cy"), Cup(evening, "ann cy")
        await cup.start()
        await cup.until(lambda: cy.table)
        await play(ann, bob, QUICK_WIN)
        await cup.seated(pairing_of(cup, "ann"), {"ann": ann, "cy": cy})
        ann.visit.stand()
        await cup.until(lambda: cy.state.remote_status.away)
        await cup.until(lambda: True)
        assert ann.table is None  # Nobody is called twice.


async def test_withdrawing_or_a_ban_forfeits_only_a_game_in_which_one_has_not_moved(tmp_path):
    async with an_evening(tmp_path) as evening:
        friends = await friends_at(evening, "ann bob cy di")
        cup = Cup(evening, "ann bob cy di", system=System.ROUND_ROBIN)
        await cup.start()
        await play(*await cup.seated(pairing_of(cup, "ann"), friends), "a1 b1")
        await friends["ann"].visit.tournaments.withdraw(cup.number)
        evening.hall.club.accounts.set_banned("cy", True)
        await cup.until(lambda: pairing_of(cup, "cy").score)
        assert [each.first for each in cup.now.undecided] == ["ann"]
        await play(friends["ann"], friends["di"], "a2 b2 a3")
        await cup.until(lambda: cup.now.round == 3)
        await cup.play_round(friends)
        assert cup.now.stage is Stage.FINISHED
        assert cup.now.points == {"ann": 1, "bob": 3, "cy": 0, "di": 1}


async def test_the_hosts_ruling_ends_a_game_and_cancelling_calls_off_those_not_begun(tmp_path):
    async with an_evening(tmp_path) as evening:
        friends = await friends_at(evening, "ann bob cy di")
        cup = Cup(evening, "ann bob cy di")
        await cup.start()
        first, second = cup.now.pairings
        await play(*await cup.seated(first, friends), "a1 b1")
        await play(*await cup.seated(second, friends), QUICK_WIN)
        cup.store.set_score(cup.number, first.id, Score(0, 1))
        cup.store.set_score(cup.number, second.id, Score(0.5, 0.5))
        await cup.until(lambda: cup.now.round == 2)
        assert evening.hall.results.save_of(first.id).game.outcome.winner is Colour.WHITE
        assert cup.now.points == {"ann": 0, "bob": 0.5, "cy": 1, "di": 0.5}
        begun, waiting = [await cup.seated(each, friends) for each in cup.now.undecided]
        await play(*begun, "a1 b1")
        cup.store.cancel(cup.number)
        await cup.until(lambda: not any(friend.table for friend in waiting))
        await play(*begun, "a2 b2 a3")


async def test_a_swap_changes_neither_who_began_nor_who_gets_the_point(tmp_path):
    async with an_evening(tmp_path) as evening:
        friends = await friends_at(evening, "ann bob")
        cup = Cup(evening, "ann bob", "gomoku", options={"opening": "swap"})
        await cup.start()
        ann, bob = await cup.seated(cup.now.pairings[0], friends)
        await play(ann, bob, "h8 h9 j10 swap a1")
        bob.table.resign(None)
        await cup.until(lambda: cup.now.stage is Stage.FINISHED)
        assert cup.now.pairings[0][1:4] == ("ann", "bob", Score(1, 0))
        (game,) = await ann.visit.tournaments.games_of(cup.number)
        record = as_record("Cup", *game)
        assert record.details.name_of(record.result.winner) == record.details.white == "ann"


async def test_a_slow_tournament_calls_nobody_and_nobody_forfeits_by_being_away(tmp_path):
    async with an_evening(tmp_path, return_time=0) as evening:
        ann, bob = (await friends_at(evening, "ann bob")).values()
        cup = Cup(evening, "ann bob", days=2)
        await cup.start()
        await cup.until(lambda: ann.visit.games_to_move_in)
        assert (ann.table, bob.table, len(cup.now.undecided)) == (None, None, 1)


async def test_a_break_is_shown_and_those_who_wait_for_the_round_are_not_idle(tmp_path):
    async with an_evening(tmp_path) as evening:
        friends = await friends_at(evening, "ann bob cy")
        cup, cy = Cup(evening, "ann bob cy", break_seconds=3600), evening.hall.connections.of("cy")
        assert not evening.hall.waits_for_a_move(*cy)
        await cup.start()
        await cup.seated(cup.now.pairings[0], friends)
        assert evening.hall.waits_for_a_move(*cy)
        await cup.play_round(friends)
        view = await friends["cy"].visit.tournaments.view_of(cup.number)
        assert view.next_round_at and view.round == 1 and evening.hall.waits_for_a_move(*cy)


async def test_a_game_whose_file_is_damaged_is_left_for_the_host(tmp_path):
    async with an_evening(tmp_path) as evening:
        cup = Cup(evening, "ann bob")
        await cup.start()
    (path,) = (tmp_path / "games").iterdir()
    path.write_text("damaged")
    async with an_evening(tmp_path) as evening:
        cup = Cup(evening, number=1)
        await evening.hall.tick()
        cup.store.set_score(cup.number, path.stem, Score(1, 0))
        await cup.until(lambda: cup.now.stage is Stage.FINISHED)
    assert path.read_text() == "damaged"


async def test_a_round_that_was_paired_before_a_withdrawal_is_not_stored(tmp_path):
    async with an_evening(tmp_path) as evening:
        cup = Cup(evening, "ann bob cy")
        seen = cup.store.start(cup.number, {"ann": 1400, "bob": 1500, "cy": 1600}.get)
        cup.store.withdraw(cup.number, ["bob"], Status.WITHDRAWN)
        cup.store.add_round(seen, [])
        await evening.hall.tick()
        assert [each.players for each in cup.now.pairings] == [("cy", "ann")]


async def test_what_a_member_may_not_do_is_refused(tmp_path):
    async def refusal(request):
        with pytest.raises(StonehallError) as raised:
            await request
        return str(raised.value)

    async with an_evening(tmp_path) as evening:
        friends = await friends_at(evening, "ann cy")
        ann, cy = (friend.visit.tournaments for friend in friends.values())
        cup = Cup(evening, "ann bob", places=2, days=1)
        await evening.hall.tick()
        assert "All 2 places" in await refusal(cy.join(1))
        assert "no tournament 7" in await refusal(cy.join(7))
        assert "cy is not in" in await refusal(cy.withdraw(1))
        assert "Round 1 has not" in await refusal(cy.view_of(1, 1))
        cup.store.start(1, lambda guest: 1500)
        assert "has begun" in await refusal(cy.join(1))
        cup.store.withdraw(1, ["ann"], Status.REMOVED)
        assert "taken you out" in await refusal(ann.join(1))
        cup.store.enter(1, [Entrant("ann", 1500)], by_host=True)
        cup.store.cancel(1)
        refusals = [await refusal(ann.join(1)) for _ in range(5)]
        assert "is over" in refusals[0] and "Not so fast" in refusals[-1]


async def test_the_hall_itself_refuses_a_rematch_of_a_tournaments_game(tmp_path):
    async with an_evening(tmp_path) as evening:
        friends = {name: await evening.comes(name) for name in ("ann", "bob")}
        cup = Cup(evening, "ann bob")
        await cup.start()
        await cup.play_round(friends)
        friends["ann"].table.ask_for_rematch()
        await friends["ann"].hears("has no rematch")


async def test_the_hall_goes_on_if_the_host_cancels_as_a_player_is_removed(tmp_path, monkeypatch):
    async with an_evening(tmp_path) as evening:
        cup = Cup(evening, "ann bob cy di")
        await cup.start()

        def cancel_meanwhile():
            cup.store.cancel(cup.number)
            return {"di"}

        with monkeypatch.context() as patch:
            patch.setattr(evening.hall.club.accounts, "banned", cancel_meanwhile)
            await evening.hall.tick()
        await cup.until(lambda: not list(evening.hall.tables))


async def test_a_round_begins_two_games_a_second_and_says_that_the_others_are_about_to(tmp_path):
    async with an_evening(tmp_path) as evening:
        cup, watcher = Cup(evening, "p1 p2 p3 p4 p5 p6"), await evening.comes("eve")
        await cup.start()
        *first, last = cup.now.undecided
        assert [table.id for table in evening.hall.tables] == [pairing.id for pairing in first]
        watcher.visit.sit(last.id)
        await watcher.hears("about to begin")
        await evening.hall.tick()
        watcher.visit.sit(last.id)
        await cup.until(lambda: watcher.table and watcher.table.id == last.id)
