"""Mode select: the game, who plays it, and the slots."""

from collections.abc import Callable
from functools import partial

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.geometry import Size

from core.errors import StonehallError
from core.game.game import Game
from core.storage.home import Home
from core.storage.settings.lineup import Lineup
from core.storage.slots import NUMBERS
from core.table.events import Notice, Tone
from tui.screens.dialogs import Prompt
from tui.screens.mode_select.form import BUTTONS, SLOTS, Form, Section
from tui.screens.mode_select.lists import choice_rows, slot_rows, strategy_rows
from tui.screens.navigator import Navigator
from tui.screens.page import Page
from tui.terminal.repeats import Press
from tui.widgets.board.cells import cells_of
from tui.widgets.board.view import BoardView
from tui.widgets.commands import Command, buttons
from tui.widgets.rows import Row, Sketch
from tui.widgets.wordmark import wordmark

_PREVIEW_ROOM = Size(28, 11)
_EXAMPLES = {
    "Clock": ", such as 10m+5s: ten minutes, and five seconds more for each move",
    "Size": ", such as 13 or 12x8",
}


class ModeSelectScreen(Page):
    def __init__(
        self, go: Navigator, home: Home, lineup: Lineup, notice: Notice | None, ascii_only: bool
    ) -> None:
        super().__init__(go, notice, ascii_only)
        self._home, self._slots = home, home.slots.all()
        self._buttons = self._make_buttons()
        self._form = Form(lineup, home.settings, [button.label for button in self._buttons])
        game = self._previewed()
        self._preview = BoardView(game.rules, cells_of(game), ascii_only=ascii_only)

    def heading(self) -> str:
        return "New game"

    def body(self) -> ComposeResult:
        form, choose, ascii_only = self._form, self._choose, self.ascii_only
        with Vertical(id="body"), Vertical(id="form"):
            with Horizontal(id="welcome"):
                yield Sketch(lambda _, height: wordmark(height, ascii_only), id="wordmark")
                yield self._preview
            yield Sketch(lambda width, _: choice_rows(form, choose, self._ask_for, width))
            yield Sketch(lambda _, rows: strategy_rows(form, choose, rows, ascii_only), id="sides")
            yield Sketch(lambda width, _: slot_rows(form, self._slots, self._load, width))
            yield Sketch(self._button_rows, id="buttons")

    def arrange_for(self, size: Size) -> None:
        self.set_class(size.width >= 80 and size.height >= 36, "roomy")
        self._fit_preview()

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
            Command("ctrl+t", "Other value", partial(self._ask_for, section), "Type a value")
            for section in self._form.choices
            if section.take_typed and section.name == self._form.focus
        ]
        return [*self._buttons, tab, *typed, *loads]

    def explanation(self) -> tuple[str, ...]:
        return self._form.lineup.rules.explanation

    def other_keys(self) -> list[tuple[str, str]]:
        return [("← → ↑ ↓", "Choose within a part, or leave it")]

    def press(self, press: Press) -> None:
        """Enter starts the game, except on a slot or a button."""
        form = self._form
        if press.steers:
            self.press_other(press)
        elif press.key not in ("enter", "space") or form.focus not in (SLOTS, BUTTONS):
            super().press(press)
        elif form.focus == BUTTONS:
            self._buttons[form.button].answer(press)
        elif not press.repeated:
            self._load(NUMBERS[form.slot])

    def press_other(self, press: Press) -> None:
        if press.key in ("up", "down", "left", "right", "tab", "shift+tab"):
            self._change(partial(self._form.steer, press.key))

    def _make_buttons(self) -> list[Command]:
        keep = "Write this choice to the settings"
        commands = [
            Command("enter", "Start", self._start, "Start the game shown", in_footer=True),
            Command("ctrl+s", "Make default", self._make_default, keep, in_footer=True),
        ]
        unfinished, cleared = self._home.shelf.counts()
        if unfinished:
            resume = "Resume an unfinished game"
            commands.append(
                Command("ctrl+u", f"{unfinished} unfinished", self.go.to_restore, resume)
            )
        if cleared:
            show = partial(self.go.to_restore, cleared=True)
            commands.append(Command("ctrl+k", "Cleared", show, "Bring back a cleared game"))
        return commands

    def _button_rows(self, width: int, height: int) -> list[Row]:
        focused = self._form.button if self._form.focus == BUTTONS else None
        return buttons(self._buttons, width, focused)

    def _choose(self, section: Section, index: int) -> None:
        if section.enabled:
            self._change(partial(self._form.choose, section, index))
        else:
            text = f"A person plays {section.name} in this mode, so it takes no strategy."
            self.say(Notice(text, Tone.PLAIN))

    def _change(self, change: Callable[[], None]) -> None:
        try:
            change()
        except StonehallError as error:
            self.say(Notice(str(error)))
        else:
            self._show()

    def _ask_for(self, section: Section) -> None:
        def take(text: str) -> None:
            assert section.take_typed
            section.take_typed(text)
            self._form.focus = section.name
            self._show()

        example = _EXAMPLES.get(section.name, "")
        self.app.push_screen(Prompt(section.name, f"Type a value{example}.", take))

    def _show(self) -> None:
        game = self._previewed()
        self._preview.show(game.rules, cells_of(game))
        self._fit_preview()
        self.say(None)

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
            empty = f"Slot {number} is empty. During a game, ^s saves to a slot."
            self.say(Notice(str(slot.problem or empty)))

    def _make_default(self) -> None:
        lineup = self._form.lineup
        try:
            self._home.make_default(lineup)
        except StonehallError as error:
            self.say(Notice(str(error)))
        else:
            self.say(Notice(f"Saved as the default for {lineup.rules.title}.", Tone.SUCCESS))
