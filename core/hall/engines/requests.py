"""A guest's requests to the hall's engines, which are closed to them while they could help."""

import asyncio

from core.errors import Reason
from core.game.document import Document
from core.hall.engines.fair_play import could_help
from core.hall.engines.pool import EnginePool
from core.hall.games.tables import Tables
from core.hall.guest_connection import GuestConnection
from core.hall.reasons import HostProblem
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

        def tell_progress(content: Document) -> None:
            if not self._refusal(connection.guest, request):
                reply(content)

        try:
            self._check(connection.guest, request)
            result = await self._pool.answer(connection, request, tell_progress)
            self._check(connection.guest, request)  # A game may have begun meanwhile.
            reply({"result": result})
        except WorkerFailed as error:
            reply(error.as_reply())

    def _check(self, guest: str, request: Document) -> None:
        refusal = self._refusal(guest, request)
        if refusal:
            raise WorkerFailed(refusal, final=True)

    def _refusal(self, guest: str, request: Document) -> Reason | None:
        games = self._tables.games_of(guest)
        if any(guest in table.present for table in games):
            return HostProblem.ENGINES_OFF()
        if could_help(request["game"]["game"], (table.game.rules.name for table in games)):
            return HostProblem.GAME_IN_PLAY()
        return None
