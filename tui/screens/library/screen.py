"""The library screen: its keys, its messages, and keeping up with games that arrive.

What only one command needs is imported when that is used, so that the screen opens quickly.
"""

from dataclasses import replace
from typing import TYPE_CHECKING, ClassVar

from textual import events
from textual.binding import Binding, BindingType

from core.explorer.indexing import index_new_games
from core.storage.database.query import GameFilter
from core.storage.library.game_files import FIRST_PAGE
from tui.i18n import N_, _
from tui.library.filters import Filters, with_shown_names
from tui.library.suggested_game import suggested_game
from tui.screens.library.display import (
    CLEAR_KEY,
    COLLECTIONS_KEY,
    FIND_KEY,
    IMPORT_KEY,
    STANDINGS_KEY,
    TRY_KEY,
)
from tui.screens.library.row_commands import RowCommands
from tui.screens.library.selection import LibrarySelection
from tui.screens.library.table import GameTable
from tui.terminal.keymap import command
from tui.wording.library import import_progress
from tui.wording.status_message import StatusMessage, Tone
from tui.wording.storage import unreadable_saves
from tui.wording.text import progress_bar

if TYPE_CHECKING:
    from core.storage.importing.report import ImportReport

#: Between two looks for new games.
_UPDATE_SECONDS = 0.4


def _in_menu(key: str, action: str, label: str, about: str) -> Binding:
    return Binding(key, action, label, show=False, tooltip=about)


class LibraryScreen(RowCommands):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "back", N_("Back"), tooltip=N_("Out of a search, or the library")),
        Binding("enter", "review", N_("Review"), tooltip=N_("Find the game's mistakes")),
        Binding("enter", "open", N_("Open"), tooltip=N_("Put it on the study board")),
        command(
            "practise", N_("Practise"), N_("Practise this study's lines from memory"), show=True
        ),
        Binding(IMPORT_KEY, "import_file", N_("Import"), tooltip=N_("Add other games")),
        Binding("d", "delete", N_("Delete"), tooltip=N_("Delete it; it can be brought back")),
        command("export", N_("Export"), N_("Give it out as a file"), show=True),
        command("take_back", N_("Bring back"), N_("Undo a deletion")),
        command("copy_record", N_("Copy moves"), N_("Put them on the clipboard")),
        command("title", N_("Title"), N_("Name the study")),
        command("new_study", N_("New study"), N_("Begin one at the start, or at any position")),
        _in_menu("p", "paste", N_("Paste"), N_("Take moves or a position")),
        _in_menu(FIND_KEY, "find", N_("Find"), N_("By player, event, year or opening")),
        _in_menu(CLEAR_KEY, "clear_filters", N_("Clear"), N_("Drop all filters")),
        _in_menu("right", "sort(1)", N_("Sort"), N_("By the next column; ← goes back")),
        Binding("left", "sort(-1)", show=False),
        _in_menu("space", "sort(0)", N_("Reverse"), N_("Turn the order round")),
        _in_menu(COLLECTIONS_KEY, "collections", N_("Collections"), N_("Rename, export, remove")),
        _in_menu(TRY_KEY, "try_next", N_("Try next"), N_("Play the suggested opponent")),
        _in_menu(STANDINGS_KEY, "standings", N_("Your record"), N_("Against each opponent")),
        Binding("down", "to_table", show=False),
    ]

    def __init__(self, selection: LibrarySelection, pasted: str) -> None:
        selection.library.scan()
        selection.scan_studies()
        for _file in selection.library.catch_up(FIRST_PAGE):
            pass  # Mostly that is all: the games since the last visit.
        selection.refresh()
        super().__init__(selection)
        self._pasted = pasted
        #: What the imports that ended since the last visit have to say. It stays for this one.
        self._ended: list[ImportReport] = []

    def message(self) -> StatusMessage | None:
        selection = self.selection
        if self.status:
            return self.status
        if self._ended and not self.app.import_jobs:
            from tui.wording.import_messages import import_message

            return import_message(self._ended, unreadable_saves(selection.problems))
        if selection.library.unindexed:
            bar = progress_bar(selection.library.progress)
            return StatusMessage(_("Reading the games {bar}").format(bar=bar), Tone.PLAIN)
        if selection.problems:
            return StatusMessage("\n".join(unreadable_saves(selection.problems)))
        if selection.leave:
            text = _("Enter opens a game. Esc leads back to the study.")
        elif selection.filters != selection.filters.without_typed():
            text = _("Esc undoes the search.")
        else:
            text = _("↑ ↓ choose a game, ← → sort, and Space reverses. Tab goes to the filters.")
        return StatusMessage(text, Tone.PLAIN)

    def progress_text(self) -> str:
        jobs = self.app.import_jobs
        return import_progress(jobs[0].report) if jobs else ""

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "try_next":
            return self.app.has_engines
        if action == "clear_filters":
            return self.selection.filters != Filters()
        return super().check_action(action, parameters)

    def on_mount(self) -> None:
        self.app.watch_imports(self._import_has_ended)
        self.call_after_refresh(self.run_worker, self._index_the_files)
        self.set_interval(_UPDATE_SECONDS, self._catch_up)
        if self._pasted:
            self.call_later(self._import_text, self._pasted)

    def on_unmount(self) -> None:
        self.selection.library.write_index()

    def on_paste(self, event: events.Paste) -> None:
        self._import_text(event.text)

    def on_game_table_header_clicked(self, event: GameTable.HeaderClicked) -> None:
        self.selection.sort_by(event.column)
        self.update_view()

    def action_back(self) -> None:
        """Go back to the study, or undo a search, or else leave the library."""
        selection = self.selection
        if selection.leave:
            selection.leave()
        elif selection.filters != selection.filters.without_typed():
            self.set_filters(selection.filters.without_typed())
        else:
            self.app.to_front_screen()

    def action_to_table(self) -> None:
        self.set_focus(self.query_one(GameTable))

    def action_sort(self, step: int) -> None:
        """Sort by the column that is so far to the right. With 0, turn the order round."""
        columns = self.selection.sortable_columns
        place = columns.index(self.selection.order.column) + step
        self.selection.sort_by(columns[place % len(columns)])
        self.update_view()

    def action_find(self) -> None:
        from tui.screens.library.filter_dialog import FilterDialog

        def use(games: GameFilter) -> None:
            games = with_shown_names(games, self.selection.library)
            self.set_filters(replace(self.selection.filters, games=games))

        self.ask(FilterDialog(self.selection.filters.games), use)

    def action_clear_filters(self) -> None:
        self.set_filters(Filters())

    def action_collections(self) -> None:
        from tui.screens.library.collection_commands import list_collections

        list_collections(self)

    def action_new_study(self) -> None:
        from tui.screens.new_study import ask_for_game

        ask_for_game(self, self.selection.game, self.come_back)

    def action_standings(self) -> None:
        from tui.screens.library.standings import standings_dialog

        dialog = standings_dialog(self.selection.library, STANDINGS_KEY, self.app.has_engines)
        self.app.push_screen(dialog)

    def action_try_next(self) -> None:
        selection = self.selection
        self.app.start(suggested_game(selection.library, self.preferences.settings, selection.game))

    def action_import_file(self) -> None:
        """Ask what to import, or whether to stop the import that is going on."""
        from tui.screens.library import importing

        if self.app.import_jobs:
            importing.ask_to_stop(self, self.app.import_jobs[0])
        else:
            importing.ask_for_files(self)

    def action_paste(self) -> None:
        from tui.screens.library import importing

        importing.ask_for_text(self)

    def _import_text(self, text: str) -> None:
        from tui.screens.library import importing

        importing.import_text(self, text)

    def _import_has_ended(self, report: "ImportReport", is_fresh: bool) -> None:
        """Tell the result. A single game that has only just come in is opened."""
        from tui.screens.library import importing

        importing.close_stop_question(self)
        self._ended.insert(0, report)
        self.selection.scan_studies()
        self.selection.refresh()
        self.status = None
        self.update_view()
        if is_fresh and report.is_single_game and self.app.screen is self:
            importing.open_single_game(self, report)

    def _catch_up(self) -> None:
        """Show the games that an import, the indexing or another terminal has added."""
        if self.app.screen is self:
            is_working = self.app.import_jobs or self.selection.library.unindexed
            if self.selection.refresh() or is_working:
                self.update_view()

    async def _index_the_files(self) -> None:
        """Read the new and the changed files. That stops with the screen, and is kept so far."""
        had_unindexed = bool(self.selection.library.unindexed)
        await index_new_games(self.selection.library)
        if self.selection.refresh() or had_unindexed:
            self.update_view()
