"""A tournament in a hall of the test's own process."""

import asyncio

from core.hall.conditions import Conditions
from core.hall.terms import Terms
from core.hall.tournaments.store import TournamentStore
from core.hall.tournaments.tournament import Entrant, Plan
from core.rules.games import rules_for
from tests.hall import play

#: In tic-tac-toe, the one who begins wins by these.
QUICK_WIN = "a1 b1 a2 b2 a3"


class Cup:
    """Does what the host's commands do. A member's id is their name."""

    def __init__(self, evening, players="", game="tictactoe", days=0, options=None, **plan):
        self.reopen(evening)
        terms = Terms(rules_for(game, options or {}), None, conditions=Conditions(True, days))
        self.number = self.store.create(Plan("Cup", terms, **{"break_seconds": 0} | plan)).number
        for name in players.split():
            self.hall.register.admit(name, name)
            self.store.enter(self.number, [Entrant(name, 1500)], by_host=True)

    def reopen(self, evening):
        self.hall = evening.hall
        self.store = TournamentStore(self.hall.club.file)

    @property
    def now(self):
        return self.store.get(self.number)

    async def start(self):
        self.store.start(self.number, lambda guest: 1500)
        await self.hall.tidy()

    async def until(self, condition):
        """Let the hall do its work until the condition holds."""
        for _ in range(2000):
            await self.hall.tidy()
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
        await self.hall.tidy()
