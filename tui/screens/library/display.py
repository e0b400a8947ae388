"""The part of the library screen that shows things. Its subclasses add the commands."""

from functools import partial

from textual.app import ComposeResult
from textual.containers import Horizontal, HorizontalGroup, Vertical
from textual.content import Content
from textual.geometry import Size
from textual.widget import Widget

from core.errors import StonehallError
from core.files.confinement import is_guest
from core.game.game import Game
from core.records.record import Record
from core.storage.studies.summary import StudySummary
from tui.i18n import _, ngettext
from tui.library.filters import PICKERS, Filters, picker_labels
from tui.library.summaries import Summary
from tui.screens.base import BaseScreen
from tui.screens.library.details import details_of, in_few_lines, word_filters
from tui.screens.library.preview import GamePreview
from tui.screens.library.selection import LibrarySelection
from tui.screens.library.table import GameTable
from tui.terminal.keymap import key_name
from tui.widgets.buttons import ActionButton, ButtonRow, ButtonSpec
from tui.widgets.geometry import has_room_for
from tui.widgets.picker import Picker, PickerOption
from tui.widgets.text import FittedText, TextLabel, plain
from tui.wording.library import word_game_count
from tui.wording.opponents import word_strategy

IMPORT_KEY, FIND_KEY, CLEAR_KEY = "i", "f", "backspace"
TRY_KEY, STANDINGS_KEY, COLLECTIONS_KEY = "t", "r", "q"
_COMPACT_BELOW = Size(76, 20)
#: The least windows for a small and for a large preview, beside few games and beside many.
_WITH_PREVIEW = {False: (_COMPACT_BELOW, Size(110, 34)), True: (Size(116, 20), Size(140, 34))}
_SMALL_BOARD, _ROOMY_BOARD = Size(34, 17), Size(52, 22)
_MOST_WIDTH = 200
_ROWS_AROUND_BOARD = 12  # The bars, the filters, the details and the message.


class LibraryScreenBase(BaseScreen):
    AUTO_FOCUS = "GameTable"
    HAS_LATE_FOOTER = True
    DEFAULT_CSS = """
    LibraryScreenBase {
        ButtonRow { min-height: 1; }
        Picker { width: 1fr; max-width: 26; margin-right: 1; }
        #in-force, #progress { width: 1fr; min-height: 1; padding: 0 1; color: $accent; }
        #games { height: 1fr; }
        #list { width: 1fr; }
        #empty { height: 1fr; padding: 1 2; color: $text-muted; background: $surface; }
        #about { padding: 0 1; }
        GamePreview { margin-left: 1; }
        &.compact {
            #find { display: none; }
            #in-force { min-height: 0; }
        }
    }
    """

    def __init__(self, selection: LibrarySelection) -> None:
        super().__init__()
        self.selection = selection
        #: The game last opened, so that it is read only once.
        self._opened: tuple[Summary | None, Record | StonehallError | None] = None, None
        self._table = GameTable(selection)
        self._preview: GamePreview | None = None
        self._board_room = _SMALL_BOARD
        find, clear, stop = self._single_buttons()
        self._find = ActionButton(find, id="find", can_focus=False)
        self._clear = ActionButton(clear, id="clear", can_focus=False)
        self._stop = ActionButton(stop, id="stop", can_focus=False)
        self._empty, self._progress = TextLabel(id="empty"), TextLabel(id="progress")
        self._import = HorizontalGroup(self._progress, self._stop)
        #: Whether the layout is that for many games, and whether it has the preview.
        self._is_for_many, self._has_preview = selection.has_many_games, False
        self._about_rows, self._is_tiny = 1, False

    @property
    def record(self) -> Record | StonehallError | None:
        """The chosen game, or why it cannot be read. Of a study, it is the line last shown."""
        chosen = self.selection.chosen
        if chosen != self._opened[0]:
            try:
                self._opened = chosen, self._record_of(chosen) if chosen else None
            except StonehallError as error:
                self._opened = chosen, error
        return self._opened[1]

    def heading(self) -> str:
        listing = self.selection.listing
        parts = [_("Library"), word_game_count(listing.game_count)]
        if listing.studies:
            text = ngettext("{count} study", "{count} studies", len(listing.studies))
            parts.append(text.format(count=f"{len(listing.studies):,}"))
        return "   ".join(parts)

    def progress_text(self) -> str:
        """Return how far the import is. It is empty if there is none."""
        raise NotImplementedError

    def compose_body(self) -> ComposeResult:
        with Vertical(id="body"):
            with HorizontalGroup():
                for name in PICKERS:
                    yield Picker(self._options(name), self.selection.filters.value_of(name), name)
                yield self._find
            with HorizontalGroup():
                yield TextLabel(id="in-force")
            with Horizontal(id="games"), Vertical(id="list"):
                yield self._table
                yield TextLabel(id="about")
            # The buttons follow the games by a frame, unless they may take more than their row.
            may_wrap = self.app.size.width < _COMPACT_BELOW.width
            yield ButtonRow(self._buttons() if may_wrap else (), can_focus=False)

    def fit_to(self, window: Size) -> None:
        self._is_for_many = self.selection.has_many_games
        small, roomy = _WITH_PREVIEW[self._is_for_many]
        room = _ROOMY_BOARD if has_room_for(window, roomy) else _SMALL_BOARD
        is_compact = not has_room_for(window, _COMPACT_BELOW)
        self.set_class(is_compact, "compact")
        margin = max(window.width - _MOST_WIDTH, 0) // 2
        gap = 0 if is_compact else 1
        self.query_one("#body").styles.padding = (gap, margin + gap, 0, margin + gap)
        self._has_preview = has_room_for(window, small)
        # Where the buttons would take the table's rows, they are left to the menu.
        self._is_tiny = (
            window.width < _COMPACT_BELOW.width and window.height < _COMPACT_BELOW.height
        )
        self.query_one(ButtonRow).display = not self._is_tiny
        self._about_rows = 1 if self._has_preview else _rows_for_details(window)
        self.query_one("#about").styles.height = self._about_rows
        rows = max(window.height - _ROWS_AROUND_BOARD, 3)
        self._board_room = Size(room.width, min(room.height, rows))

    def update_body(self) -> None:
        selection = self.selection
        if self._is_for_many != selection.has_many_games:
            self.fit_to(self.app.size)
        for name, picker in zip(PICKERS, self.query(Picker), strict=True):
            options, value = self._options(name), selection.filters.value_of(name)
            if (options, value) != (picker.options, picker.value):
                picker.show(options, value)
        in_force = word_filters(selection.filters, selection.holdings)
        self.query_one("#in-force", TextLabel).show(plain(in_force))
        self._set_shown(self._clear, bool(in_force) and not self._is_tiny, after="#in-force")
        self._table.show()
        self._table.styles.height = "1fr" if selection.listing else 1
        self._set_shown(self._empty, not selection.listing, after="GameTable")
        self._empty.show(plain("" if selection.listing else self._why_empty()))
        self._show_chosen()
        self._set_shown(self._import, bool(self.progress_text()), after="#games")
        self._progress.show(plain(self.progress_text()))
        self.call_after_refresh(self._show_buttons)

    def reword(self) -> None:
        self._table.reword()
        buttons = (self._find, self._clear, self._stop)
        for button, spec in zip(buttons, self._single_buttons(), strict=True):
            button.show(spec)
        super().reword()

    def set_filters(self, filters: Filters) -> None:
        self.selection.set_filters(filters)
        self.status = None
        self.update_view()

    def on_picker_picked(self, event: Picker.Picked) -> None:
        self.set_filters(self.selection.filters.with_value(event.picker.name or "", event.value))

    def on_game_table_chosen(self) -> None:
        self.status = None
        self.update_view()

    def _show_chosen(self) -> None:
        """Show the chosen game in the preview, or else in the lines under the table."""
        selection = self.selection
        details = details_of(selection.chosen, self.record, selection.standings)
        place = ""
        if selection.listing:
            place = _("{number} of {count}").format(
                number=f"{selection.index + 1:,}", count=f"{len(selection.listing):,}"
            )
        if self._has_preview:
            game = self._previewed()
            self._preview = self._preview or GamePreview(game)
            self._preview.show(game, details, self._board_room)
            details = [Content()]
        if self._preview:
            self._set_shown(self._preview, self._has_preview, after="#list")
        about = partial(in_few_lines, details, place, self._about_rows)
        self.query_one("#about", TextLabel).show(FittedText(about))

    def _show_buttons(self) -> None:
        for row in self.query(ButtonRow):  # There is none if the screen has closed meanwhile.
            row.show(self._buttons())

    def _set_shown(self, widget: Widget, is_shown: bool, after: str) -> None:
        """Show or hide a widget. It is mounted when first shown, so the screen opens sooner."""
        widget.display = is_shown
        if is_shown and widget.parent is None:
            self.mount(widget, after=after)

    def _options(self, picker: str) -> list[PickerOption]:
        labels = picker_labels(picker, self.selection.holdings, self.selection.filters)
        return [PickerOption(plain(label), value) for value, label in labels.items()]

    def _record_of(self, summary: Summary) -> Record:
        if isinstance(summary, StudySummary):
            return Record(summary.game_shown(), summary.details)
        return self.selection.library.open(summary)

    def _previewed(self) -> Game:
        if isinstance(self.record, Record):
            return self.record.game
        return Game.replay(self.preferences.settings.lineup(self.selection.game).new_setup())

    def _why_empty(self) -> str:
        if self.selection.filters != Filters():
            return _("No game passes these filters.")
        if is_guest() and self.app.page:
            return _(
                "Every game that you finish is kept here.\n\nTo study somebody else's, paste its "
                "moves or a position, or import ({key}) a file or a zip."
            ).format(key=IMPORT_KEY)
        if is_guest():
            return _(
                "Every game that you finish is kept here.\n\nTo study somebody else's, paste its "
                "moves or a position."
            )
        return _(
            "Every game that you finish is kept here.\n\nTo study somebody else's, paste its moves "
            "or a position, or import ({key}) a file, a folder or a zip, such as WTHOR or RIF's "
            "base."
        ).format(key=IMPORT_KEY)

    def _single_buttons(self) -> list[ButtonSpec]:
        return [
            ButtonSpec(_("Find"), "find", FIND_KEY),
            ButtonSpec(_("Clear"), "clear_filters", key_name(CLEAR_KEY)),
            ButtonSpec(_("Stop"), "import_file", IMPORT_KEY),
        ]

    def _buttons(self) -> list[ButtonSpec]:
        opponent = word_strategy(self.selection.library.suggestion(self.selection.game).opponent)
        buttons = [
            ButtonSpec(_("Try {opponent}").format(opponent=opponent), "try_next", TRY_KEY),
            ButtonSpec(_("Your record"), "standings", STANDINGS_KEY),
            ButtonSpec(_("New study"), "new_study", self.preferences.key_of("new_study")),
        ]
        if self.selection.holdings.collections:
            buttons.append(ButtonSpec(_("Collections"), "collections", COLLECTIONS_KEY))
        return [each for each in buttons if self.app.has_engines or each.action != "try_next"]


def _rows_for_details(window: Size) -> int:
    """Return the lines under the table that say what is chosen, where there is no preview."""
    if window.height < _COMPACT_BELOW.height:
        return 1
    return 3 if window.width >= _COMPACT_BELOW.width else 5
