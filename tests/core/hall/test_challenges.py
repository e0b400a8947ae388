import pytest

from core.hall.games.conditions import Conditions
from core.hall.games.terms import Terms
from core.hall.lobby import challenges
from core.hall.lobby.slow_challenges import SlowChallenges
from core.rules.games import rules_for
from tests.games import eventually
from tests.hall import an_evening

LIVE = Terms(rules_for("reversi"), None, conditions=Conditions(rated=True))
SLOW = Terms(rules_for("reversi"), None, conditions=Conditions(days=3))


async def received_by(friend):
    await eventually(lambda: friend.visit.challenges_received)
    return friend.visit.challenges_received[0]


async def test_a_challenge_to_a_member_is_theirs_alone_to_see_to_accept_or_to_decline(tmp_path):
    async with an_evening(tmp_path) as evening:
        ann, bob, cy = [await evening.comes(name) for name in ("ann", "bob", "cy")]
        ann.visit.offer(LIVE, "Bob")
        challenge = await received_by(bob)
        assert (challenge.names, challenge.terms) == (("ann", "bob"), LIVE)
        assert (await cy.lobby(lambda lobby: True)).challenges == cy.visit.personal.challenges == []
        cy.visit.withdraw(challenge.id)
        for attempt in (cy.visit.accept, cy.visit.turn_down):
            attempt(challenge.id)
            await cy.hears("withdrawn")
        bob.visit.turn_down(challenge.id)
        await ann.hears("bob has declined")
        assert ann.visit.personal.challenges == []


@pytest.mark.parametrize(
    ("name", "reason"),
    [("cy", "yourself"), ("ann", "middle of a game"), ("dee", "not here"), ("x", "No member")],
)
async def test_a_live_challenge_needs_a_member_who_is_free(tmp_path, name, reason):
    async with an_evening(tmp_path) as evening:
        await evening.pair()
        evening.hall.register.admit("dee", "dee")
        cy = await evening.comes("cy")
        cy.visit.offer(LIVE, name)
        await cy.hears(reason)


async def test_a_guest_cannot_put_their_game_into_a_tournament_or_give_it_a_year(tmp_path):
    async with an_evening(tmp_path) as evening:
        ann, bob = await evening.comes("ann"), await evening.comes("bob")
        ann.link.send("offer", terms=SLOW.write() | {"days": 365}, to="bob")
        await ann.hears("1 to 14 days")
        ann.link.send("offer", terms=LIVE.write() | {"tournament": 1}, to="bob")
        assert (await received_by(bob)).terms == LIVE


async def test_a_slow_challenge_waits_through_a_restart_and_begins_without_its_maker(tmp_path):
    async with an_evening(tmp_path) as evening:
        evening.hall.register.admit("bob", "bob")
        ann = await evening.comes("ann")
        for _ in range(2):  # The second takes the place of the first.
            ann.visit.offer(SLOW, "bob")
        await ann.visit.members()
    async with an_evening(tmp_path) as evening:
        bob = await evening.comes("bob")
        (challenge,) = bob.visit.challenges_received
        bob.visit.accept(challenge.id)
        await eventually(lambda: bob.table)
        assert not bob.state.remote_status.paused
    async with an_evening(tmp_path) as evening:
        personal = (await evening.comes("ann")).visit.personal
        assert ([game.opponent for game in personal.games], personal.challenges) == (["bob"], [])


async def test_a_challenge_is_not_taken_twice_after_a_crash_as_its_game_began(
    tmp_path, monkeypatch
):
    async with an_evening(tmp_path) as evening:
        with monkeypatch.context() as patch:
            patch.setattr(SlowChallenges, "remove", lambda self, id: None)
            await evening.pair(conditions=SLOW.conditions)
    async with an_evening(tmp_path) as evening:
        personal = (await evening.comes("bob")).visit.personal
        assert (len(personal.games), personal.challenges) == (1, [])


async def test_slow_games_and_challenges_share_a_limit_and_a_challenge_expires(
    tmp_path, monkeypatch
):
    async with an_evening(tmp_path, slow_games=2) as evening:
        ann, _ = await evening.pair(conditions=SLOW.conditions)
        ann.visit.offer(SLOW)
        ann.visit.offer(SLOW, "bob")
        await ann.hears("allows you 2 slow games")
        ann.visit.offer(LIVE)
        await eventually(lambda: len(ann.visit.personal.challenges) == 2)
        monkeypatch.setattr(challenges, "_WAITING_SECONDS", 0)
        await evening.hall.tick()
        await eventually(lambda: not ann.visit.personal.challenges)
        assert SlowChallenges(evening.hall.club.file).waiting() == []


async def test_a_ban_ends_a_members_slow_challenges(tmp_path):
    async with an_evening(tmp_path) as evening:
        ann, eve = await evening.comes("ann"), await evening.comes("eve")
        eve.visit.offer(SLOW, "ann")
        await received_by(ann)
        evening.hall.club.accounts.set_banned("eve", True)
        await evening.hall.tick()
        await eventually(lambda: not ann.visit.challenges_received)
