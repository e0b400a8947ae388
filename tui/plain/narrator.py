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
    def __init__(self, warns: bool) -> None:
        self._warns = warns
        self._state: TableState | None = None
        self._news: asyncio.Future[None] | None = None
        #: The table would swallow a failure to write, so it is kept here for the session to raise.
        self.failure: OSError | None = None
        self._at_prompt = False

    def begin(self, game: Game) -> None:
        self._state = None
        self.tell(game, *narration.introduction(game))

    def hear(self, event: Event) -> None:
        try:
            if isinstance(event, TableState):
                before, self._state = self._state, event
                self._tell_change(before, event)
            else:
                self._tell_notice(event)
        except OSError as error:
            self.failure = error
        if self._news and not self._news.done():
            self._news.set_result(None)

    def news(self) -> asyncio.Future[None]:
        """Done at the next event, counted from this call and not from when it is awaited."""
        self._news = asyncio.get_running_loop().create_future()
        return self._news

    def tell(self, game: Game, *lines: str) -> None:
        for line in filter(None, lines):
            say("\n" * self._at_prompt + wording.in_looks(game, line))
            self._at_prompt = False

    def show(self, state: TableState) -> None:
        warning = wording.warning(state.game) if self._warns else ""
        self.tell(state.game, *narration.board(state), warning, *narration.situation(state))

    def prompt(self) -> None:
        click.echo("> ", nl=False)
        self._at_prompt = True

    def line_entered(self) -> None:
        self._at_prompt = False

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
            self.tell(game, wording.cannot_save(state.unsaved))
        if state.advice.compiling and not before.advice.compiling:
            self.tell(game, wording.COMPILING)
        if state.flag_fell and not before.flag_fell:
            self.tell(game, f"{game.position.to_move} is out of time. Press Enter.")
        if state.taken_over and not before.taken_over:
            self.tell(game, str(TakenOver()))
