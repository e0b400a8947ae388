"""The few workers that all guests share. They run at the lowest priority, and only when needed."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import asdict
from pathlib import Path

import psutil

from core.game.document import Document
from core.hall.guest_connection import GuestConnection
from core.hall.house_rules import HouseRules
from core.hall.reasons import HostProblem
from core.players.engine_client import WHEN_IDLE, WORKER, EngineClient, WorkerFailed
from core.strategies.limits import Limits
from core.table.notices import EngineTimeLimited, WaitingForEngine

_LOW_PRIORITY_WORKER = (*WORKER, WHEN_IDLE)
_IDLE_SECONDS = 120  # After which a worker ends.
_UNNOTICED_WAIT = 1.5  # Seconds.
_POLL_SECONDS = 0.25
#: Beyond the host's limit: a worker has to start, and the classic opponents go by depth.
_GRACE_SECONDS = 30
_COMPILING_FACTOR = 20  # Compiling may take this many times as long as a search.
#: With this share of the memory as its limit, each of the two engines leaves room for the other.
_SHARE = 2 / 3
#: How long a live analysis keeps a worker while another one waits. A move waits for no such turn.
_TURN_SECONDS = 1.0
_LAST_SECONDS = 0.01  # For a search that has used up its time, and has only to give its result.
_PASSED_ON = ("task", "game", "wanted", "moves", "attacker", "by")


class _GaveWay(Exception):
    """Raised when a request that yields has been stopped for another, after so many seconds."""

    def __init__(self, seconds: float) -> None:
        self.seconds = seconds


class EnginePool:
    def __init__(self, rules: HouseRules, logs: Path) -> None:
        self._rules = rules
        self._free_count = asyncio.Semaphore(rules.engines)
        #: For each request that waits for a worker, whether it yields to others.
        self._waiting: list[bool] = []
        #: Each with when it was last used. The latest is last, and is used first.
        self._free = [(EngineClient(logs, _LOW_PRIORITY_WORKER), 0.0) for _ in range(rules.engines)]

    async def answer(
        self, connection: GuestConnection, asked: Document, hear: Callable[[Document], None]
    ) -> object:
        """Return a worker's result for a guest's request, or raise `WorkerFailed`."""
        if not self._rules.engines:
            raise WorkerFailed(HostProblem.NO_ENGINES(), final=True)
        request = self._limited_request(connection, asked)
        yields = bool(asked.get("yields"))
        while True:
            async with self._borrowed_worker(connection, hear, yields) as engine_client:
                try:
                    return await self._answer_within_limits(engine_client, request, hear, yields)
                except _GaveWay as pause:
                    seconds_left = max(request["limits"]["seconds"] - pause.seconds, _LAST_SECONDS)
                    request["limits"] = request["limits"] | {"seconds": seconds_left}

    async def retire(self, idle_for: float = _IDLE_SECONDS) -> None:
        """End the workers that have been idle for this many seconds."""
        for engine_client, used_at in list(self._free):
            if (engine_client, used_at) in self._free and time.monotonic() - used_at >= idle_for:
                await engine_client.close()

    def _limited_request(self, connection: GuestConnection, asked: Document) -> Document:
        """Return the request within the host's limits. No outside engine is passed on to run."""
        rules, seconds = self._rules, float(asked["limits"]["seconds"])
        if seconds > rules.engine_time and not connection.knows_engine_time:
            connection.knows_engine_time = True
            connection.notify(EngineTimeLimited(rules.engine_time))
        memory = int(rules.engine_memory * 2**20 * _SHARE)
        book = asked["limits"].get("book") is True
        limits = Limits(min(seconds, rules.engine_time), threads=1, memory=memory, book=book)
        kept = {name: asked[name] for name in _PASSED_ON if name in asked}
        return kept | {"limits": asdict(limits), "engines": []}

    @asynccontextmanager
    async def _borrowed_worker(
        self, connection: GuestConnection, hear: Callable[[Document], None], yields: bool
    ) -> AsyncIterator[EngineClient]:
        """Wait for a free worker. That counts as loading, which is off the computer's clock."""
        busy = WaitingForEngine(self._rules.engines)
        notice_timer = asyncio.get_running_loop().call_later(
            _UNNOTICED_WAIT, connection.notify, busy
        )
        waits = self._free_count.locked()
        if waits:
            hear({"loading": True})
        self._waiting.append(yields)
        try:
            await self._free_count.acquire()
        finally:
            self._waiting.remove(yields)
            notice_timer.cancel()
        engine_client, _ = self._free.pop()
        try:
            if waits:
                hear({"loading": False})
            yield engine_client
        finally:
            self._free.append((engine_client, time.monotonic()))
            self._free_count.release()

    async def _answer_within_limits(
        self,
        engine_client: EngineClient,
        request: Document,
        hear: Callable[[Document], None],
        yields: bool,
    ) -> object:
        """Return the worker's result. A worker that takes too much time or memory is ended."""
        allowed = self._rules.engine_time + _GRACE_SECONDS
        deadline = time.monotonic() + allowed
        searching_since = 0.0

        def passing_on(reply: Document) -> None:
            nonlocal deadline, searching_since
            if "analysis" in reply:
                searching_since = searching_since or time.monotonic()
            if "compiling" in reply:
                seconds = allowed * _COMPILING_FACTOR if reply["compiling"] else allowed
                deadline = time.monotonic() + seconds
            hear(reply)

        answer = asyncio.create_task(engine_client.ask(request, passing_on))
        try:
            while True:
                await asyncio.wait([answer], timeout=_POLL_SECONDS)
                if answer.done():
                    return answer.result()
                searched = time.monotonic() - searching_since
                if yields and searching_since and self._is_wanted_after(searched):
                    raise _GaveWay(searched)
                if time.monotonic() > deadline:
                    excess = HostProblem.ENGINE_TIME(seconds=self._rules.engine_time)
                elif await _megabytes_of(engine_client) > self._rules.engine_memory:
                    excess = HostProblem.ENGINE_MEMORY(megabytes=self._rules.engine_memory)
                else:
                    continue
                answer.cancel()
                await engine_client.close()
                raise WorkerFailed(excess, final=True)
        finally:
            answer.cancel()

    def _is_wanted_after(self, seconds: float) -> bool:
        """Return whether a request that yields must give its worker up, having had it so long."""
        return any(not yields or seconds >= _TURN_SECONDS for yields in self._waiting)


async def _megabytes_of(engine_client: EngineClient) -> float:
    with suppress(OSError, psutil.Error):
        worker = await asyncio.shield(engine_client.start())
        return float(psutil.Process(worker.pid).memory_info().rss / 2**20)
    return 0
