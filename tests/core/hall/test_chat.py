import time

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.errors import StonehallError
from core.hall import rate_limit
from core.hall.chat.line import LOBBY, LONGEST_LINE, read_line
from core.hall.chat.log import ChatLog, StoredLine
from core.hall.games.conditions import Conditions
from core.hall.games.terms import Terms
from core.rules.actions import UnreadableText
from core.rules.games import rules_for
from tests.games import eventually
from tests.hall import an_evening, begin


def room_of(friend):
    return friend.table.id if friend.table else LOBBY


async def says(friend, text):
    await friend.visit.chat.say(room_of(friend), text)


async def heard_by(friend):
    """Return all the lines that have been sent to a guest so far."""
    await friend.visit.members()  # Its answer comes after them.
    return [f"{line.name}: {line.text}" for line in friend.visit.chat.lines_in(room_of(friend))]


async def in_the_lobby(evening, *names):
    friends = [await evening.comes(name) for name in names]
    for friend in friends:
        await friend.lobby(lambda lobby: True)
    return friends


async def test_the_lobbys_lines_reach_those_in_it_and_outlast_a_restart(tmp_path):
    async with an_evening(tmp_path) as evening:
        ann, bob = await in_the_lobby(evening, "ann", "bob")
        elsewhere = await evening.comes("cy")
        await says(ann, "  hello \n [/b]\x1b[2J ")
        assert await heard_by(bob) == await heard_by(ann) == ["ann: hello [/b]?[2J"]
        assert await heard_by(elsewhere) == []
        with pytest.raises(StonehallError, match="gone elsewhere"):
            await says(elsewhere, "hello")
    async with an_evening(tmp_path) as evening:
        (cy,) = await in_the_lobby(evening, "cy")
        assert await heard_by(cy) == ["ann: hello [/b]?[2J"]


@pytest.mark.parametrize("days", [0, 3])
async def test_a_spectators_words_reach_the_players_only_after_the_game(tmp_path, days):
    async with an_evening(tmp_path) as evening:
        ann, bob = await evening.pair(moves="f5", conditions=Conditions(days=days))
        cy, dee, ann_again = [await evening.comes(name) for name in ("cy", "dee", "ann")]
        for friend in (cy, dee):
            friend.visit.sit(ann.table.id)
        await eventually(lambda: cy.table and dee.table)
        await says(ann, "good luck")
        await says(cy, "play d6")
        ann_again.visit.sit(ann.table.id)
        everything = ["ann: good luck", "cy: play d6"]
        assert await heard_by(dee) == everything
        assert await heard_by(bob) == await heard_by(ann_again) == ["ann: good luck"]
        bob.table.resign(bob.table.resigning_seat)
        assert await heard_by(bob) == await heard_by(ann) == everything


async def test_a_player_cannot_get_advice_through_the_lobby_or_another_table(tmp_path):
    async with an_evening(tmp_path) as evening:
        ann, bob = await evening.pair("tictactoe", moves="5 2 1 3 9")
        finished = ann.table.id
        for friend in (ann, bob):
            friend.table.ask_for_rematch()
        await eventually(lambda: ann.moves == bob.moves == "")
        cy, ann_again = await in_the_lobby(evening, "cy", "ann")
        await says(cy, "take the centre")
        assert (await heard_by(ann_again), ann_again.visit.chat.is_closed) == ([], True)
        with pytest.raises(StonehallError, match="closed to you"):
            await says(ann_again, "what now?")
        for friend in (cy, ann_again):
            friend.visit.sit(finished)
        await eventually(lambda: cy.table and ann_again.table)
        await says(cy, "or a corner")
        assert await heard_by(ann_again) == []


@pytest.mark.parametrize(("moves", "days"), [("5 2 1 3 9", 0), ("5", 3)])
async def test_nor_from_the_opponent_of_a_finished_or_a_slow_game(tmp_path, moves, days):
    async with an_evening(tmp_path) as evening:
        ann, bob = await evening.pair("tictactoe", moves=moves, conditions=Conditions(days=days))
        ann_again, cy = await evening.comes("ann"), await evening.comes("cy")
        await begin(ann_again, cy, Terms(rules_for("reversi"), None))
        await says(bob, "play f5")
        assert await heard_by(ann) == []
        cy.table.resign(cy.table.resigning_seat)
        await eventually(lambda: ann_again.state.game.outcome)
        assert await heard_by(ann) == ["bob: play f5"]


async def test_a_muted_members_lines_and_challenges_are_hidden_for_good_until_unmuted(tmp_path):
    async with an_evening(tmp_path) as evening:
        ann, bob, cy = await in_the_lobby(evening, "ann", "bob", "cy")
        await says(bob, "one")
        await ann.visit.chat.set_muted("bob", True)
        bob.visit.rename("robert")
        bob.visit.offer(Terms(rules_for("reversi"), None, conditions=Conditions(days=1)), "ann")
        await says(bob, "two")
        assert (await heard_by(ann), len(await heard_by(cy))) == ([], 2)
        assert (ann.visit.challenges_received, ann.visit.personal.muted) == ([], ["robert"])
        with pytest.raises(StonehallError, match="yourself"):
            await ann.visit.chat.set_muted("ann", True)
    async with an_evening(tmp_path) as evening:
        (ann,) = await in_the_lobby(evening, "ann")
        assert (await heard_by(ann), ann.visit.personal.muted) == ([], ["robert"])
        await ann.visit.chat.set_muted("robert", False)
        assert await heard_by(ann) == ["robert: one", "robert: two"]
        assert len(ann.visit.challenges_received) == 1


async def test_the_rate_counts_for_a_member_across_their_connections(tmp_path):
    async with an_evening(tmp_path, chat_rate=1) as evening:
        ann, bob = await in_the_lobby(evening, "ann", "bob")
        for number in range(5):
            await says(ann, str(number))
        ann.link.close()
        (ann,) = await in_the_lobby(evening, "ann")
        with pytest.raises(StonehallError, match="Not so fast"):
            await says(ann, "5")
        ann.visit.offer(Terms(rules_for("reversi"), None), "bob")
        await ann.hears("Not so fast")
        await says(bob, "6")
        assert len(await heard_by(bob)) == 6


def test_a_rate_limit_refills_and_a_refusal_costs_nothing(monkeypatch):
    now = 0.0
    monkeypatch.setattr(rate_limit, "time", type("Time", (), {"monotonic": lambda: now}))
    limit = rate_limit.RateLimit(per_second=0.5, burst=2)
    assert [limit.spend() for _ in range(4)] == [True, True, False, False]
    now = 2.0
    assert [limit.spend() for _ in range(2)] == [True, False]
    now = 1000.0
    assert [limit.spend() for _ in range(3)] == [True, True, False]


async def test_the_server_itself_refuses_a_line_that_is_too_long(tmp_path):
    async with an_evening(tmp_path) as evening:
        (ann,) = await in_the_lobby(evening, "ann")
        await says(ann, "x" * LONGEST_LINE)
        with pytest.raises(StonehallError, match="at most 200"):
            await ann.visit.messenger.ask("say", room=LOBBY, text="x" * (LONGEST_LINE + 1))


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.text(st.characters(), max_size=2 * LONGEST_LINE))
def test_any_text_becomes_one_printable_line_or_is_refused(text):
    try:
        line = read_line(text)
    except UnreadableText:
        assert not 0 < len(" ".join(text.split())) <= LONGEST_LINE
    else:
        assert line.splitlines() == [line] == [read_line(line)]
        assert not set(line) & set("\x1b\x07\x9b\u202e")


async def test_the_hosts_line_reaches_everyone_once_and_a_room_keeps_its_last_lines(tmp_path):
    async with an_evening(tmp_path) as evening:
        ann, _ = await evening.pair()
        log = ChatLog(evening.hall.club.file)
        log.add(StoredLine("old", "ann", "long ago", time.time() - 91 * 24 * 3600))
        for number in range(200):
            log.add(StoredLine(LOBBY, "ann", str(number), time.time()))
        log.add(StoredLine(LOBBY, None, "We close at ten.", time.time()))
        for _ in range(2):
            await evening.hall.tick()
        await ann.visit.members()
        assert ann.notices == ["The host says: We close at ten."]
        assert (log.lines_in(LOBBY)[0].text, log.lines_in("old")) == ("1", [])
