"""The settings screen. A change shows at once, and is written to the file at once."""

from dataclasses import replace
from functools import partial

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.geometry import Size
from textual.timer import Timer

from core.game.game import Game
from core.game.setup import PERSON, Setup
from core.rules.games import rules_for
from core.table import events as table_events
from core.table.events import TableState
from tui.preferences import Preferences
from tui.screens.board.music import music_commands
from tui.screens.board.picture import add_live_marks
from tui.screens.navigator import Navigator
from tui.screens.page import Page
from tui.screens.settings.rows import ANIMATION, MUSIC, PACE, VOLUME, sections
from tui.terminal.repeats import Press
from tui.widgets.board.cells import cells_of
from tui.widgets.board.flip_animation import FlipAnimation
from tui.widgets.board.view import BoardView
from tui.widgets.choices import SPINNER_WIDTH, Section, label, spinner
from tui.widgets.commands import Command, buttons
from tui.widgets.rows import Row, Sketch, window
from tui.wording.status_message import StatusMessage, Tone

#: A game that has every kind of mark.
_SAMPLE = ("reversi", "f5 d6 c3 d3 c4 f4 f6 f3 e6 e7")
_REPLAYED = 3  # Moves, to show a pace or the animation.
_LABEL_WIDTH = 11
_FORM = Size(_LABEL_WIDTH + SPINNER_WIDTH, 11)
_AROUND = Size(3, 4)  # The gap and the margins; header, message and footer.


class SettingsScreen(Page):
    def __init__(self, go: Navigator, preferences: Preferences, *, over_music: bool) -> None:
        super().__init__(go, preferences, None)
        self._over_music = over_music
        self._as_they_were = {key: preferences.settings.value(key) for key in sections(preferences)}
        self._focus = 0
        rules = rules_for(_SAMPLE[0])
        self._sample = Game.from_moves(Setup(rules, rules.start, (PERSON, PERSON), 0), _SAMPLE[1])
        self._moves_to_come = 0
        self._next_move: Timer | None = None
        self._flipping = FlipAnimation(self, self._paint)
        self._preview = BoardView(rules, cells_of(self._sample), self.look)

    @property
    def _sections(self) -> list[Section]:
        return list(sections(self.preferences).values())

    def heading(self) -> str:
        return "Settings"

    def message(self) -> StatusMessage:
        return self.notice or StatusMessage(self._sections[self._focus].about, Tone.PLAIN)

    def explanation(self) -> tuple[str, ...]:
        more = (
            " The settings file has more, such as the keys: "
            "'stonehall config show' lists them, and 'stonehall config set' changes them."
        )
        return ("A change is saved at once." + more * (not self.go.lobby),)

    def body(self) -> ComposeResult:
        with Horizontal(id="body"):
            with Vertical(id="form"):
                yield Sketch(self._form_rows, id="settings")
                yield Sketch(lambda width, _: buttons(self.own_commands(), width), id="buttons")
            yield self._preview

    def sizes_needed(self) -> list[Size]:
        return [Size(30, 10)]

    def arrange_for(self, size: Size) -> None:
        room = size - _AROUND - Size(_FORM.width, 0)
        if beside := self._preview.fits_in(room):
            self._preview.fit(Size(min(room.width, 60), room.height))
        else:
            room = size - Size(0, _AROUND.height + _FORM.height)
            self._preview.fit(room)
        self._preview.display = self._preview.fits_in(room)
        self.set_class(not beside, "stacked")
        self.set_class(beside and room.height >= 2 * _FORM.height - 2, "roomy")
        self.show_preferences()

    def own_commands(self) -> list[Command]:
        changed = any(
            self.preferences.settings.value(k) != v for k, v in self._as_they_were.items()
        )
        undo = "Put back all that was changed here"
        return [
            Command("enter", "Done", self.go.back, "Go back; Esc does too", in_footer=True),
            Command(self.keys["undo"], "Undo", self._undo, undo, changed, in_footer=True),
        ]

    def settings_command(self) -> list[Command]:
        """Its own place goes to the music's, which may be playing."""
        return music_commands(self.preferences)

    def other_keys(self) -> list[tuple[str, str]]:
        return [("↑ ↓ Tab", "Choose a setting"), ("← → Space", "Change it")]

    def press_other(self, press: Press) -> None:
        section = self._sections[self._focus]
        if press.key in ("up", "down", "tab", "shift+tab"):
            self._step(1 if press.key in ("down", "tab") else -1)
        elif press.key in ("left", "right", "space"):
            step = -1 if press.key == "left" else 1
            self._choose(section, (section.chosen + step) % len(section.items))
        elif press.key == "escape" and not press.repeated:
            self.go.back()

    def on_mouse_scroll_down(self) -> None:
        self._step(1)

    def on_mouse_scroll_up(self) -> None:
        self._step(-1)

    def show_preferences(self) -> None:
        self._paint()
        self.redraw()

    def _step(self, step: int) -> None:
        self._focus_on((self._focus + step) % len(self._as_they_were))

    def _focus_on(self, index: int) -> None:
        self._focus = index
        self.preferences.allow_music(
            self._over_music or self._sections[index].name in (MUSIC, VOLUME)
        )
        self.say(None)

    def _choose(self, section: Section, index: int) -> None:
        self._focus_on([it.name for it in self._sections].index(section.name))
        section.take(index)
        if section.name in (PACE, ANIMATION):
            self._replay_from(_REPLAYED)

    def _undo(self) -> None:
        now = self.preferences.settings.value
        earlier = {key: value for key, value in self._as_they_were.items() if now(key) != value}
        if earlier:
            self.preferences.change(
                earlier, table_events.Notice("All is as it was.", table_events.Tone.PLAIN)
            )
        else:
            self.say(StatusMessage("Nothing to undo: nothing has been changed.", Tone.REFUSAL))

    def _replay_from(self, moves_to_come: int) -> None:
        if self._next_move:
            self._next_move.stop()
        self._moves_to_come = moves_to_come
        self._flipping.stop()
        if moves_to_come < _REPLAYED and self.preferences.animation:
            self._flipping.start()
        if moves_to_come:
            pace = max(self.preferences.settings.seconds("play.pace"), 0.05)
            self._next_move = self.set_timer(pace, lambda: self._replay_from(moves_to_come - 1))
        self._paint()

    def _paint(self) -> None:
        game = self._sample.rewound_to(len(self._sample.history) - self._moves_to_come)
        markers, legal = (
            self.preferences.settings.switch("display.markers"),
            game.position.legal_points,
        )
        cells = self._flipping.apply_to(cells_of(game, markers=markers))
        add_live_marks(cells, TableState(game, markers, examining=legal[0]), legal[-1], None)
        self._preview.show(game.rules, cells, self.look)

    def _form_rows(self, width: int, height: int) -> list[Row]:
        every = self._sections
        gap: list[Row] = [()] * self.has_class("roomy")
        rows: list[Row] = []
        for index in window(len(every), height, self._focus):
            section, focused = every[index], index == self._focus
            name = label(section.name, focused, _LABEL_WIDTH)
            name = replace(name, on_click=partial(self._focus_on, index))
            rows += [[name, *spinner(section, focused, self._choose)], *gap]
        return rows
