"""Mode select: the game, who plays it, and the slots."""

from collections.abc import Callable
from functools import partial

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.geometry import Size

from core.errors import StonehallError
from core.game.game import Game
from core.storage.settings.lineup import Lineup
from core.storage.slots import NUMBERS
from core.storage.user_data import UserData
from tui.preferences import Preferences
from tui.screens.dialogs import Prompt
from tui.screens.mode_select.compact import compact_rows
from tui.screens.mode_select.form import BUTTONS, LEAPS, SLOTS, Form, question_for
from tui.screens.mode_select.lists import choice_rows, slot_rows, strategy_rows
from tui.screens.navigator import Navigator
from tui.screens.page import Page
from tui.terminal import palette
from tui.terminal.keymap import key_name
from tui.terminal.repeats import Press
from tui.widgets.board.cells import cells_of
from tui.widgets.board.view import BoardView
from tui.widgets.choices import Section
from tui.widgets.commands import Command, buttons
from tui.widgets.rows import Row, Sketch, Span, holds
from tui.widgets.scroll import Scroll
from tui.widgets.wordmark import wordmark
from tui.wording.rules import explain_rules
from tui.wording.status_message import StatusMessage, Tone

_PREVIEW_ROOM, _FULL_FORM = Size(28, 11), Size(79, 23)


class ModeSelectScreen(Page):
    def __init__(
        self,
        go: Navigator,
        preferences: Preferences,
        home: UserData,
        lineup: Lineup,
        notice: StatusMessage | None,
    ) -> None:
        super().__init__(go, preferences, notice)
        self._home, self._slots = home, home.slots.all()
        self._buttons = self._make_buttons()
        self._form = Form(lineup, home.settings, [button.label for button in self._buttons])
        self._scroll = Scroll(self.redraw)
        game = self._previewed()
        self._preview = BoardView(game.rules, cells_of(game), self.look)

    def heading(self) -> str:
        return "New game"

    def body(self) -> ComposeResult:
        with Vertical(id="body"), Vertical(id="form"):
            with Horizontal(id="welcome"):
                yield Sketch(
                    lambda _, height: wordmark(height, self.look.ascii_only), id="wordmark"
                )
                yield self._preview
            yield Sketch(self._choice_rows, id="choices")
            yield Sketch(self._strategy_rows, id="sides")
            yield Sketch(lambda width, _: self._slot_rows(width), id="slots")
            yield Sketch(self._button_rows, id="buttons")

    def sizes_needed(self) -> list[Size]:
        return [Size(30, 12)]

    def arrange_for(self, size: Size) -> None:
        self._form.compact = not holds(size, _FULL_FORM)
        self.set_class(self._form.compact, "compact")
        self.set_class(size.width >= 80 and size.height >= 36, "roomy")
        self._fit_preview()
        self.redraw()

    def _choice_rows(self, width: int, height: int) -> list[Row]:
        form, choose, other_value = self._form, self._choose, self._other_value
        if form.compact:
            return compact_rows(form, choose, other_value, self._slot_rows(width), width, height)
        return choice_rows(form, choose, other_value, width)

    def _strategy_rows(self, width: int, height: int) -> list[Row]:
        return strategy_rows(self._form, self._choose, self._scroll, height, self.look)

    def _slot_rows(self, width: int) -> list[Row]:
        return slot_rows(self._form, self._slots, self._load, width)

    def _fit_preview(self) -> None:
        self._preview.fit(_PREVIEW_ROOM)
        self._preview.crop_to(_PREVIEW_ROOM)

    def own_commands(self) -> list[Command]:
        loads = [
            Command(str(n), f"Slot {n}", partial(self._load, n), f"Load the game in slot {n}")
            for n in NUMBERS
        ]
        onward = partial(self.press_other, Press("tab"))
        tab = Command("tab", "Next part", onward, "Go to the next part", in_footer=True)
        typed = [
            Command(
                self.keys["other_value"],
                "Other value",
                partial(self._ask_for, section),
                "Type a value",
            )
            for section in self._form.choices
            if section.take_typed and section.name == self._form.focus
        ]
        return [*self._buttons, tab, *typed, *loads]

    def explanation(self) -> tuple[str, ...]:
        return explain_rules(self._form.lineup.rules)

    def other_keys(self) -> list[tuple[str, str]]:
        return [
            ("← → ↑ ↓", "Choose within a part, or leave it"),
            ("Home End", "The weakest strategy, or the strongest"),
        ]

    def press_in_view(self, press: Press) -> None:
        """Enter starts the game, except on a slot or a button."""
        form = self._form
        if press.steers:
            self.press_other(press)
        elif press.key not in ("enter", "space") or form.focus not in (SLOTS, BUTTONS):
            super().press_in_view(press)
        elif form.focus == BUTTONS:
            self._buttons[form.button].answer(press)
        elif not press.repeated:
            self._load(NUMBERS[form.slot])

    def press_other(self, press: Press) -> None:
        if press.key in ("up", "down", "left", "right", "tab", "shift+tab"):
            self._change(partial(self._form.steer, press.key))
        elif press.key == "paste":
            self.go.to_library(press.text)
        elif press.key in LEAPS:
            self._change(partial(self._form.leap, press.key))

    def on_mouse_scroll_down(self) -> None:
        self.press_other(Press("down")) if self._form.compact else self._scroll.move(1)

    def on_mouse_scroll_up(self) -> None:
        self.press_other(Press("up")) if self._form.compact else self._scroll.move(-1)

    def _make_buttons(self) -> list[Command]:
        keep = "Write this choice to the settings"
        commands = [
            Command("enter", "Start", self._start, "Start the game shown", in_footer=True),
            Command(self.keys["make_default"], "Make default", self._make_default, keep),
        ]
        library = "Your games: review, import and export"
        commands.append(Command(self.keys["library"], "Library", self.go.to_library, library))
        if self.go.lobby:
            commands.append(
                Command(self.keys["lobby"], "Lobby", self.go.lobby, "Play other guests")
            )
        unfinished, cleared = self._home.unfinished_games.counts()
        if unfinished:
            resume = "Resume an unfinished game"
            commands.append(
                Command(
                    self.keys["unfinished"], f"{unfinished} unfinished", self.go.to_restore, resume
                )
            )
        if cleared:
            show = partial(self.go.to_restore, cleared=True)
            commands.append(
                Command(self.keys["cleared"], "Cleared", show, "Bring back a cleared game")
            )
        return commands

    def _button_rows(self, width: int, height: int) -> list[Row]:
        focused = self._form.button if self._form.focus == BUTTONS else None
        return buttons(self._buttons, width, focused)

    def _choose(self, section: Section, index: int) -> None:
        if section.enabled:
            self._change(partial(self._form.choose, section, index))
        else:
            text = f"A person plays {section.name} in this mode, so it takes no strategy."
            self.say(StatusMessage(text, Tone.PLAIN))

    def _change(self, change: Callable[[], None]) -> None:
        try:
            change()
        except StonehallError as error:
            self.say(StatusMessage(str(error)))
        else:
            self.notice = None
            self.show_preferences()

    def _other_value(self, section: Section) -> Span:
        key = key_name(self.keys["other_value"])
        hint = f" other ({key})" if key and section.name == self._form.focus else " other…"
        return Span(hint, palette.KEY, partial(self._ask_for, section))

    def _ask_for(self, section: Section) -> None:
        def take(text: str) -> None:
            assert section.take_typed
            section.take_typed(text)
            self._form.focus, self.notice = section.name, None
            self.show_preferences()

        self.app.push_screen(Prompt(section.name, question_for(section), take))

    def show_preferences(self) -> None:
        game = self._previewed()
        self._preview.show(game.rules, cells_of(game), self.look)
        self._fit_preview()
        self.redraw()

    def _previewed(self) -> Game:
        save = self._slots[self._form.slot].save if self._form.focus == SLOTS else None
        return save.game if save else Game.replay(self._form.lineup.new_setup())

    def _start(self) -> None:
        self.go.start(self._form.lineup.new_setup())

    def _load(self, number: int) -> None:
        self._slots = self._home.slots.all()
        slot = self._slots[NUMBERS.index(number)]
        if slot.save:
            self.go.load(slot.save)
        else:
            empty = f"Slot {number} is empty. To save, use {self.keys.mention('save')} in a game."
            self.say(StatusMessage(str(slot.problem or empty)))

    def _make_default(self) -> None:
        lineup = self._form.lineup
        try:
            self._home.make_default(lineup)
        except StonehallError as error:
            self.say(StatusMessage(str(error)))
        else:
            self.say(StatusMessage(f"Saved as the default for {lineup.rules.title}.", Tone.SUCCESS))
