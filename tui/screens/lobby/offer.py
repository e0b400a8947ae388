"""The dialog in which a challenge is put together."""

from dataclasses import replace
from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from core.hall.games.conditions import Conditions
from core.hall.games.terms import Terms
from core.rules.games import GAMES
from core.rules.position import Colour
from core.storage.settings.lineup import Lineup
from core.storage.settings.settings import Settings
from tui.dialogs.dialog import Dialog, cancel_button
from tui.i18n import _, pgettext
from tui.screens.game_fields import clock_field, option_fields, start_fields, with_game
from tui.screens.lobby.base import HallScreen
from tui.terminal.keymap import key_name
from tui.widgets.buttons import ButtonRow, ButtonSpec
from tui.widgets.form import Field, Form
from tui.widgets.picker import PickerOption
from tui.widgets.text import TextLabel, plain
from tui.wording.errors import word_as_sentence
from tui.wording.games import word_title
from tui.wording.lobby import word_pace
from tui.wording.players import word_side_under

_DAYS_ON_OFFER = 1, 2, 3, 7, 14


def ask_for_offer(screen: HallScreen, opponent: str | None = None, game: str = "") -> None:
    """Have the user put a challenge together, and make it. The last one's terms come first."""
    app, settings = screen.app, screen.preferences.settings
    lineup = with_game(app.lineup, settings, game or app.lineup.rules.name)
    conditions = app.last_conditions
    if opponent and opponent not in screen.lobby.here and not conditions.is_slow:
        conditions = replace(conditions, days=3)  # Only a slow game can wait for them.

    def offer(terms: Terms) -> None:
        clock = lineup.clock if terms.conditions.is_slow else terms.clock
        app.lineup = replace(app.lineup.with_rules(terms.rules), clock=clock)
        app.last_conditions = terms.conditions
        if opponent:
            app.to_lobby()  # The challenge is listed there, or its refusal said.
        else:
            screen.say(None)
        screen.hall.offer(terms, opponent)

    screen.ask(OfferDialog(lineup, settings, conditions, opponent), offer)


class OfferDialog(Dialog[Terms]):
    AUTO_FOCUS = "Picker"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "offer", show=False),
        Binding("up", "app.focus_previous", show=False),
        Binding("down", "app.focus_next", show=False),
    ]
    DEFAULT_CSS = """
    OfferDialog #box { width: 52; }
    OfferDialog #about { min-height: 3; margin-top: 1; }
    """

    def __init__(
        self, lineup: Lineup, settings: Settings, conditions: Conditions, opponent: str | None
    ) -> None:
        title = _("Challenge {name}").format(name=opponent) if opponent else _("Offer a game")
        super().__init__(title)
        self._lineup, self._settings, self._conditions = lineup, settings, conditions
        self._colour: Colour | None = None

    def compose_body(self) -> ComposeResult:
        yield Form(self._fields())
        yield TextLabel(id="about")
        offer = ButtonSpec(_("Offer it"), "offer", key_name("enter"), primary=True)
        yield ButtonRow([offer, cancel_button()], can_focus=False)

    def on_form_changed(self, event: Form.Changed) -> None:
        if event.field.name == "colour":
            self._colour = event.result
        elif isinstance(event.result, Conditions):
            self._conditions = event.result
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
        lineup, conditions = self._lineup, self._conditions
        clock = None if conditions.is_slow else lineup.clock
        self.dismiss(Terms(lineup.rules, clock, self._colour, lineup.starts_balanced, conditions))

    def _fields(self) -> list[Field]:
        lineup, rules = self._lineup, self._lineup.rules
        games = [PickerOption(plain(word_title(game)), name) for name, game in GAMES.items()]
        sides = [PickerOption(plain(word_side_under(rules, colour)), colour) for colour in Colour]
        by_lot = PickerOption(plain(_("By lot")), None)
        return [
            Field("game", _("Game"), games, rules.name, partial(with_game, lineup, self._settings)),
            *option_fields(lineup),
            clock_field(lineup)._replace(disabled=self._conditions.is_slow),
            Field("colour", _("I play"), [by_lot, *sides], self._colour),
            *start_fields(lineup),
            _rated_field(self._conditions),
            _pace_field(self._conditions),
        ]


def _rated_field(conditions: Conditions) -> Field:
    names = {False: pgettext("game", "Casual"), True: pgettext("game", "Rated")}
    return Field(
        "rated",
        pgettext("of a game", "Kind"),
        [PickerOption(plain(name), value) for value, name in names.items()],
        conditions.rated,
        lambda rated: replace(conditions, rated=rated),
        about=_("A rated game changes both players' ratings."),
    )


def _pace_field(conditions: Conditions) -> Field:
    live = PickerOption(plain(pgettext("game", "Live")), 0)
    return Field(
        "days",
        pgettext("of a game", "Pace"),
        [live, *(PickerOption(plain(word_pace(days)), days) for days in _DAYS_ON_OFFER)],
        conditions.days,
        lambda days: replace(conditions, days=days),
        about=_(
            "A slow game goes on while you are away. Until it ends, you can neither study that "
            "game nor use an engine for it."
        ),
    )
