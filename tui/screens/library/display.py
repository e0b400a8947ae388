"""The half of the library screen that lists games and studies. `screen.py` adds the commands."""

from datetime import UTC, datetime

from textual.app import ComposeResult
from textual.containers import Horizontal, HorizontalGroup, Vertical, VerticalScroll
from textual.content import Content
from textual.geometry import Size
from textual.widgets import OptionList

from core.errors import StonehallError
from core.game.game import Game
from core.records.record import Record
from core.storage.library.standing import suggestion
from core.storage.library.summary import GameSummary
from core.storage.studies.summary import StudySummary
from tui.i18n import _, ngettext
from tui.screens.base import BaseScreen
from tui.screens.library.game_list import GameList
from tui.screens.library.selection import FILTERS, LibrarySelection, Summary
from tui.widgets.board.cells import cells_of
from tui.widgets.board.view import BoardView
from tui.widgets.buttons import ButtonRow, ButtonSpec
from tui.widgets.geometry import has_room_for
from tui.widgets.picker import Picker, PickerOption
from tui.widgets.text import TextLabel, lines, plain
from tui.wording.errors import word_error
from tui.wording.games import word_move_count, word_title
from tui.wording.library import word_study_name, word_tally
from tui.wording.opponents import word_strategy
from tui.wording.options import word_variant
from tui.wording.review import word_ending, word_record_matchup
from tui.wording.text import join_list
from tui.wording.times import word_age

IMPORT_KEY = "i"
TRY_KEY, STANDINGS_KEY = "t", "r"
_WITH_PREVIEW, _ROOMY = Size(76, 20), Size(110, 34)
_SMALL_BOARD, _ROOMY_BOARD = Size(34, 12), Size(52, 22)
_ROWS_AROUND_BOARD = 12  # The bars, the filters, the details and the message.


class LibraryScreenBase(BaseScreen):
    AUTO_FOCUS = "GameList"
    DEFAULT_CSS = """
    LibraryScreenBase {
        #body { align: center middle; }
        #library { width: 140; max-width: 100%; height: 100%; padding: 0 1; }
        #filters { margin: 1 0; }
        #filters > Picker { width: 1fr; max-width: 26; margin-right: 1; }
        #games { height: 1fr; }
        #list { width: 1fr; background: $surface; }
        #empty { padding: 1 2; color: $text-muted; }
        GameList { height: 1fr; }
        #preview { margin-left: 1; }
        &.compact {
            #library { padding: 0; }
            #filters { margin: 0; }
            #preview { display: none; }
        }
    }
    """

    def __init__(self, selection: LibrarySelection) -> None:
        super().__init__()
        self.selection = selection
        #: The game last opened, so that it is read only once.
        self._opened: tuple[Summary | None, Record | StonehallError | None] = None, None
        game = self._previewed()
        self._board, self._board_room = BoardView(game.rules, cells_of(game)), _SMALL_BOARD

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
        listed, search_text = self.selection.listed, self.selection.search_text
        count = sum(isinstance(summary, GameSummary) for summary in listed)
        games = ngettext("{count} game", "{count} games", count)
        if search_text:
            games = ngettext("{count} game with '{name}'", "{count} games with '{name}'", count)
        parts = [_("Library"), games.format(count=f"{count:,}", name=search_text)]
        studies = len(listed) - count
        if studies:
            text = ngettext("{count} study", "{count} studies", studies)
            parts.append(text.format(count=f"{studies:,}"))
        return "   ".join(parts)

    def compose_body(self) -> ComposeResult:
        with Vertical(id="body"), Vertical(id="library"):
            with HorizontalGroup(id="filters"):
                for name in FILTERS:
                    yield Picker(self._filter_options(name), self.selection.filters[name], name)
            with Horizontal(id="games"):
                with Vertical(id="list"):
                    yield TextLabel(id="empty")
                    yield GameList()
                with Vertical(id="preview"):
                    yield self._board
                    with VerticalScroll(can_focus=False):
                        yield TextLabel(id="details")
            yield ButtonRow(self._buttons(), can_focus=False)

    def fit_to(self, window: Size) -> None:
        room = _ROOMY_BOARD if has_room_for(window, _ROOMY) else _SMALL_BOARD
        self.set_class(not has_room_for(window, _WITH_PREVIEW), "compact")
        self.query_one("#preview").styles.width = room.width
        rows = max(window.height - _ROWS_AROUND_BOARD, 3)
        self._board_room = Size(room.width, min(room.height, rows))

    def update_body(self) -> None:
        selection, game = self.selection, self._previewed()
        for name, picker in zip(FILTERS, self.query(Picker), strict=True):
            picker.show(self._filter_options(name), selection.filters[name])
        self.query_one(GameList).show(selection.listed, selection.index)
        empty = self.query_one("#empty", TextLabel)
        empty.display = not selection.listed
        empty.show(plain(self._why_empty()))
        self._board.show(game.rules, cells_of(game))
        self._board.fit(self._board_room)
        self._board.crop_to(self._board_room)
        self.query_one("#details", TextLabel).show(self._details())
        self.query_one(ButtonRow).show(self._buttons())

    def reword(self) -> None:
        self.selection.word_filters()
        self.query_one(GameList).reword()
        super().reword()

    def on_picker_picked(self, event: Picker.Picked) -> None:
        self.selection.set_filter(event.picker.name or "", event.value)
        self.status = None
        self.update_view()

    def on_option_list_option_highlighted(self, event: OptionList.OptionHighlighted) -> None:
        if event.option_index < len(self.selection.listed):  # The list may have changed since.
            self.selection.index, self.status = event.option_index, None
            self.update_view()

    def _filter_options(self, name: str) -> list[PickerOption]:
        values = self.selection.filter_values[name]
        return [PickerOption(plain(value.label), key) for key, value in values.items()]

    def _record_of(self, summary: Summary) -> Record:
        if isinstance(summary, StudySummary):
            return Record(summary.game_shown(), summary.details)
        return self.selection.library.open(summary)

    def _previewed(self) -> Game:
        if isinstance(self.record, Record):
            return self.record.game
        return Game.replay(self.preferences.settings.lineup(self.selection.game).new_setup())

    def _why_empty(self) -> str:
        if self.selection.summaries or self.selection.study_summaries:
            return _("No game passes these filters.")
        return _(
            "Every game that you finish is kept here.\n\nTo study somebody else's, import it "
            "({key}), or paste its moves or a position."
        ).format(key=IMPORT_KEY)

    def _details(self) -> Content:
        record, chosen = self.record, self.selection.chosen
        if not (chosen and isinstance(record, Record)):
            return (
                plain(word_error(record), "$error") if isinstance(record, Exception) else Content()
            )
        if isinstance(chosen, StudySummary):
            return _study_details(chosen)
        game = record.game
        facts = (
            word_move_count(game.move_count),
            word_variant(game.rules, game.opening_name),
            str(game.setup.clock or ""),
            record.details.event,
        )
        results, standing = self.selection.standings.get((chosen.game, chosen.opponent)), ""
        if results:
            standing = _("Against {opponent}: {results}")
            standing = standing.format(
                opponent=word_strategy(chosen.opponent), results=word_tally(results)
            )
        return lines(
            plain(word_record_matchup(record), "bold"),
            plain(word_ending(record)),
            plain(join_list(facts), "$text-muted"),
            plain(standing),
        )

    def _buttons(self) -> list[ButtonSpec]:
        opponent = word_strategy(
            suggestion(self.selection.library.counted_games(), self.selection.game).opponent
        )
        return [
            ButtonSpec(_("Try {opponent}").format(opponent=opponent), "try_next", TRY_KEY),
            ButtonSpec(_("Your record"), "standings", STANDINGS_KEY),
            ButtonSpec(_("New study"), "new_study", self.preferences.key_of("new_study")),
        ]


def _study_details(study: StudySummary) -> Content:
    size = ngettext("A study of {count} move.", "A study of {count} moves.", study.moves)
    age = word_age(datetime.fromtimestamp(study.time, UTC).astimezone())
    facts = word_title(study.rules), word_variant(study.rules, None), study.details.event
    return lines(
        plain(word_study_name(study), "bold"),
        plain(size.format(count=f"{study.moves:,}")),
        plain(join_list(facts), "$text-muted"),
        plain(_("Last studied {when}").format(when=age), "$text-muted"),
    )
