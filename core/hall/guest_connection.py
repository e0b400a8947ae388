"""One connection, as the hall sees it."""

import asyncio
import time
from dataclasses import dataclass, field

from core.hall.link import Link
from core.hall.messages import write_notice
from core.table.notices import HallNotice


@dataclass(eq=False)
class GuestConnection:
    guest: str
    link: Link
    #: The id of the key that they have come in with.
    key: str
    in_lobby: bool = False
    #: When they last pressed a key, or saw a move in the hall.
    active_at: float = field(default_factory=time.monotonic)
    thinking: asyncio.Task[None] | None = None
    knows_engine_time: bool = False

    def notify(self, notice: HallNotice) -> None:
        self.link.send("notice", notice=write_notice(notice))
