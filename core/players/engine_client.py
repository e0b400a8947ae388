"""The app's end of the worker process."""

import asyncio
import json
from abc import ABC, abstractmethod
from asyncio.subprocess import Process
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import asdict
from itertools import count
from pathlib import Path
from typing import NamedTuple

from core.errors import Reason, StonehallError, reason_of
from core.files.processes import command_for, spawn
from core.files.reasons import os_reason
from core.game.document import Document, write_game
from core.game.game import Ending, Game
from core.players import messages
from core.players.reasons import WorkerProblem
from core.protocols.external_engine import ExternalEngineConfig
from core.rules.actions import Action
from core.rules.notation import read_action, write_action
from core.rules.position import Colour
from core.strategies.analysis import Analysis
from core.strategies.forced_win import Defences, WinBy, WinSearch
from core.strategies.limits import Limits

WORKER = command_for("core.players.worker")
#: An argument, for a worker that is to take only the time that nothing else wants.
WHEN_IDLE = "--when-idle"
#: How long a worker may be silent between two checks of whether it is frozen.
CHECK_SECONDS = 1.0


class WorkerFailed(StonehallError):
    """The worker died or froze, or its strategy raised an error. Asking again starts a new one."""

    def __init__(self, reason: Reason, final: bool = False) -> None:
        super().__init__(reason)
        #: Whether asking again at once would only fail in the same way.
        self.final = final

    @classmethod
    def from_reply(cls, reply: Document) -> "WorkerFailed":
        """Return the failure that `as_reply` wrote."""
        return cls(messages.read_reason(reply["error"]), reply["final"])

    def as_reply(self) -> Document:
        """Return the failure as the last reply to a request."""
        return {"error": messages.write_reason(reason_of(self)), "final": self.final}


class Progress(NamedTuple):
    """The callbacks through which the worker reports while it thinks."""

    examining: Callable[[Action], None] = lambda action: None
    reporting: Callable[[Analysis], None] = lambda analysis: None
    compiling: Callable[[bool], None] = lambda compiling: None
    #: Around all that a strategy does before it can think, compiling included.
    loading: Callable[[bool], None] = lambda loading: None
    #: As a strategy begins on a move, when whatever the worker did before has stopped.
    thinking: Callable[[], None] = lambda: None


class AnyEngineClient(ABC):
    """Asks a worker for moves and analyses. Cancelling a request stops its search."""

    #: Whether the worker is this client's alone, so that it may think in the person's time.
    can_ponder = False
    #: False in a hall that runs no engines. Every request would fail, so none is offered.
    has_engines = True

    @abstractmethod
    async def ask(self, request: Document, hear: Callable[[Document], None]) -> object:
        """Return a request's result, or raise `WorkerFailed`. Earlier replies go to `hear`."""

    def get_ready(self) -> None:
        """Start the worker early, which may spare the first move a wait."""
        return

    async def close(self) -> None:
        return

    async def choose(
        self,
        game: Game,
        limits: Limits,
        progress: Progress,
        engines: Sequence[ExternalEngineConfig] = (),
    ) -> Action | Ending:
        """Return the choice of the strategy whose turn it is."""
        outside = [messages.write_outside(engine) for engine in engines]
        word = await self._ask(game, limits, progress, task="choose", engines=outside)
        if word == Ending.RESIGN.value:
            return Ending.RESIGN
        return read_action(game.rules.grid, str(word))

    async def analyse(
        self, game: Game, limits: Limits, progress: Progress, wanted: int
    ) -> Analysis:
        """Return the `wanted` best moves, with their values."""
        return await self._analysis(game, limits, progress, task="analyse", wanted=wanted)

    async def hint(self, game: Game, limits: Limits, progress: Progress, wanted: int) -> Analysis:
        """Return the book's `wanted` best moves, or else do as `analyse` does."""
        return await self._analysis(game, limits, progress, task="hint", wanted=wanted)

    async def follow(
        self,
        game: Game,
        limits: Limits,
        progress: Progress,
        wanted: int,
        analyst: ExternalEngineConfig | None = None,
    ) -> Analysis:
        """Analyse at length, perhaps with an outside engine. In a hall, other requests go first."""
        outside = [messages.write_outside(analyst)] if analyst else []
        return await self._analysis(
            game, limits, progress, task="analyse", wanted=wanted, engines=outside, yields=True
        )

    async def compare(
        self, game: Game, limits: Limits, progress: Progress, actions: Sequence[Action]
    ) -> Analysis:
        """Return a line for each of these moves, in their order, from searches of equal depth."""
        moves = [write_action(game.rules.grid, action) for action in actions]
        return await self._analysis(game, limits, progress, task="compare", moves=moves)

    async def find_win(
        self, game: Game, limits: Limits, progress: Progress, attacker: Colour, by: WinBy
    ) -> WinSearch:
        """Look for a side's forced win in a row game, as if that side were to move."""
        task = {"task": "win", "attacker": attacker.value, "by": by.value}
        result = await self._document(game, limits, progress, **task)
        return messages.read_win_search(game.rules.grid, result)

    async def find_defences(
        self, game: Game, limits: Limits, progress: Progress, win: Sequence[Action], by: WinBy
    ) -> Defences:
        """Return the moves that stop the opponent's win, of which `win` is the line."""
        moves = [write_action(game.rules.grid, action) for action in win]
        result = await self._document(
            game, limits, progress, task="defend", moves=moves, by=by.value
        )
        return messages.read_defences(game.rules.grid, result)

    async def prepare(self, game: Game, progress: Progress) -> None:
        """Load, and if need be compile, the engine that the game's players or its coach use."""
        await self._ask(game, Limits(), progress, task="prepare")

    async def ponder(self, game: Game, limits: Limits) -> None:
        """Search the position in which the person is to move, so that the reply gets further."""
        await self._ask(game, limits, Progress(), task="ponder")

    async def _analysis(
        self, game: Game, limits: Limits, progress: Progress, **task: object
    ) -> Analysis:
        result = await self._document(game, limits, progress, **task)
        return messages.read_analysis(game.rules.grid, result)

    async def _document(
        self, game: Game, limits: Limits, progress: Progress, **task: object
    ) -> Document:
        """Return the result of a task that gives a document. A frozen worker is replaced once."""
        try:
            result = await self._ask(game, limits, progress, **task)
        except WorkerFailed as error:
            if error.reason != WorkerProblem.FROZEN():
                raise
            progress.compiling(False)
            result = await self._ask(game, limits, progress, **task)
        assert isinstance(result, dict)
        return result

    async def _ask(self, game: Game, limits: Limits, progress: Progress, **task: object) -> object:
        def hear(reply: Document) -> None:
            if "examining" in reply:
                progress.examining(read_action(game.rules.grid, reply["examining"]))
            elif "analysis" in reply:
                progress.reporting(messages.read_analysis(game.rules.grid, reply["analysis"]))
            elif "loading" in reply:
                progress.loading(reply["loading"])
            elif "thinking" in reply:
                progress.thinking()
            else:
                progress.compiling(reply["compiling"])

        return await self.ask({"game": write_game(game), "limits": asdict(limits), **task}, hear)


class EngineClient(AnyEngineClient):
    """A client with a worker process of its own."""

    can_ponder = True

    def __init__(self, logs: Path, command: tuple[str, ...] = WORKER) -> None:
        self._log, self._command = logs / "worker.log", command
        self._launch: asyncio.Task[Process] | None = None
        self._ids = count(1)
        self._lock = asyncio.Lock()

    def start(self) -> asyncio.Task[Process]:
        """Start the worker unless that has been done, and return the task that gives it."""
        self._launch = self._launch or asyncio.create_task(spawn(self._command, self._log))
        return self._launch

    def get_ready(self) -> None:
        self.start()

    async def close(self) -> None:
        launch, self._launch = self._launch, None
        if launch:
            with suppress(OSError):
                worker = await launch
                assert worker.stdin
                worker.stdin.close()
                with suppress(ProcessLookupError):
                    worker.kill()
                await worker.wait()

    async def ask(self, request: Document, hear: Callable[[Document], None]) -> object:
        async with self._lock:
            try:
                worker = await asyncio.shield(self.start())
            except OSError as error:
                self._launch = None
                raise WorkerFailed(WorkerProblem.NOT_STARTED(cause=os_reason(error))) from None
            request_id = next(self._ids)
            _send(worker, request | {"id": request_id})
            try:
                reply = await self._reply_to(request_id, worker)
                while "result" not in reply:
                    hear(reply)
                    reply = await self._reply_to(request_id, worker)
            except asyncio.CancelledError:
                _send(worker, {"id": next(self._ids)})
                raise
            return reply["result"]

    async def _reply_to(self, request_id: int, worker: Process) -> Document:
        while True:
            line = await self._next_line(worker)
            if not line.endswith(b"\n"):
                break  # The worker has died, perhaps in the middle of a reply.
            reply: Document = json.loads(line)
            if reply["id"] != request_id:
                continue  # It answers a request that undo or restart has overtaken.
            if "error" in reply:
                raise WorkerFailed.from_reply(reply)
            if "alive" not in reply:
                return reply
        await self.close()
        raise WorkerFailed(WorkerProblem.ENDED())

    async def _next_line(self, worker: Process) -> bytes:
        """Wait for the worker's next line. If it is frozen, end it and raise `WorkerFailed`."""
        line = await _line_or_silence(worker)
        if line is not None:
            return line
        from core.players.watchdog import Watchdog  # It needs psutil, which is slow to import.

        watchdog = Watchdog(worker.pid)
        while not watchdog.finds_frozen():
            line = await _line_or_silence(worker)
            if line is not None:
                return line
        watchdog.kill_descendants()
        await self.close()
        raise WorkerFailed(WorkerProblem.FROZEN())


async def _line_or_silence(worker: Process) -> bytes | None:
    """Return the worker's next line, or None if the next check is due first."""
    assert worker.stdout
    with suppress(TimeoutError):
        async with asyncio.timeout(CHECK_SECONDS):
            return await worker.stdout.readline()
    return None


def _send(worker: Process, request: Document) -> None:
    assert worker.stdin
    if not worker.stdin.is_closing():
        worker.stdin.write(json.dumps(request).encode() + b"\n")
