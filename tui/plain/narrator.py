"""A table's listener that prints what has changed."""

import asyncio

import click

from core.game.game import Game
from core.storage.autosave import TakenOver
from core.table.events import Event, Notice, TableState
from tui import wording
from tui.cli.output import say
from tui.plain import narration


class Narrator:
    def __init__(self) -> None:
        self._state: TableState | None = None
        self._changed = asyncio.Event()
        self._failure: OSError | None = None

    def begin(self, game: Game) -> None:
        self._state = None
        self.tell(game, *narration.introduction(game))

    def hear(self, event: Event) -> None:
        """The table would swallow a failure to write, so it is kept for `news`."""
        try:
            if isinstance(event, TableState):
                before, self._state = self._state, event
                self._tell_change(before, event)
            else:
                self._tell_notice(event)
        except OSError as error:
            self._failure = error
        self._changed.set()

    async def news(self) -> None:
        """Returns after the next event."""
        self._changed.clear()
        await self._changed.wait()
        if self._failure:
            raise self._failure

    def tell(self, game: Game, *lines: str) -> None:
        for line in filter(None, lines):
            say(wording.in_looks(game, line))

    def show(self, state: TableState) -> None:
        self.tell(state.game, *narration.board(state), *narration.situation(state))

    def prompt(self) -> None:
        click.echo("> ", nl=False)

    def _tell_notice(self, notice: Notice) -> None:
        assert self._state
        self.tell(self._state.game, wording.sentence(notice.text))

    def _tell_change(self, before: TableState | None, state: TableState) -> None:
        game = state.game
        if before is None:
            if game.choices:
                self.tell(
                    game, f"Last: {narration.last_deed(game.rewound_to(game.choices[-1] + 1))}"
                )
            self.show(state)
        elif game is not before.game:
            known, length = len(before.game.history), len(game.history)
            say("")
            if length < known:
                undone = len(before.game.choices) - len(game.choices)
                self.tell(game, f"Took back {wording.count(undone, 'move')}.")
            for told in range(known + 1, length + 1):
                self.tell(game, narration.last_deed(game.rewound_to(told)))
            self.show(state)
        before = before or TableState(game, state.markers)
        if state.unsaved and not before.unsaved:
            say(f"Cannot save: {state.unsaved}. Play goes on, and saving resumes when it can.")
        if state.flag_fell and not before.flag_fell:
            self.tell(game, f"{game.position.to_move} is out of time. Press Enter.")
        if state.taken_over and not before.taken_over:
            say(str(TakenOver()))
