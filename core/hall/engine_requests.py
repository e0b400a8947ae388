"""A guest's requests to the hall's engines, which are closed to them while they could help."""

import asyncio

from core.game.document import Document
from core.hall.engine_pool import EnginePool
from core.hall.fair_play import could_help
from core.hall.guest_connection import GuestConnection
from core.hall.reasons import HostProblem
from core.hall.tables import Tables
from core.players.engine_client import WorkerFailed


class EngineRequests:
    def __init__(self, pool: EnginePool, tables: Tables) -> None:
        self._pool, self._tables = pool, tables

    def handle(self, connection: GuestConnection, message: Document) -> None:
        match message:
            case {"kind": "think", "id": int(id), "request": dict(request)}:
                self.stop(connection)
                connection.thinking = asyncio.create_task(self._think(connection, id, request))
            case {"kind": "stop"}:
                self.stop(connection)

    def stop(self, connection: GuestConnection) -> None:
        if connection.thinking:
            connection.thinking.cancel()

    async def _think(self, connection: GuestConnection, id: int, request: Document) -> None:
        def reply(content: Document) -> None:
            connection.link.send("thought", **content | {"id": id})

        guest, games = connection.guest, self._tables.games_of(connection.guest)
        try:
            if any(guest in table.present for table in games):
                raise WorkerFailed(HostProblem.ENGINES_OFF(), final=True)
            if could_help(request["game"]["game"], (table.game.rules.name for table in games)):
                raise WorkerFailed(HostProblem.GAME_IN_PLAY(), final=True)
            reply({"result": await self._pool.answer(connection, request, reply)})
        except WorkerFailed as error:
            reply(error.as_reply())
