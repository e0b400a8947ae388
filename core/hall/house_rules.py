"""What the host allows. Each field is an option of `stonehall serve`."""

from dataclasses import dataclass, field
from typing import TypeVar

from core.errors import N_

N = TypeVar("N", int, float)


def _limit(default: N, least: N, unit: str, meaning: str) -> N:
    return field(default=default, metadata={"least": least, "unit": unit, "help": meaning})


@dataclass(frozen=True)
class HouseRules:
    connections: int = _limit(130, 1, "N", N_("Connections in all."))
    per_key: int = _limit(3, 1, "N", N_("Connections for one member."))
    per_address: int = _limit(10, 1, "N", N_("Connections from one address."))
    guests: int = _limit(1000, 1, "N", N_("Members who may ever have a home here."))
    login_time: float = _limit(30.0, 0.1, "SECONDS", N_("To log in."))
    wrong_codes: int = _limit(5, 1, "N", N_("Wrong invitations from one address, in ten minutes."))
    idle_time: float = _limit(1800.0, 0.1, "SECONDS", N_("Without a key, a click or a move."))
    return_time: float = _limit(180.0, 0.1, "SECONDS", N_("For a player to come back to a game."))
    slow_games: int = _limit(20, 1, "N", N_("Slow games, and challenges to them, for one member."))
    chat_rate: int = _limit(20, 1, "N", N_("Lines and challenges a minute, after five at once."))
    shared_boards: int = _limit(20, 1, "N", N_("Shared study boards at a time."))
    watchers: int = _limit(40, 0, "N", N_("Watchers at one shared board."))
    columns: int = _limit(320, 30, "N", N_("The widest window."))
    rows: int = _limit(100, 12, "N", N_("The highest window."))
    input_rate: int = _limit(
        10_000, 100, "BYTES", N_("A second. Ten seconds' worth may come at once.")
    )
    disk: float = _limit(20.0, 0.01, "MB", N_("For one guest."))
    upload: float = _limit(2.0, 0.001, "MB", N_("For a file that a browser sends."))
    engines: int = _limit(1, 0, "N", N_("Computer players and analyses that think at once."))
    engine_time: float = _limit(3.0, 0.01, "SECONDS", N_("For one move or analysis."))
    engine_memory: int = _limit(400, 200, "MB", N_("For each engine."))
