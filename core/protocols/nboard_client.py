"""Asking an engine for moves in the NBoard protocol."""

import re

from core.protocols.client import ProtocolClient
from core.protocols.engine_process import EngineProcess
from core.records.ggf import write_ggf
from core.strategies.strategy import Turn


class NBoardClient(ProtocolClient):
    def greet(self, process: EngineProcess) -> None:
        for line in ("nboard 2", f"set depth {self.engine.depth}", "ping 1"):
            process.send(line)
        process.read_until(lambda line: line.endswith("pong 1"))

    def ask(self, process: EngineProcess, turn: Turn) -> str:
        process.send(f"set game {write_ggf(turn.game)}")
        process.send("go")
        answer = process.read_until(lambda line: line.startswith("==="))
        # It is `=== MOVE/value/time`, or has spaces between them.
        return re.split(r"[/\s]", answer.removeprefix("===").lstrip())[0]
