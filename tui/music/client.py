"""The app's end of the process that plays. Nothing here waits for it."""

import asyncio
import json
import os
from asyncio.subprocess import Process
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from core.errors import N_, ReasonCode
from core.files.processes import command_for, spawn
from core.files.reasons import os_reason
from tui.i18n import _
from tui.wording.errors import word_reason

#: Names one of miniaudio's backends, such as `alsa` or `null`. With `none`, nothing is started.
BACKEND_VARIABLE = "STONEHALL_SOUND"
PLAYER_COMMAND = command_for("tui.music.player")
_FIRST_FRAME_SECONDS = 0.2  # A process that started sooner would slow the board's first frame.


class PlaybackRequest(NamedTuple):
    play: bool
    #: From 0 to 100.
    volume: int
    #: Empty for the guzheng.
    file: str


class MusicFileProblem(ReasonCode):
    """Why the user's own file cannot be played. The player reports one by its name."""

    UNREADABLE = N_("Cannot play {file}: {cause}. The guzheng plays instead.")
    NOT_A_FILE = N_("Cannot play {file}: it is not a regular file. The guzheng plays instead.")
    UNKNOWN_FORMAT = N_(
        "Cannot play {file}: it is not WAV, FLAC, MP3 or Ogg Vorbis. The guzheng plays instead."
    )
    EMPTY = N_("Cannot play {file}: it holds no sound. The guzheng plays instead.")


def word_problem(report: Mapping[str, object]) -> str:
    """Return the sentence for the player's report of a `MusicFileProblem`."""
    problem = MusicFileProblem[str(report["problem"])]
    cause = os_reason(OSError(report.get("cause", "")))
    return word_reason(problem(file=report["file"], cause=cause))


class MusicClient:
    """Starts the player's process when it is first needed, and sends it requests.

    `on_change` is called with None when `no_device` has changed, or with a problem to show.
    """

    def __init__(self, logs: Path, on_change: Callable[[str | None], None]) -> None:
        self._log, self._on_change = logs / "music.log", on_change
        self._request = PlaybackRequest(play=False, volume=0, file="")
        self._task: asyncio.Task[None] | None = None
        self._player: Process | None = None
        self._is_disabled = os.environ.get(BACKEND_VARIABLE) == "none"
        self.no_device = self._is_disabled

    def request(self, request: PlaybackRequest) -> None:
        """Have the music play or pause. Repeating the last request does nothing."""
        if request != self._request:
            self._request = request
            self._send()
            if request.play and not self.no_device:
                self.look_for_device()

    def look_for_device(self) -> None:
        """Start the player, which looks for a sound device, unless it is running."""
        if not self._is_disabled and (self._task is None or self._task.done()):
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
            cause = word_reason(os_reason(error))
            self._on_change(_("The music could not start: {cause}.").format(cause=cause))
            return
        assert player.stdout
        self._send()
        async for line in player.stdout:
            with suppress(ValueError):  # A sound library may write what it likes.
                self._handle_report(json.loads(line))
        await player.wait()
        self._player = None
        if not self.no_device:
            message = _("The music has stopped. Its errors are in {log}.")
            self._on_change(message.format(log=self._log))

    def _handle_report(self, report: dict[str, object]) -> None:
        no_device = "no_device" in report
        if "problem" in report:
            self._on_change(word_problem(report))
        elif no_device != self.no_device:
            self.no_device = no_device
            self._on_change(None)

    def _send(self) -> None:
        if self._player and self._player.stdin and not self._player.stdin.is_closing():
            self._player.stdin.write(json.dumps(self._request._asdict()).encode() + b"\n")
