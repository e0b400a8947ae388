"""The app's end of the process that plays. Nothing here waits for it."""

import asyncio
import json
import os
from asyncio.subprocess import Process
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from core.files.folders import cause
from core.files.processes import command_for, spawn

#: Names one of miniaudio's backends, such as `alsa` or `null`. With `none`, nothing is started.
BACKEND_VARIABLE = "STONEHALL_SOUND"
PLAYER_COMMAND = command_for("tui.music.player")
_FIRST_FRAME_SECONDS = 0.2  # A process that started sooner would slow the board's first frame.


class PlaybackRequest(NamedTuple):
    play: bool
    volume: int
    file: str


class MusicClient:
    def __init__(self, logs: Path, on_change: Callable[[str | None], None]) -> None:
        """`on_change` is called when `no_device` has changed, or with a problem to tell of."""
        self._log, self._on_change = logs / "music.log", on_change
        self._request = PlaybackRequest(False, 0, "")
        self._task: asyncio.Task[None] | None = None
        self._player: Process | None = None
        self._forbidden = os.environ.get(BACKEND_VARIABLE) == "none"
        self.no_device = self._forbidden

    def request(self, request: PlaybackRequest) -> None:
        if request != self._request:
            self._request = request
            self._send()
            if request.play and not self.no_device:
                self.look_for_device()

    def look_for_device(self) -> None:
        if not self._forbidden and (self._task is None or self._task.done()):
            self._task = asyncio.create_task(self._run())

    async def close(self) -> None:
        if self._task:
            self._task.cancel()
        if self._player:
            with suppress(ProcessLookupError):
                self._player.kill()
            await self._player.communicate(b"")

    async def _run(self) -> None:
        await asyncio.sleep(_FIRST_FRAME_SECONDS)
        try:
            self._player = player = await spawn(PLAYER_COMMAND, self._log)
        except OSError as error:
            self._on_change(f"The music could not start: {cause(error)}.")
            return
        assert player.stdout
        self._send()
        async for line in player.stdout:
            with suppress(ValueError):  # A sound library may write what it likes.
                self._hear(json.loads(line))
        await player.wait()
        self._player = None
        if not self.no_device:
            self._on_change(f"The music has stopped. Its errors are in {self._log}.")

    def _hear(self, report: dict[str, object]) -> None:
        if "problem" in report:
            self._on_change(str(report["problem"]))
        elif self.no_device != ("no_device" in report):
            self.no_device = not self.no_device
            self._on_change(None)

    def _send(self) -> None:
        if self._player and self._player.stdin and not self._player.stdin.is_closing():
            self._player.stdin.write(json.dumps(self._request._asdict()).encode() + b"\n")
