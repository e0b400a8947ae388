"""The box in which a challenge is put together."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from core.errors import StonehallError
from core.hall.terms import Terms
from core.rules.position import Colour
from core.storage.settings.lineup import Lineup
from core.storage.settings.settings import Settings
from tui.screens.dialogs import CANCEL, Dialog, Prompt
from tui.screens.mode_select.compact import compact_rows
from tui.screens.mode_select.form import Form, question_for
from tui.terminal import palette
from tui.terminal.keymap import key_name
from tui.terminal.repeats import Press
from tui.widgets.choices import Section
from tui.widgets.commands import Command, buttons
from tui.widgets.rows import Row, Span, wrapped
from tui.wording.players import word_side_under

_COLOURS = (None, *Colour)


class _TermsForm(Form):
    def __init__(self, lineup: Lineup, settings: Settings) -> None:
        super().__init__(lineup, settings, ())
        self.focus, self._colour = "Game", 0

    @property
    def terms(self) -> Terms:
        return Terms(self.lineup.rules, self.lineup.clock, _COLOURS[self._colour])

    @property
    def choices(self) -> list[Section]:
        names = ("By lot", *(word_side_under(self.lineup.rules, side) for side in Colour))
        return [*self.game_choices, Section("I play", names, self._colour, self._take_colour)]

    @property
    def sides(self) -> list[Section]:
        return []

    @property
    def sections(self) -> list[Section]:
        return self.choices

    def _take_colour(self, index: int) -> None:
        self._colour = index


class OfferBox(Dialog):
    def __init__(
        self, lineup: Lineup, settings: Settings, typing_key: str, offer: Callable[[Terms], None]
    ) -> None:
        super().__init__("Offer a game")
        self._form, self._typing_key, self._offer = _TermsForm(lineup, settings), typing_key, offer
        self._problem = ""

    def press_in_view(self, press: Press) -> None:
        form = self._form
        focused = next(it for it in form.choices if it.name == form.focus)
        if press.key in ("up", "down", "left", "right", "tab", "shift+tab"):
            self._change(partial(form.steer, press.key))
        elif press.means(self._typing_key) and focused.take_typed:
            self._ask_for(focused)
        elif answer := next((it for it in self._answers if press.means(it.key)), None):
            answer.answer(press)

    def draw(self, width: int, room: int) -> Sequence[Row]:
        below = [
            *(wrapped(self._problem, width, palette.BAD) or [()]),
            *buttons(self._answers, width),
        ]
        rows = compact_rows(self._form, self._choose, self._other, [], width, room - len(below))
        return [*rows, *below]

    @property
    def _answers(self) -> list[Command]:
        offer = partial(self.close, lambda: self._offer(self._form.terms))
        return [Command("enter", "Offer it", offer), replace(CANCEL, run=self.close)]

    def _choose(self, section: Section, index: int) -> None:
        self._change(partial(self._form.choose, section, index))

    def _change(self, change: Callable[[], None]) -> None:
        try:
            self._problem = ""
            change()
        except StonehallError as error:
            self._problem = str(error)
        self._box.redraw()

    def _other(self, section: Section) -> Span:
        key = key_name(self._typing_key) * (section.name == self._form.focus)
        return Span(
            f" other ({key})" if key else " other…", palette.KEY, partial(self._ask_for, section)
        )

    def _ask_for(self, section: Section) -> None:
        def take(text: str) -> Callable[[], None]:
            assert section.take_typed
            section.take_typed(text)
            return self._box.redraw

        self.app.push_screen(Prompt(section.name, question_for(section), take))
