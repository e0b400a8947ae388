"""Plain mode as a guest has it: with the hall as one more activity."""

import asyncio
from functools import partial
from typing import NoReturn

from core.hall.client.client import HallClient
from core.storage.user_data import UserData
from tui.i18n import _
from tui.plain.activity import Activity, EnterHall, GameEnded, SwitchTo
from tui.plain.hall import session
from tui.plain.hall.announcer import Announcer
from tui.plain.hall.context import HallContext
from tui.plain.hall.line_editor import LineEditor
from tui.plain.hall.places import lacks_an_engine, own_game
from tui.plain.main_loop import PlainMode


class GuestMode(PlainMode):
    def __init__(self, user_data: UserData, client: HallClient, editor: LineEditor) -> None:
        self._context = context = HallContext(user_data, client, editor)
        context.keyboard.interceptor = partial(session.intercept, context)
        super().__init__(
            user_data,
            client.engine_client,
            client.refusal_to_study,
            keyboard=context.keyboard,
            narrator=context.narrator,
        )

    async def visit(self) -> None:
        """Take the guest's lines until they leave, or the hall has gone."""
        announcer = Announcer(self._context)
        announcer.welcome()
        tasks = [
            asyncio.create_task(self._context.client.listen(announcer)),
            asyncio.create_task(self._loop(self._first_activity())),
        ]
        try:
            done, _others = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            for task in done:
                task.result()
        finally:
            self._context.editor.close()
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks)

    def _first_activity(self) -> Activity:
        """Return the guest's own game, or the lobby if the computer would refuse to play that."""
        context, game = self._context, own_game(self._context.user_data.settings)
        if context.client.refusal_to_study(game.game.rules) or lacks_an_engine(context, game):
            return EnterHall()
        context.tell(_("Type lobby for the other guests, their challenges and the chat."))
        return game

    async def _run_activity(self, activity: Activity) -> NoReturn:
        if isinstance(activity, EnterHall):
            await session.visit(self._context, activity)
        try:
            await super()._run_activity(activity)
        except GameEnded:
            raise SwitchTo(EnterHall()) from None
