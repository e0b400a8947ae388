"""Asking an engine for moves in the Go Text Protocol, with Othello's coordinates."""

import math
from contextlib import suppress

from core.errors import quoted
from core.protocols.client import ProtocolClient
from core.protocols.engine_process import EngineProcess
from core.protocols.external_engine import EngineFailed, EngineProblem
from core.strategies.strategy import Turn


class _CommandRejected(EngineFailed):
    """The engine has answered with `?`."""


class GtpClient(ProtocolClient):
    #: The `play` commands that lead to the engine's board. None before it has one.
    _played: list[str] | None = None

    def greet(self, process: EngineProcess) -> None:
        self._played = None
        _command(process, "boardsize 8")

    def ask(self, process: EngineProcess, turn: Turn) -> str:
        """Bring the engine's board up to date, and ask for a move.

        Passes are left out, since some engines refuse even a forced one, and all infer it.
        """
        game, grid = turn.game, turn.game.rules.grid
        if game.setup.start != game.rules.start:
            raise EngineFailed(EngineProblem.GTP_START())
        plays = [
            f"play {before.to_move.value} {grid.name(entry.point)}"
            for entry, before in zip(game.history, game.positions, strict=False)
            if entry.point
        ]
        if self._played is None or plays[: len(self._played)] != self._played:
            self._played = []
            _command(process, "clear_board")
            with suppress(_CommandRejected):
                _command(process, f"time_settings 0 {math.ceil(turn.limits.seconds)} 1")
        for play in plays[len(self._played) :]:
            _command(process, play)
        colour = game.position.to_move.value
        move = _command(process, f"genmove {colour}").lower()
        self._played = [*plays, f"play {colour} {move}"]
        return move


def _command(process: EngineProcess, command: str) -> str:
    """Send a command, and return its answer. Other lines, such as a banner, are passed over."""
    process.send(command)
    line = process.read_until(lambda line: line.startswith(("=", "?")))
    if line.startswith("?"):
        raise _CommandRejected(
            EngineProblem.REFUSED(command=quoted(command), answer=quoted(line[1:].strip()))
        )
    return line[1:].strip()
