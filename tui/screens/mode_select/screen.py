"""Mode select: a game's board, what Enter will start, and the saved games."""

from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.geometry import Size
from textual.widget import Widget
from textual.widgets import Collapsible, OptionList, Tabs

from core.errors import StonehallError
from core.players.catalogue import why_unplayable
from core.storage.settings.lineup import Lineup
from tui.i18n import N_, _
from tui.screens.base import BaseScreen
from tui.screens.game_fields import with_game
from tui.screens.mode_select.fields import first_position, folded_fields, main_fields
from tui.screens.mode_select.saved_games import SavedGames
from tui.screens.mode_select.sentence import describe_lineup
from tui.terminal.environment import on_touch_screen
from tui.terminal.keymap import command, key_name
from tui.widgets.board.cells import cells_of
from tui.widgets.board.view import BoardView
from tui.widgets.buttons import ActionButton, ButtonSpec
from tui.widgets.form import Form
from tui.widgets.game_tabs import GameTabs
from tui.widgets.geometry import has_room_for
from tui.widgets.text import TextLabel, plain
from tui.widgets.wordmark import Wordmark
from tui.wording.errors import word_as_sentence, word_error
from tui.wording.games import word_slot, word_title
from tui.wording.players import word_matchup
from tui.wording.rules import explain_rules
from tui.wording.status_message import StatusMessage, Tone

LIBRARY_BINDING = command("library", N_("Library"), N_("Your games: study, import and export"))
_WITH_BOARD, _ROOMY = Size(70, 18), Size(110, 34)
#: What the board's room lacks of the window: the choices beside it, and the rows above and below.
_AROUND_BOARD, _AROUND_ROOMY_BOARD = Size(36, 6), Size(55, 8)
#: On an upright phone the board stands over the choices, if it gets so many rows.
_AROUND_UPRIGHT_BOARD, _LOWEST_UPRIGHT_BOARD = Size(0, 26), 10
_ROOMY_CHOICES_ROWS = 33  # With the rows above and below them.
#: In a narrower window the header has no room for the button, and the menu has to do.
_WIDTHS_FOR_BUTTONS = {"learn": 60, "study": 72}
_LARGEST_BOARD = Size(80, 34)


class ModeSelectScreen(BaseScreen):
    AUTO_FOCUS = "#start"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "start", N_("Start"), show=False, tooltip=N_("Start the game shown")),
        Binding(
            "left", "game(-1)", show=False, key_display="← →", tooltip=N_("Choose what to play")
        ),
        Binding("right", "game(1)", show=False),
        Binding("up", "app.focus_previous", show=False),
        Binding(
            "down",
            "app.focus_next",
            show=False,
            key_display="↑ ↓",
            tooltip=N_("Go to another field"),
        ),
        command(
            "make_default", N_("Make default"), N_("Write this choice to the settings"), show=True
        ),
        command("learn", N_("Learn"), N_("Lessons, puzzles and your progress")),
        LIBRARY_BINDING,
        command("study", N_("Study"), N_("Go on with your last study, or begin one")),
        command("new_study", N_("New study"), N_("Begin one of the game shown"), show=True),
        command("lobby", N_("Lobby"), N_("Play other guests")),
        command("unfinished", N_("Unfinished"), N_("Resume an unfinished game")),
        command("cleared", N_("Cleared"), N_("Bring back a cleared game")),
        Binding("1", "load(1)", N_("Slot 1"), show=False, tooltip=N_("Load the game in slot 1")),
        Binding("2", "load(2)", N_("Slot 2"), show=False, tooltip=N_("Load the game in slot 2")),
        Binding("3", "load(3)", N_("Slot 3"), show=False, tooltip=N_("Load the game in slot 3")),
    ]
    DEFAULT_CSS = """
    ModeSelectScreen {
        #body { align: center middle; padding-left: 1; }
        #preview { align: center middle; height: 100%; }
        #choices { width: 1fr; max-width: 48; height: 100%; overflow-y: auto; }
        Wordmark { display: none; }
        #sentence { min-height: 2; text-style: bold; }
        #start { width: 100%; margin: 1 0; }
        Collapsible { padding: 0; border: none; background: $background; }
        Collapsible > CollapsibleTitle { padding: 0; }
        Collapsible > Contents { padding: 0; }
        #saved-heading { margin-top: 1; color: $text-muted; }
        & > MessageLine { height: auto; min-height: 1; max-height: 4; }
        &.roomy {
            #choices { max-width: 52; }
            Wordmark { display: block; }
            Form { grid-gutter: 1 0; }
            .note { min-height: 1; }
            Collapsible { margin-top: 1; }
            #folded { grid-gutter: 0; }
        }
        &.compact #preview { display: none; }
        &.compact #start { margin: 0; }
        &.upright {
            GameTabs { margin-top: 1; }
            #body { layout: vertical; align: center top; padding: 0; }
            #choices { height: 1fr; }
            #choices #start { height: 3; margin: 0 0 1 0; content-align: center middle; }
            #start:focus { color: $on-deep; background: $primary; text-style: bold; }
            .note { min-height: 1; }
            Collapsible { margin-top: 1; }
        }
        &.upright.with-board #preview { display: block; }
    }
    """

    def __init__(self, lineup: Lineup, status: StatusMessage | None) -> None:
        super().__init__(status)
        self.lineup = lineup
        data = self.app.user_data
        self._unfinished, self._cleared = data.unfinished_games.counts()
        self._saved_games = SavedGames(
            data.slots.all(), self._unfinished, self._cleared, self.preferences.key_of
        )
        game = first_position(lineup)
        self._board = BoardView(game.rules, cells_of(game, markers=True))
        self._board_room = Size(0, 0)

    def heading(self) -> str:
        return _("New game")

    def wanted_game(self) -> str:
        return self.lineup.rules.name

    def help_text(self) -> tuple[str, ...]:
        return explain_rules(self.lineup.rules)

    def compose_header(self) -> ComposeResult:
        """Yield a button for each of the app's other places."""
        for spec in self._places():
            yield ActionButton(spec, id=spec.action, can_focus=False)

    def compose_body(self) -> ComposeResult:
        yield GameTabs(self.lineup.rules.name)
        with Horizontal(id="body"):
            with Vertical(id="preview"):
                yield self._board
            with Vertical(id="choices"):
                yield Wordmark()
                yield TextLabel(id="sentence")
                yield ActionButton(self._start_button(), id="start")
                yield Form(main_fields(self.lineup, self.app.has_engines), id="main")
                with Collapsible(
                    title=_("More options"), collapsed_symbol="▸", expanded_symbol="▼"
                ):
                    yield Form([], id="folded")
                yield TextLabel(plain(_("Saved games")), id="saved-heading")
                yield self._saved_games

    def fit_to(self, window: Size) -> None:
        is_roomy = has_room_for(window, _ROOMY)
        self.set_class(is_roomy, "roomy")
        self.set_class(not has_room_for(window, _WITH_BOARD), "compact")
        is_upright = on_touch_screen() and window.width < _WITH_BOARD.width
        self.set_class(is_upright, "upright")
        for name, width in _WIDTHS_FOR_BUTTONS.items():
            is_kept = is_upright and name == "learn"  # There, the header lacks the app's name.
            self.query_one(f"#{name}").display = window.width >= width or is_kept
        around = _AROUND_ROOMY_BOARD if is_roomy else _AROUND_BOARD
        room = window - (_AROUND_UPRIGHT_BOARD if is_upright else around)
        self._board_room = Size(*map(min, room, _LARGEST_BOARD))
        self.set_class(room.height >= _LOWEST_UPRIGHT_BOARD, "with-board")
        preview = self.query_one("#preview").styles
        preview.width = self._board_room.width
        preview.height = self._board_room.height + 1 if is_upright else "100%"
        # Placed by hand: centred, it would move under the mouse whenever it changed its height.
        above = max(window.height - _ROOMY_CHOICES_ROWS, 0) // 2
        self.query_one("#choices").styles.padding = (above, 2, 0, 3) if is_roomy else (0, 1)

    def update_body(self) -> None:
        self.lineup = self.app.lineup  # The settings screen may have changed it.
        slot = self._saved_games.highlighted_slot
        game, sentence = first_position(self.lineup), describe_lineup(self.lineup)
        if slot and slot.save:
            game = slot.save.game
            text = _("Enter loads slot {number}: {players}.")
            sentence = text.format(number=slot.number, players=word_matchup(game.setup))
        self._board.show(game.rules, cells_of(game, markers=True))
        self._board.fit(self._board_room)
        self._board.crop_to(self._board_room)
        self.query_one("#sentence", TextLabel).show(plain(sentence))
        self._show_focus()
        self.query_one("#main", Form).show(main_fields(self.lineup, self.app.has_engines))
        if not self.query_one(Collapsible).collapsed:  # Until then, it would only slow the start.
            self.query_one("#folded", Form).show(folded_fields(self.lineup))

    def reword(self) -> None:
        for spec in self._places():
            self.query_one(f"#{spec.action}", ActionButton).show(spec)
        self.query_one(GameTabs).reword()
        self.query_one(Collapsible).title = _("More options")
        self.query_one("#saved-heading", TextLabel).show(plain(_("Saved games")))
        self._saved_games.reword()
        super().reword()

    def message(self) -> StatusMessage | None:
        """Say what the focused field's value means, or else how to choose."""
        if self.status:
            return self.status
        text = _("← → choose a game, and ↑ ↓ go to its players and clock.")
        invitation = _("New to this game? Learn ({key}) has lessons and puzzles.")
        text = f"{text}\n{invitation.format(key=self.preferences.key_or_menu('learn'))}".strip()
        slot = self._saved_games.highlighted_slot
        if slot and slot.save:
            content, age = word_slot(slot)
            text = _("{game}, saved {when}.").format(game=content, when=age)
        elif slot:
            text = word_error(slot.problem) if slot.problem else self._how_to_fill(slot.number)
        elif self._saved_games.has_focus:
            text = _("Enter lists these games.")
        elif self._is_on_more_options:
            text = _("Enter shows or hides the options that are rarely changed.")
        for form in self.query(Form):
            if form.focused_field:
                text = form.focused_field.about or _("← → change it, and Space lists the choices.")
        return StatusMessage(text, Tone.PLAIN)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        applies = {
            "lobby": self.app.HAS_LOBBY,
            "unfinished": self._unfinished > 0,
            "cleared": self._cleared > 0,
        }
        return applies.get(action, True)

    def set_focus(
        self, widget: Widget | None, scroll_visible: bool = True, from_app_focus: bool = False
    ) -> None:
        """Scroll no further than the focus needs. Textual would put it in the middle."""
        super().set_focus(widget, False, from_app_focus)
        if widget and scroll_visible:
            self.call_after_refresh(widget.scroll_visible, animate=False)

    def on_screen_resume(self, event: events.ScreenResume) -> None:
        self.query_one(GameTabs).fit_underline()

    def on_tabs_tab_activated(self, event: Tabs.TabActivated) -> None:
        if event.tab.id and event.tab.id != self.lineup.rules.name:
            self._change(with_game(self.lineup, self.preferences.settings, event.tab.id))

    def on_form_changed(self, event: Form.Changed) -> None:
        self._change(event.result)

    def on_form_refused(self, event: Form.Refused) -> None:
        self.say(StatusMessage(word_as_sentence(event.error)))

    def on_collapsible_expanded(self, event: Collapsible.Expanded) -> None:
        self.update_view()
        if on_touch_screen():  # Asked of the form, so that it comes after the form's new fields.
            scroll = event.collapsible.scroll_visible
            self.query_one("#folded").call_after_refresh(scroll, animate=False, top=True)

    def on_descendant_focus(self) -> None:
        self._show_focus()

    def on_saved_games_moved(self) -> None:
        self.update_view()

    async def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        await self.run_action(event.option.id or "")

    def on_paste(self, event: events.Paste) -> None:
        self.app.to_library(event.text)

    def action_game(self, step: int) -> None:
        self.query_one(GameTabs).step(step)

    def action_start(self) -> None:
        setup = self.lineup.new_setup()
        reason = why_unplayable(setup)
        if reason:
            self.say(StatusMessage(word_as_sentence(reason)))
        else:
            self.app.start(setup)

    def action_load(self, number: int) -> None:
        slot = self.app.user_data.slots.read(number)
        if slot.save:
            self.app.open_game(slot.save, in_slot=True)
        elif slot.problem:
            self.say(StatusMessage(word_error(slot.problem)))
        else:
            self.say(StatusMessage(self._how_to_fill(number)))

    def action_make_default(self) -> None:
        try:
            self.app.user_data.make_default(self.lineup)
        except StonehallError as error:
            self.say(StatusMessage(word_error(error)))
        else:
            text = _("Saved as the default for {game}.").format(game=word_title(self.lineup.rules))
            self.say(StatusMessage(text, Tone.SUCCESS))

    def action_learn(self) -> None:
        self.app.to_learn()

    def action_library(self) -> None:
        self.app.to_library()

    def action_study(self) -> None:
        from tui.screens.new_study import open_last_study

        open_last_study(self, self.lineup.rules, self.app.to_mode_select)

    def action_new_study(self) -> None:
        from tui.screens.new_study import ask_where_to_begin

        ask_where_to_begin(self, self.lineup.rules, self.app.to_mode_select)

    def action_lobby(self) -> None:
        self.app.to_front_screen()

    def action_unfinished(self) -> None:
        self.app.to_restore()

    def action_cleared(self) -> None:
        self.app.to_restore(cleared=True)

    @property
    def _is_on_more_options(self) -> bool:
        return bool(self.focused and isinstance(self.focused.parent, Collapsible))

    def _places(self) -> list[ButtonSpec]:
        places = {
            "learn": _("Learn"),
            "study": _("Study"),
            "library": _("Library"),
            "lobby": _("Lobby"),
        }
        return [
            ButtonSpec(label, action, self.preferences.key_of(action))
            for action, label in places.items()
            if self.check_action(action, ())
        ]

    def _start_button(self) -> ButtonSpec:
        """Return the button, which names Enter only while that is its key."""
        is_enter_taken = self._is_on_more_options or self.focused is self._saved_games
        key = "" if is_enter_taken else key_name("enter")
        return ButtonSpec(_("Start"), "start", key, primary=True)

    def _show_focus(self) -> None:
        self.query_one("#start", ActionButton).show(self._start_button())
        self.message_line.show(self.message())

    def _how_to_fill(self, number: int) -> str:
        text = _("Slot {number} is empty. To save, use {key} in a game.")
        return text.format(number=number, key=self.preferences.key_or_menu("save"))

    def _change(self, lineup: Lineup) -> None:
        self.lineup = self.app.lineup = lineup
        self.status = None
        self.update_view()
