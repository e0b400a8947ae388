"""The library: a list of games under its filters, with a preview of the chosen one."""

import asyncio
import time
from collections.abc import Iterator

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.geometry import Size

from core.errors import StonehallError
from core.game.game import Game
from core.records.record import Record
from core.rules.games import GAMES
from core.storage.library.summary import GameSummary
from tui import wording
from tui.preferences import Preferences
from tui.screens.library import lists
from tui.screens.library.commands import LibraryCommands
from tui.screens.library.importer import Importer
from tui.screens.library.view import NAMES, View
from tui.screens.navigator import Navigator
from tui.screens.page import Page
from tui.terminal import palette
from tui.terminal.repeats import Press
from tui.widgets.board.cells import cells_of
from tui.widgets.board.view import BoardView
from tui.widgets.choices import SPINNER_WIDTH, Section, spinner
from tui.widgets.commands import Command, buttons
from tui.widgets.rows import Row, Sketch, Span, fitted, holds, spread, wrapped
from tui.widgets.scroll import Scroll
from tui.wording.status_message import StatusMessage as Notice
from tui.wording.status_message import Tone

_WITH_PREVIEW, _ROOMY = Size(76, 20), Size(110, 34)
_SMALL_BOARD, _ROOMY_BOARD = Size(34, 12), Size(52, 22)
_AROUND_BOARD = 12  # Rows: the bars, the filters, the details and the message.
_SLICE, _REFRESH = 0.02, 0.4  # Seconds of work between two looks at the keys, and at the list.


class LibraryScreen(Page):
    def __init__(self, go: Navigator, preferences: Preferences, view: View, pasted: str) -> None:
        super().__init__(go, preferences, None)
        self._view, self._pasted, self._scroll = view, pasted, Scroll(self.redraw)
        self._importer = Importer(self, view, self._work)
        self._commands = LibraryCommands(self, view, self._importer)
        self._opened: tuple[GameSummary | None, Record | StonehallError | None] = None, None
        view.library.scan()
        self._catching_up = view.library.catch_up()
        _slice_of(self._catching_up)  # Mostly that is all: the games since the last visit.
        view.refresh()
        game = self._previewed()
        self._board = BoardView(game.rules, cells_of(game), self.look)

    def heading(self) -> str:
        view = self._view
        named = f" with '{view.sought}'" if view.sought else ""
        return f"Library   {len(view.listed):,} game{'s' * (len(view.listed) != 1)}{named}"

    def body(self) -> ComposeResult:
        with Vertical(id="body"), Vertical(id="shelf"):
            yield Sketch(self._filter_rows, id="filters")
            with Horizontal(id="games"):
                yield Sketch(self._game_rows, id="list")
                with Vertical(id="preview"):
                    yield self._board
                    yield Sketch(self._detail_rows, id="details")
            yield Sketch(self._standing_rows, id="standing")

    def on_mount(self) -> None:
        self.call_after_refresh(self._work, self._catching_up)
        if self._pasted:
            self.call_later(self._importer.paste, self._pasted)

    def on_unmount(self) -> None:
        self._view.library.write_index()

    def sizes_needed(self) -> list[Size]:
        return [Size(30, 12)]

    def arrange_for(self, size: Size) -> None:
        room = _ROOMY_BOARD if holds(size, _ROOMY) else _SMALL_BOARD
        self.set_class(not holds(size, _WITH_PREVIEW), "compact")
        self.query_one("#preview").styles.width = room.width
        self._board.fit(room)
        self._board.crop_to(Size(room.width, max(size.height - _AROUND_BOARD, 3)))
        self.redraw()

    def show_preferences(self) -> None:
        game = self._previewed()
        self._board.show(game.rules, cells_of(game), self.look)
        self.arrange_for(self.app.size)

    def message(self) -> Notice | None:
        library = self._view.library
        if import_job := self._importer.import_job:
            return Notice(f"Importing {wording.bar(import_job.progress)}", Tone.PLAIN)
        if library.unread and not self.notice:
            done = len(self._view.summaries) / (len(self._view.summaries) + len(library.unread))
            return Notice(f"Reading the games {wording.bar(done)}", Tone.PLAIN)
        if self.notice or library.problems:
            return self.notice or Notice("\n".join(map(str, library.problems)))
        return Notice("↑ ↓ choose a game. ← → change a filter; Tab goes to the next.", Tone.PLAIN)

    def own_commands(self) -> list[Command]:
        return self._commands.all()

    def other_keys(self) -> list[tuple[str, str]]:
        return [("↑ ↓ PgUp PgDn", "Choose a game"), ("← → Tab", "Change a filter; go to the next")]

    def press_other(self, press: Press) -> None:
        view, page = self._view, self.query_one("#list").size.height
        steps = {"up": -1, "down": 1, "pageup": -page, "pagedown": page}
        steps |= {"home": -len(view.listed), "end": len(view.listed)}
        by = -1 if press.key in ("left", "shift+tab") else 1
        if press.key in steps:
            self._choose(view.index + steps[press.key])
        elif press.key in ("left", "right"):
            section = view.filters[NAMES.index(view.focus)]
            self._filter(section, (section.chosen + by) % len(section.items))
        elif press.key in ("tab", "shift+tab"):
            view.focus = NAMES[(NAMES.index(view.focus) + by) % len(NAMES)]
            self.redraw()
        elif press.key == "paste":
            self._importer.paste(press.text)

    def on_mouse_scroll_down(self) -> None:
        self._scroll.move(2)

    def on_mouse_scroll_up(self) -> None:
        self._scroll.move(-2)

    def _work(self, steps: Iterator[None]) -> None:
        """It stops with the screen. What it has done by then is kept."""

        async def in_slices() -> None:
            shown_at = time.monotonic()
            while _slice_of(steps):
                if time.monotonic() - shown_at > _REFRESH:
                    self._view.refresh()
                    self.show_preferences()
                    shown_at = time.monotonic()
                await asyncio.sleep(0.001)
            self._view.refresh()
            self.show_preferences()

        self.run_worker(in_slices())

    def _choose(self, index: int) -> None:
        self._view.go_to(index)
        self.notice = None
        self.show_preferences()

    def _click(self, index: int) -> None:
        """A click on the chosen game opens it."""
        self.press(Press("enter")) if index == self._view.index else self._choose(index)

    def _filter(self, section: Section, index: int) -> None:
        section.take(index)
        self._choose(0)

    @property
    def _record(self) -> Record | StonehallError | None:
        if (summary := self._view.summary) != self._opened[0]:
            try:
                self._opened = summary, self._view.library.open(summary) if summary else None
            except StonehallError as error:
                self._opened = summary, error
        return self._opened[1]

    def _previewed(self) -> Game:
        if isinstance(record := self._record, Record):
            return record.game
        return Game.replay(self.preferences.settings.lineup(self._view.game).new_setup())

    def _filter_rows(self, width: int, height: int) -> list[Row]:
        view, row = self._view, []
        for section in view.filters:
            if (focused := section.name == view.focus) or width >= len(NAMES) * (SPINNER_WIDTH + 1):
                row += [
                    Span("▸" if focused else " ", palette.FOCUS),
                    *spinner(section, focused, self._filter),
                ]
        return [row]

    def _game_rows(self, width: int, height: int) -> list[Row]:
        shown = self._scroll.shown(len(self._view.listed), height, self._view.index)
        return lists.game_rows(self._view, shown, width, self._click)

    def _detail_rows(self, width: int, height: int) -> list[Row]:
        if isinstance(record := self._record, Record):
            return lists.detail_rows(record, width)
        return wrapped(str(record or ""), width, palette.BAD)

    def _standing_rows(self, width: int, height: int) -> list[Row]:
        view, summary = self._view, self._view.summary
        offered = buttons(self._commands.buttons(), width)[0]
        results = summary and view.standings.get((summary.game, summary.opponent))
        text = (
            f"Against {summary.opponent}: {lists.tally(results)}"
            if summary and results
            else GAMES[view.game].title
        )
        room = width - sum(len(span.text) for span in offered) - 1
        return [spread([Span(fitted(f" {text}", room))], offered, width)]


def _slice_of(steps: Iterator[None]) -> bool:
    """Whether there is more to do."""
    end = time.monotonic() + _SLICE
    return any(time.monotonic() > end for _ in steps)
