"""One connection, as the hall sees it."""

import asyncio
import time
from dataclasses import dataclass, field

from core.hall.link import Link
from core.table.events import Tone


@dataclass(eq=False)
class GuestConnection:
    guest: str
    link: Link
    in_lobby: bool = False
    #: When they last pressed a key, or saw a move in the hall.
    active_at: float = field(default_factory=time.monotonic)
    thinking: asyncio.Task[None] | None = None
    knows_engine_time: bool = False

    def tell(self, text: str, tone: Tone = Tone.PLAIN) -> None:
        self.link.send("notice", text=text, tone=tone.name)
