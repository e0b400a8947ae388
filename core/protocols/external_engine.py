"""How an engine that is another program is described."""

from dataclasses import dataclass

from core.errors import N_, ReasonCode, StonehallError

#: For each protocol, the games that it is for, and where its client is, below `core`.
PROTOCOLS = {
    "gtp": (("reversi",), "protocols.gtp_client:GtpClient"),
    "nboard": (("reversi",), "protocols.nboard_client:NBoardClient"),
    "gomocup": (("gomoku", "renju"), "protocols.gomocup_client:GomocupClient"),
}


class EngineProblem(ReasonCode):
    """Clauses that follow the engine's name and a colon."""

    NOT_STARTED = N_("{program} could not be started: {cause}")
    BAD_FOLDER = N_("its folder {folder} is of no use: {cause}")
    ENDED = N_("its process ended")
    ENDED_WITH_STATUS = N_("its process ended with status {status}")
    ENDED_BY_SIGNAL = N_("its process ended by signal {signal}")
    WITH_LAST_OUTPUT = N_("{reason}, after {output}")
    TIMED_OUT = N_("it gave no answer in {seconds:.3g} s")
    REFUSED = N_("it refused {command}: {answer}")
    NOT_A_MOVE = N_("it answered {answer}, which is no move")
    ILLEGAL_MOVE = N_("it played an illegal move ({reason})")
    OFF_BOARD = N_("it played an illegal move ({point} is not on the board)")
    GTP_START = N_("GTP has no way to set up a position, so it needs the usual start")


class EngineFailed(StonehallError):
    """Its text follows the engine's name and a colon."""


@dataclass(frozen=True)
class ExternalEngineConfig:
    name: str
    command: tuple[str, ...]
    protocol: str
    game: str
    #: Where it runs. Many engines look for their data there.
    folder: str = ""
    #: For a protocol that sets the strength by depth.
    depth: int = 10
    #: Seconds, beyond those of the move, after which it is taken to hang.
    timeout: float = 30.0
