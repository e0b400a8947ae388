"""A table's listener that prints what has changed."""

import asyncio

import click

from core.game.game import Game
from core.table.events import Event, TableState
from tui.cli.output import say
from tui.i18n import _, ngettext
from tui.plain import narration
from tui.wording.coaching import word_blunder
from tui.wording.notices import word_compiling, word_notice, word_taken_over, word_unsaved
from tui.wording.players import word_side
from tui.wording.turns import word_warning


class Narrator:
    def __init__(self, warns: bool) -> None:
        self._warns = warns
        self._state: TableState | None = None
        self._next_event: asyncio.Future[None] | None = None
        #: The table would swallow a failure to write, so it is kept here for the session to raise.
        self.failure: OSError | None = None
        self._at_prompt = False

    def begin(self, game: Game) -> None:
        """Introduce a new table's game."""
        self._state = None
        self.tell(*narration.introduction(game))

    def on_event(self, event: Event) -> None:
        """Print a table's notice, or what has changed in its state."""
        try:
            if isinstance(event, TableState):
                before, self._state = self._state, event
                self._tell_change(before, event)
            else:
                self.tell(word_notice(event, self._state.game if self._state else None).text)
        except OSError as error:
            self.failure = error
        if self._next_event and not self._next_event.done():
            self._next_event.set_result(None)

    def next_event(self) -> asyncio.Future[None]:
        """Return a future that is done at the first event after this call, awaited or not."""
        self._next_event = asyncio.get_running_loop().create_future()
        return self._next_event

    def tell(self, *lines: str) -> None:
        """Print the lines that are not empty, below the prompt if there is one."""
        for line in filter(None, lines):
            say(f"\n{line}" if self._at_prompt else line)
            self._at_prompt = False

    def show(self, state: TableState) -> None:
        """Print the board and what stands under it."""
        warning = word_warning(state.game) if self._warns else ""
        self.tell(*narration.board(state), warning, *narration.situation(state))

    def prompt(self) -> None:
        click.echo("> ", nl=False)
        self._at_prompt = True

    def line_entered(self) -> None:
        self._at_prompt = False

    def _tell_change(self, before: TableState | None, state: TableState) -> None:
        game = state.game
        if before is None:
            if game.choices:
                action = narration.last_action(game.rewound_to(game.choices[-1] + 1))
                self.tell(_("Last: {action}").format(action=action))
            self.show(state)
            before = TableState(game, state.markers)
        elif game is not before.game:
            self._tell_moves(before.game, game)
            self.show(state)
        elif before.waits_for_coach and not state.waits_for_coach:
            self.tell(*narration.what_is_due(state))
        if state.blunder and not before.blunder:
            headline, reason = word_blunder(state.blunder, game)
            self.tell(_("{clause}.").format(clause=headline), reason)
        if state.unsaved and not before.unsaved:
            self.tell(word_unsaved(state.unsaved))
        if state.advice.compiling and not before.advice.compiling:
            self.tell(word_compiling())
        if state.flag_fell and not before.flag_fell:
            side = word_side(game.position.to_move, game)
            self.tell(_("{side} is out of time. Press Enter.").format(side=side))
        if state.taken_over and not before.taken_over:
            self.tell(word_taken_over())

    def _tell_moves(self, before: Game, game: Game) -> None:
        say("")
        if len(game.history) < len(before.history):
            undone = len(before.choices) - len(game.choices)
            text = ngettext("Took back {count} move.", "Took back {count} moves.", undone)
            self.tell(text.format(count=undone))
        for length in range(len(before.history) + 1, len(game.history) + 1):
            self.tell(narration.last_action(game.rewound_to(length)))
