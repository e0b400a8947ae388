"""An external engine as a strategy. A subclass speaks one protocol."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from core.errors import quoted, reason_of
from core.protocols.engine_process import EngineProcess
from core.protocols.external_engine import EngineFailed, EngineProblem, ExternalEngineConfig
from core.rules.actions import IllegalAction, UnreadableText
from core.rules.notation import read_action
from core.strategies.limits import Waiting
from core.strategies.strategy import Choice, Resigned, Turn


@contextmanager
def off_the_clock(turn: Turn) -> Iterator[None]:
    """Count the time that passes inside as loading, and not as thinking."""
    turn.loading(True)
    yield
    turn.loading(False)


class ProtocolClient(ABC):
    """A strategy that asks another program for its moves.

    Whatever cuts a move short ends the process, and the next move starts a new one.
    """

    def __init__(self, engine: ExternalEngineConfig, waiting: Waiting) -> None:
        """Start the engine at once, so that its loading is not counted as thinking."""
        self.engine = engine
        self._process: EngineProcess | None = None
        self._ensure_started(waiting.check_stop)

    @abstractmethod
    def greet(self, process: EngineProcess) -> None:
        """Begin the conversation, and return once the engine is ready."""

    @abstractmethod
    def ask(self, process: EngineProcess, turn: Turn) -> str:
        """Ask for a move, and return it as the engine has written it."""

    def __call__(self, turn: Turn) -> Choice:
        process = self._ensure_started(turn.check_stop)
        try:
            process.allow(turn.limits.seconds + self.engine.timeout, turn.check_stop)
            return self._read_choice(self.ask(process, turn), turn)
        except Resigned:
            raise
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        """End the engine's process, if it has one."""
        process, self._process = self._process, None
        if process:
            process.close()

    def _ensure_started(self, check_stop: Callable[[], None]) -> EngineProcess:
        if not self._process:
            process = EngineProcess(self.engine)
            try:
                process.allow(self.engine.timeout, check_stop)
                self.greet(process)
            except BaseException:
                process.close()
                raise
            self._process = process
        return self._process

    def _read_choice(self, word: str, turn: Turn) -> Choice:
        if word.lower() == "resign":
            raise Resigned
        try:
            action = read_action(turn.game.rules.grid, word)
            turn.game.position.play(action)
        except UnreadableText:
            raise EngineFailed(EngineProblem.NOT_A_MOVE(answer=quoted(word))) from None
        except IllegalAction as error:
            raise EngineFailed(EngineProblem.ILLEGAL_MOVE(reason=reason_of(error))) from None
        return Choice(action)
