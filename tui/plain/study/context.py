"""What the study's commands share: the open study, the engine, and the terminal."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import Any

from core.errors import Reason, StonehallError
from core.explorer.explorer import Explorer
from core.game.tree import Node
from core.players.engine_client import AnyEngineClient
from core.rules.actions import Action
from core.rules.rules import Rules
from core.storage.database.query import GameFilter
from core.storage.user_data import UserData
from core.study.live import LiveAnalysis
from core.study.study import Study
from tui.i18n import _
from tui.plain import questions
from tui.plain.activity import OpenStudy
from tui.plain.keyboard import Keyboard
from tui.plain.narrator import Narrator
from tui.plain.study import narration
from tui.wording.notices import word_compiling


@dataclass
class StudyContext:
    user_data: UserData
    engine_client: AnyEngineClient
    keyboard: Keyboard
    narrator: Narrator
    #: Returns why a guest of a hall may not study a game now.
    refusal_to_study: Callable[[Rules], Reason | None]
    study: Study
    analysis: LiveAnalysis
    explorer: Explorer
    #: The text that `find` last looked for.
    sought: str = ""
    #: The lines that the engine last gave, and the node that they begin at.
    lines: list[tuple[Action, ...]] = field(default_factory=list)
    lines_from: Node | None = None
    explorer_filter: GameFilter = field(default_factory=GameFilter)
    #: The study in whose explorer this one was opened.
    way_back: OpenStudy | None = None

    @property
    def has_engines(self) -> bool:
        return self.engine_client.has_engines

    def tell_position(self) -> None:
        self.narrator.tell(*narration.arrival(self.study))

    def require_fair_play(self) -> None:
        """Raise `StonehallError` if a guest has begun to play this game on another connection."""
        refusal = self.refusal_to_study(self.study.tree.rules)
        if refusal:
            raise StonehallError(refusal)

    async def next_line(self) -> str | None:
        """Return a line for a retry or the editor, which `require_fair_play` may end instead."""
        line = await questions.next_line(self.keyboard, self.narrator)
        if line is not None:
            self.require_fair_play()
        return line

    async def agrees(self, question: str) -> bool:
        return await questions.agrees(self.keyboard, self.narrator, question)

    async def next_text(self) -> str | None:
        return await questions.next_text(self.keyboard, self.narrator)

    def compiling_teller(self, is_compiling: Callable[[], bool]) -> Callable[[], None]:
        """Return a listener that says once that the engine is being compiled."""
        is_told = False

        def changed() -> None:
            nonlocal is_told
            if is_compiling() and not is_told:
                is_told = True
                self.narrator.tell(word_compiling())

        return changed

    async def wait_long(self, work: Awaitable[object]) -> None:
        """Wait for a search that may take long, and say how it is stopped."""
        if self.keyboard.is_terminal:
            self.narrator.tell(_("Searching. Enter stops it."))
        await self.wait_for(work)

    async def wait_for(self, work: Awaitable[object]) -> None:
        """Wait for the engine.

        At a terminal, an empty line stops the wait. Any other line is a command, and has its turn.
        """
        task = asyncio.ensure_future(work)
        try:
            if self.keyboard.is_terminal:
                typed = self.keyboard.peek()
                waits: list[asyncio.Future[Any]] = [task, typed]
                await asyncio.wait(waits, return_when=asyncio.FIRST_COMPLETED)
                if typed.done() and not typed.result() and not task.done():
                    if typed.result() is not None:
                        await self.keyboard.take()
                    return
            await task
        finally:
            task.cancel()
