"""An outside engine as a strategy. A subclass speaks one protocol."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from core.errors import quoted
from core.protocols.engine_process import EngineProcess
from core.protocols.external_engine import EngineFailed, EngineProblem, ExternalEngineConfig
from core.rules.actions import IllegalAction, UnreadableText
from core.rules.notation import read_action
from core.strategies.strategy import Choice, Resigned, Turn, Waiting


@contextmanager
def off_the_clock(turn: Turn) -> Iterator[None]:
    turn.loading(True)
    yield
    turn.loading(False)


class ProtocolClient(ABC):
    """Whatever cuts a move short ends the process, and the next move starts a new one."""

    def __init__(self, engine: ExternalEngineConfig, waiting: Waiting) -> None:
        """It is started at once, so that its loading is not counted as thinking."""
        self.engine = engine
        self._program: EngineProcess | None = None
        self._running(waiting.check_stop)

    @abstractmethod
    def greet(self, program: EngineProcess) -> None:
        """Returns once the engine is ready."""

    @abstractmethod
    def ask(self, program: EngineProcess, turn: Turn) -> str:
        """The move, as the engine has written it."""

    def __call__(self, turn: Turn) -> Choice:
        program = self._running(turn.check_stop)
        try:
            program.allow(turn.limits.seconds + self.engine.timeout, turn.check_stop)
            return self._checked(self.ask(program, turn), turn)
        except Resigned:
            raise
        except BaseException:
            self._program = None
            program.close()
            raise

    def _running(self, check_stop: Callable[[], None]) -> EngineProcess:
        if not self._program:
            program = EngineProcess(self.engine)
            try:
                program.allow(self.engine.timeout, check_stop)
                self.greet(program)
            except BaseException:
                program.close()
                raise
            self._program = program
        return self._program

    def _checked(self, word: str, turn: Turn) -> Choice:
        if word.lower() == "resign":
            raise Resigned
        try:
            action = read_action(turn.game.rules.grid, word)
            turn.game.position.play(action)
        except UnreadableText:
            raise EngineFailed(EngineProblem.NOT_A_MOVE(answer=quoted(word))) from None
        except IllegalAction as error:
            reason = error.reason or str(error)
            raise EngineFailed(EngineProblem.ILLEGAL_MOVE(reason=reason)) from None
        return Choice(action)
