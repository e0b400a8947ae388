"""How an engine that is another program is described."""

from dataclasses import dataclass

from core.errors import StonehallError

#: For each protocol, the games that it is for, and where its client is, below `core`.
PROTOCOLS = {
    "gtp": (("reversi",), "protocols.gtp_client:GtpClient"),
    "nboard": (("reversi",), "protocols.nboard_client:NBoardClient"),
    "gomocup": (("gomoku", "renju"), "protocols.gomocup_client:GomocupClient"),
}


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
