"""An installed Stonehall as an opponent, which is asked for its moves by `stonehall best`."""

import json
from dataclasses import replace

from core.game.document import write_entry
from core.players.catalogue import Opponent
from core.protocols.client import ProtocolClient, off_the_clock
from core.protocols.engine_process import EngineProcess
from core.protocols.external_engine import ExternalEngineConfig
from core.strategies.limits import Waiting
from core.strategies.strategy import Choice, Turn

#: With one seed, a level would err at the same move numbers in every game. A seed needs a new
#: process, which takes longer than a game between levels.
_GAMES_A_SEED = 10


class AskedByBest(Opponent):
    """An opponent whose engine's command is `stonehall best`, without a position or a seed."""

    def load(self, waiting: Waiting) -> "BestClient":
        assert self.outside
        return BestClient(self.outside, waiting)


class BestClient(ProtocolClient):
    def __init__(self, engine: ExternalEngineConfig, waiting: Waiting) -> None:
        self._command = (*engine.command, "--moves=-", "--json")
        #: The seeds of the games that the running process has played.
        self._games: set[int] = set()
        super().__init__(replace(engine, command=self._command), waiting)

    def greet(self, process: EngineProcess) -> None:
        """Ask about the start, since the first answer has to wait for the engine to be loaded."""
        process.send("")
        process.read()

    def __call__(self, turn: Turn) -> Choice:
        seed = turn.game.setup.seed
        if seed not in self._games and len(self._games) == _GAMES_A_SEED:
            self.close()
            self._games.clear()
            self.engine = replace(self.engine, command=(*self._command, f"--seed={seed}"))
            with off_the_clock(turn):
                self._ensure_started(turn.check_stop)
        self._games.add(seed)
        return super().__call__(turn)

    def ask(self, process: EngineProcess, turn: Turn) -> str:
        grid = turn.game.rules.grid
        process.send(" ".join(write_entry(grid, entry) for entry in turn.game.history))
        answer = json.loads(process.read())
        return str(answer.get("move") or answer["error"])
