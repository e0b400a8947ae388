import asyncio
from dataclasses import asdict, replace

import pytest

from core.game.clock import Clock
from core.game.document import write_game
from core.game.setup import Seat
from core.hall.client.remote_engine_client import RemoteEngineClient
from core.players.engine_client import EngineClient, Progress
from core.protocols.external_engine import ExternalEngineConfig
from core.rules.notation import read_action
from core.strategies.limits import Limits
from core.table import adviser
from tests.games import eventually, game_of, move, rows_game

GAME = game_of("f5 d6", white="master")


class Worker:
    """Never ends a search, and notes those that are under way."""

    def __init__(self, client):
        self.searches = {}
        client.ponder = lambda game, limits: self._search("ponder", limits)
        client.hint = client.analyse = lambda game, limits, *more: self._search("advice", limits)

    async def does(self, *tasks):
        for _ in range(5):  # Enough turns of the loop for the table's tasks to begin and end.
            await asyncio.sleep(0)
        assert tuple(self.searches) == tasks

    async def _search(self, task, limits):
        self.searches[task] = limits
        try:
            await asyncio.Future()
        finally:
            del self.searches[task]


@pytest.fixture
def worker(room, monkeypatch):
    monkeypatch.setattr(adviser, "_FIRST_FRAME_SECONDS", 0)
    return Worker(room.computer)


@pytest.mark.parametrize(
    ("command", "then"),
    [
        pytest.param(lambda table: table.play(move("c3")), (), id="a move"),
        pytest.param(lambda table: table.give_hint(), ("advice",), id="a hint"),
        pytest.param(lambda table: table.toggle_values(), ("advice",), id="the values"),
        pytest.param(lambda table: table.resign(Seat.FIRST), (), id="the end"),
        pytest.param(lambda table: table.close(), (), id="leaving"),
    ],
)
async def test_pondering_has_a_time_limit_and_gives_way(room, worker, command, then):
    table = room.open(GAME, ponder=True)
    await worker.does("ponder")
    assert worker.searches["ponder"].seconds == 60
    assert not (table.state.thinking or table.state.thought or table.state.advice.working)
    command(table)
    await worker.does(*then)


async def test_pondering_begins_again_after_undo(room, worker):
    table = room.open(GAME, ponder=True)
    await worker.does("ponder")
    before = worker.searches["ponder"]
    table.undo()
    await worker.does("ponder")
    assert worker.searches["ponder"] is not before


async def test_pondering_ends_when_the_flag_falls(room, worker):
    table = room.open(replace(GAME, setup=replace(GAME.setup, clock=Clock(0.05, 0))), ponder=True)
    await eventually(lambda: table.state.flag_fell)
    await worker.does()


async def test_the_setting_is_off_at_first_and_is_followed_during_a_turn(room, worker):
    table = room.open(GAME)
    await worker.does()
    table.use_settings(table.settings.with_values({"play.ponder": True}))
    await worker.does("ponder")
    table.use_settings(table.settings.with_values({"play.ponder": False}))
    await worker.does()


@pytest.mark.parametrize(
    "game",
    [
        game_of("f5 d6", white="level-9"),
        game_of("f5 d6", black="master", white="master"),
        game_of("f5 d6"),
    ],
)
async def test_only_the_master_ponders_and_only_against_a_person(room, worker, game):
    room.open(game, ponder=True)
    await worker.does()


async def test_a_halls_engine_does_not_ponder(room, worker):
    room.computer.can_ponder = RemoteEngineClient.can_ponder
    room.open(GAME, ponder=True)
    await worker.does()


async def test_an_outside_engine_that_is_called_master_does_not_ponder(room, worker):
    table, engine = room.open(GAME), ExternalEngineConfig("master", ("x",), "gtp", "reversi", "")
    settings = table.settings.with_values({"play.ponder": True})
    table.use_settings(replace(settings, engines=(engine,)))
    await worker.does()


async def test_the_engines_clock_starts_only_when_it_has_stopped_pondering(room, worker):
    table = room.open(GAME, ponder=True)
    await worker.does("ponder")
    table.play(move("c3"))
    await room.computer.question()
    assert table.state.stopwatch.running_since is None
    room.computer.progress.thinking()
    assert table.state.stopwatch.running_since is not None


async def nodes_of_reply(client, game, limits):
    reports = []
    await client.choose(game, limits, Progress(reporting=reports.append))
    return reports[-1].nodes


@pytest.mark.parametrize(
    ("game", "played", "depth"),
    [
        # The person has so few moves that whichever they play has been pondered in full.
        (game_of("f5", black="master"), "d6", 12),
        (rows_game("gomoku", "h8 h9 c3 i9 m13 j9 g9 k9", white="master"), "l9", 12),
    ],
)
async def test_after_pondering_the_reply_needs_far_fewer_nodes_for_its_depth(
    folders, engine, rows_engine, game, played, depth
):
    after, nodes = game.play(read_action(game.rules.grid, played)), []
    for ponders in (False, True):
        client, heard = EngineClient(folders.logs), []
        try:
            if ponders:
                limits = asdict(Limits(600, depth=depth + 3))
                request = {"task": "ponder", "game": write_game(game), "limits": limits}
                await client.ask(request, heard.append)
            nodes.append(await nodes_of_reply(client, after, Limits(600, depth=depth)))
        finally:
            await client.close()
        assert heard == []
    assert nodes[1] < nodes[0] / 2
