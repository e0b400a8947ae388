"""A hall in the test's own process, and guests who are joined to it by sockets."""

import asyncio
import socket
from contextlib import asynccontextmanager
from datetime import UTC, datetime

from core.game.clock import read_clock
from core.game.game import Game
from core.game.setup import Player
from core.hall.client.client import HallClient
from core.hall.client.listener import HallListener
from core.hall.club.accounts import PublicKey
from core.hall.games.conditions import CASUAL, Conditions
from core.hall.games.tables import new_id
from core.hall.games.terms import Terms
from core.hall.guest_connection import GuestConnection
from core.hall.hall import Hall
from core.hall.house_rules import HouseRules
from core.hall.link import Link
from core.rules.games import rules_for
from core.rules.notation import read_action
from core.rules.position import Colour
from core.storage.save import Save
from core.storage.user_data import UserData
from core.table.events import TableState
from tests.games import BEFORE_A_WIPE_OUT, eventually, words
from tui.wording.notices import word_notice


class Friend(HallListener):
    """A front end that only takes notes."""

    def __init__(self, visit, link):
        self.visit, self.link, self.notices = visit, link, []

    @property
    def table(self):
        return self.visit.table

    @property
    def state(self):
        return self.table.state

    @property
    def moves(self):
        return self.table and words(self.state.game)

    def come_to(self, table):
        table.open(lambda event: isinstance(event, TableState) or self.show_notice(event))

    def show_notice(self, notice):
        self.notices.append(word_notice(notice).text)

    def tell_result(self, game):
        self.notices.append(f"{game.score:g} against {game.opponent}")

    def asked_for_rematch(self):
        self.notices.append("rematch?")

    def plays(self, word):
        self.table.play(read_action(self.state.game.rules.grid, word))

    async def hears(self, text):
        await eventually(
            lambda: any(text in notice for notice in self.notices), lambda: self.notices
        )
        self.notices.clear()

    async def lobby(self, where):
        self.visit.look_at_lobby(True)
        await eventually(lambda: self.visit.lobby and where(self.visit.lobby))
        return self.visit.lobby


def key_of(name):
    """Return a stand-in for a public key, whose id and text are the name."""
    return PublicKey(name, f"SHA256:{name:.<43}", name)


class Evening:
    def __init__(self, folder, **rules):
        self.hall, self._tasks, self._links = Hall(folder, HouseRules(**rules)), [], []

    async def visit(self, name, user=None):
        near, far = [await Link.over(end) for end in socket.socketpair()]
        self._links += [near, far]
        is_new = self.hall.register.admit(name, user or name)
        self._tasks.append(
            asyncio.create_task(self.hall.receive(GuestConnection(name, near, key=name), is_new))
        )
        user_data = UserData(self.hall.register.folders_of(name))
        return await HallClient.over(far, user_data), far, user_data

    async def comes(self, name, user=None):
        friend = Friend(*(await self.visit(name, user))[:2])
        self._tasks.append(asyncio.create_task(friend.visit.listen(friend)))
        return friend

    async def pair(self, game="reversi", clock="none", moves="", conditions=CASUAL, **options):
        """Ann has Black."""
        ann, bob = await self.comes("ann"), await self.comes("bob")
        rules = rules_for(game, options)
        await begin(ann, bob, Terms(rules, read_clock(clock), Colour.BLACK, conditions=conditions))
        await play(ann, bob, moves)
        return ann, bob

    async def close(self):
        for task in self._tasks:
            task.cancel()
        results = await asyncio.gather(*self._tasks, return_exceptions=True)
        for link in self._links:
            link.close()
        await self.hall.close()
        assert [result for result in results if isinstance(result, Exception)] == []


def record_a_win(evening, winner, loser, when=None, seen_by=None, game="tictactoe"):
    """Put a rated game among the hall's results, without playing it."""
    players = Player(winner, remote=True), Player(loser, remote=True)
    setup = Terms(rules_for(game), None, Colour.BLACK).setup(*players)
    moves = "5 2 1 3 9" if game == "tictactoe" else f"{BEFORE_A_WIPE_OUT} c5"
    conditions = Conditions(rated=True).write()
    save = Save(Game.from_moves(setup, moves), played_at=when or datetime.now(UTC), hall=conditions)
    evening.hall.results.record(new_id(), save, seen_by or (winner, loser))


async def begin(ann, bob, terms):
    """Have one challenge the other, and seat both at the game."""
    ann.visit.offer(terms, to=bob.visit.name)
    await eventually(lambda: bob.visit.challenges_received, lambda: ann.notices)
    id = bob.visit.challenges_received[0].id
    bob.visit.accept(id)
    await eventually(lambda: bob.table and bob.table.id == id, lambda: bob.notices)
    ann.visit.sit(id)
    await eventually(lambda: ann.table and ann.table.id == id)
    await eventually(lambda: not (ann.state.remote_status.away or bob.state.remote_status.away))


async def play(ann, bob, moves):
    for word in moves.split():
        before = ann.moves
        (ann if ann.state.game.player_to_move.is_person else bob).plays(word)
        await eventually(
            lambda before=before: ann.moves == bob.moves != before, lambda: ann.notices
        )


@asynccontextmanager
async def an_evening(folder, **rules):
    evening = Evening(folder, **rules)
    try:
        yield evening
    finally:
        await evening.close()
