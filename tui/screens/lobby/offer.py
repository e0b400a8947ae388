"""The dialog in which a challenge is put together."""

from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from core.hall.terms import Terms
from core.rules.games import GAMES
from core.rules.position import Colour
from core.storage.settings.lineup import Lineup
from core.storage.settings.settings import Settings
from tui.dialogs.dialog import Dialog, cancel_button
from tui.i18n import _
from tui.screens.game_fields import clock_field, option_fields, start_fields, with_game
from tui.terminal.keymap import key_name
from tui.widgets.buttons import ButtonRow, ButtonSpec
from tui.widgets.form import Field, Form
from tui.widgets.picker import PickerOption
from tui.widgets.text import TextLabel, plain
from tui.wording.errors import word_as_sentence
from tui.wording.games import word_title
from tui.wording.players import word_side_under


class OfferDialog(Dialog[Terms]):
    AUTO_FOCUS = "Picker"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "offer", show=False),
        Binding("up", "app.focus_previous", show=False),
        Binding("down", "app.focus_next", show=False),
    ]
    DEFAULT_CSS = """
    OfferDialog #box { width: 52; }
    OfferDialog #about { min-height: 2; margin-top: 1; }
    """

    def __init__(self, lineup: Lineup, settings: Settings) -> None:
        super().__init__(_("Offer a game"))
        self._lineup, self._settings = lineup, settings
        self._colour: Colour | None = None

    def compose_body(self) -> ComposeResult:
        yield Form(self._fields())
        yield TextLabel(id="about")
        offer = ButtonSpec(_("Offer it"), "offer", key_name("enter"), primary=True)
        yield ButtonRow([offer, cancel_button()], can_focus=False)

    def on_form_changed(self, event: Form.Changed) -> None:
        if event.field.name == "colour":
            self._colour = event.result
        else:
            self._lineup = event.result
        self.query_one(Form).show(self._fields())
        self.on_descendant_focus()

    def on_form_refused(self, event: Form.Refused) -> None:
        self.query_one("#about", TextLabel).show(plain(word_as_sentence(event.error), "$error"))

    def on_descendant_focus(self) -> None:
        field = self.query_one(Form).focused_field
        about = (field and field.about) or _("← → change it, and Space lists the choices.")
        self.query_one("#about", TextLabel).show(plain(about, "$text-muted"))

    def action_offer(self) -> None:
        lineup = self._lineup
        self.dismiss(Terms(lineup.rules, lineup.clock, self._colour, lineup.starts_balanced))

    def _fields(self) -> list[Field]:
        lineup, rules = self._lineup, self._lineup.rules
        games = [PickerOption(plain(word_title(game)), name) for name, game in GAMES.items()]
        sides = [PickerOption(plain(word_side_under(rules, colour)), colour) for colour in Colour]
        by_lot = PickerOption(plain(_("By lot")), None)
        return [
            Field("game", _("Game"), games, rules.name, partial(with_game, lineup, self._settings)),
            *option_fields(lineup),
            clock_field(lineup),
            Field("colour", _("I play"), [by_lot, *sides], self._colour),
            *start_fields(lineup),
        ]
