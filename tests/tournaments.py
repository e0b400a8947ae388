"""A tournament in a hall of the test's own process."""

import asyncio

from core.hall.games.conditions import Conditions
from core.hall.games.terms import Terms
from core.hall.tournaments.store import TournamentStore
from core.hall.tournaments.tournament import Entrant, Plan, Score, System
from core.rules.games import rules_for
from tests.hall import play

#: In tic-tac-toe, the one who begins wins by these.
QUICK_WIN = "a1 b1 a2 b2 a3"


class Cup:
    """Does what the host's commands do. A member's id is their name."""

    def __init__(self, evening, players="", game="tictactoe", days=0, options=(), number=0, **plan):
        """Create a tournament, unless one with this `number` is there."""
        self.hall, self.store = evening.hall, TournamentStore(evening.hall.club.file)
        terms = Terms(rules_for(game, dict(options)), None, conditions=Conditions(True, days))
        plan = Plan(terms=terms, **{"name": "Cup", "break_seconds": 0} | plan)
        self.number = number or self.store.create(plan).number
        for name in players.split():
            self.hall.register.admit(name, name)
            self.store.enter(self.number, [Entrant(name, 1500)], by_host=True)

    @property
    def now(self):
        return self.store.get(self.number)

    async def start(self):
        self.store.start(self.number, lambda guest: 1500)
        await self.hall.tick()

    async def until(self, condition):
        """Let the hall do its work until the condition holds."""
        for _ in range(2000):
            await self.hall.tick()
            await asyncio.sleep(0.005)
            if condition():
                return
        raise AssertionError(f"it never happened\n{self.now}")

    async def seated(self, pairing, friends):
        """Return a pairing's players, once both have been called to it."""
        players = [friends[name] for name in pairing.players]
        await self.until(
            lambda: all(
                each.table and each.table.id == pairing.id and not each.state.remote_status.away
                for each in players
            )
        )
        return players

    async def play_round(self, friends):
        for pairing in self.now.undecided:
            await play(*await self.seated(pairing, friends), QUICK_WIN)
        await self.hall.tick()


async def in_its_second_round(evening):
    """Return a round robin in which cy has a bye. The host has decided the first round."""
    cup = Cup(evening, "ann bob dee cy eve", "reversi", name="2026", system=System.ROUND_ROBIN)
    await cup.start()
    for pairing, score in zip(cup.now.undecided, (Score(1, 0), Score(0.5, 0.5)), strict=True):
        cup.store.set_score(cup.number, pairing.id, score)
    await cup.until(lambda: cup.now.round == 2)
    return cup
