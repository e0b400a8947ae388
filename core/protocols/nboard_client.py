"""Asking an engine for moves in the NBoard protocol."""

import re

from core.protocols.client import ProtocolClient
from core.protocols.engine_process import EngineProcess
from core.records.ggf import write_ggf
from core.strategies.strategy import Turn


class NBoardClient(ProtocolClient):
    def greet(self, program: EngineProcess) -> None:
        for line in ("nboard 2", f"set depth {self.engine.depth}", "ping 1"):
            program.send(line)
        while not program.read().endswith("pong 1"):
            pass

    def ask(self, program: EngineProcess, turn: Turn) -> str:
        program.send(f"set game {write_ggf(turn.game)}")
        program.send("go")
        while not (answer := re.match(r"===\s*([^/\s]*)", program.read())):
            pass
        return answer[1]
