"""One connection, as the hall sees it."""

import asyncio
import time
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from core.hall.link import Link
from core.hall.lobby.lobby import Lobby, Personal
from core.hall.notices import write_notice
from core.table.notices import HallNotice

if TYPE_CHECKING:
    from core.hall.games.hall_table import HallTable


@dataclass(eq=False)
class GuestConnection:
    guest: str
    link: Link
    #: The id of the key that they have come in with.
    key: str
    in_lobby: bool = False
    #: Where they sit or watch. Its game may be over.
    table: "HallTable | None" = None
    #: The chat's room of the shared board that they are at, if any.
    board_room: str | None = None
    #: When they last pressed a key, or saw a move in the hall.
    active_at: float = field(default_factory=time.monotonic)
    thinking: asyncio.Task[None] | None = None
    knows_engine_time: bool = False
    #: What they were last sent, so that nothing is sent twice.
    lobby: Lobby | None = None
    personal: Personal | None = None
    #: The room whose chat they were last sent, and whether with others' and the opponent's lines.
    hearing: tuple[str | None, bool, bool] = (None, False, False)

    def notify(self, notice: HallNotice) -> None:
        self.link.send("notice", notice=write_notice(notice))
