import json
import time

import pytest

from core.hall.games.conditions import DAY_SECONDS, Conditions
from core.hall.ratings.history import History
from core.table.request import Request
from tests.games import eventually
from tests.hall import an_evening, record_a_win

THREE_DAYS = Conditions(rated=True, days=3)


def change_the_game(folder, **changes):
    (path,) = folder.glob("games/*.json")
    path.write_text(json.dumps(json.loads(path.read_text()) | changes))
    return path


async def test_nobody_loses_by_leaving_and_whoever_arrives_sees_what_has_happened(tmp_path):
    async with an_evening(tmp_path, return_time=0.1) as evening:
        ann, bob = await evening.pair(moves="f5 d6", conditions=THREE_DAYS)
        bob.link.close()
        await eventually(lambda: ann.state.remote_status.away)
        assert (ann.state.remote_status.loses_at, ann.state.remote_status.paused) == (None, False)
        ann.plays("c3")
        await ann.visit.chat.say(ann.table.id, "Your turn!")
    async with an_evening(tmp_path) as evening:
        bob = await evening.comes("bob")
        (game,) = bob.visit.games_to_move_in
        assert (game.opponent, game.last_move, game.has_message) == ("ann", "c3", True)
        assert bob.visit.games == []  # The restore screen is for live games.
        bob.visit.sit(game.listing.id)
        await eventually(lambda: bob.table and not bob.visit.personal.games[0].has_message)
        bob.plays("d3")
        await eventually(lambda: not bob.visit.games_to_move_in)
        bob.table.agree_draw()
        await bob.visit.members()
        ann = await evening.comes("ann")
        (own,) = ann.visit.personal.games
        assert (own.request, own.has_message) == ("DRAW", False)
        ann.visit.sit(game.listing.id)
        await eventually(lambda: ann.table)
        assert ann.state.asked_of_me is Request.DRAW


async def test_time_in_which_the_server_is_down_is_not_charged(tmp_path):
    async with an_evening(tmp_path) as evening:
        await evening.pair(moves="f5", conditions=THREE_DAYS)
        evening.hall.pause()
    change_the_game(tmp_path, turn_seconds=DAY_SECONDS, played_at="2020-01-01T00:00:00+00:00")
    async with an_evening(tmp_path) as evening:
        (game,) = (await evening.comes("bob")).visit.games_to_move_in
        assert game.due_at - time.monotonic() == pytest.approx(2 * DAY_SECONDS, abs=60)


async def test_a_move_that_is_not_made_in_time_loses_and_is_news_to_each_player_once(tmp_path):
    async with an_evening(tmp_path) as evening:
        await evening.pair(moves="f5 d6", conditions=THREE_DAYS)
    change_the_game(tmp_path, turn_seconds=3 * DAY_SECONDS - 0.05)
    async with an_evening(tmp_path) as evening:
        await eventually(lambda: not list(evening.hall.tables))
    async with an_evening(tmp_path) as evening:
        for name, change in (("ann", -162), ("bob", 162)):
            assert [game.change for game in (await evening.comes(name)).visit.news] == [change]
        assert (await evening.comes("ann")).visit.news == []


async def test_a_game_that_times_out_before_its_first_move_is_news_but_is_not_rated(tmp_path):
    async with an_evening(tmp_path) as evening:
        await evening.pair(conditions=THREE_DAYS)
    change_the_game(tmp_path, turn_seconds=3 * DAY_SECONDS - 0.05)
    async with an_evening(tmp_path) as evening:
        await eventually(lambda: not list(evening.hall.tables))
        (game,) = (await evening.comes("ann")).visit.news
        assert (game.score, game.change) == (0, None)


async def test_news_that_could_not_be_marked_as_seen_is_listed_once(tmp_path, monkeypatch):
    monkeypatch.setattr(History, "mark_seen", lambda self, guest: None)
    async with an_evening(tmp_path) as evening:
        ann, bob = await evening.pair(moves="f5", conditions=THREE_DAYS)
        ann.link.close()
        record_a_win(evening, "bob", "ann", seen_by=["bob"])
        ann = await evening.comes("ann")
        await eventually(lambda: bob.state.remote_status.away)
        bob.table.resign(bob.table.resigning_seat)
        await ann.hears("1 against bob")
        assert [game.score for game in ann.visit.news] == [1, 0]


@pytest.mark.parametrize("conditions", [{"days": 99}, {"rated": "yes"}, []])
async def test_a_game_with_damaged_conditions_is_named_and_kept(tmp_path, caplog, conditions):
    async with an_evening(tmp_path) as evening:
        await evening.pair(conditions=THREE_DAYS)
    path = change_the_game(tmp_path, hall=conditions)
    content = path.read_bytes()
    async with an_evening(tmp_path) as evening:
        assert (list(evening.hall.tables), path.read_bytes()) == ([], content)
        assert path.name in caplog.text
