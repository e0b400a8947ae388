"""The app's end of the worker process."""

import asyncio
import json
from asyncio.subprocess import Process
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from pathlib import Path

from core.errors import StonehallError
from core.files.folders import cause
from core.files.processes import command_for, spawn
from core.game.document import Document, write_game
from core.game.game import Game
from core.rules.actions import Action
from core.rules.notation import read_action
from core.strategies.strategy import Limits

WORKER = command_for("core.players.worker")


class ThinkerFailed(StonehallError):
    """The worker died, or its strategy raised an error. Asking again starts a new one."""


class Thinker:
    def __init__(self, logs: Path, command: tuple[str, ...] = WORKER) -> None:
        self._log, self._command = logs / "worker.log", command
        self._launch: asyncio.Task[Process] | None = None
        self._ids = count(1)
        self._one_reader = asyncio.Lock()

    def start(self) -> asyncio.Task[Process]:
        """Have a worker running. Called early, it spares the first move the wait."""
        self._launch = self._launch or asyncio.create_task(spawn(self._command, self._log))
        return self._launch

    async def choose(
        self, game: Game, limits: Limits, examining: Callable[[Action], None]
    ) -> Action:
        """The choice of the strategy whose turn it is. Cancel this, and the search stops."""
        async with self._one_reader:
            try:
                worker = await asyncio.shield(self.start())
            except OSError as error:
                self._launch = None
                raise ThinkerFailed(f"its process could not start: {cause(error)}") from None
            asked = next(self._ids)
            limit = {"seconds": limits.seconds, "threads": limits.threads}
            _send(worker, {"id": asked, "game": write_game(game), **limit})
            try:
                while "action" not in (reply := await self._reply_to(asked, worker)):
                    examining(read_action(game.rules.grid, reply["examining"]))
            except asyncio.CancelledError:
                _send(worker, {"id": next(self._ids)})
                raise
            return read_action(game.rules.grid, reply["action"])

    async def close(self) -> None:
        launch, self._launch = self._launch, None
        if launch:
            with suppress(OSError):
                worker = await launch
                assert worker.stdin
                worker.stdin.close()
                if worker.stdout and not worker.stdout.at_eof():
                    worker.kill()
                await worker.wait()

    async def _reply_to(self, asked: int, worker: Process) -> Document:
        assert worker.stdout
        while (line := await worker.stdout.readline()).endswith(b"\n"):
            reply: Document = json.loads(line)
            if reply["id"] != asked:
                continue  # It answers a request that undo or restart has overtaken.
            if "error" in reply:
                raise ThinkerFailed(reply["error"])
            return reply
        await self.close()
        raise ThinkerFailed("its process ended")


def _send(worker: Process, request: Document) -> None:
    assert worker.stdin
    if not worker.stdin.is_closing():
        worker.stdin.write(json.dumps(request).encode() + b"\n")
