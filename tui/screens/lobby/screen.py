"""The lobby: who is here, the open challenges, and the games in play."""

from dataclasses import replace
from functools import partial
from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.geometry import Size

from core.hall.client import HallClient
from core.hall.lobby import Lobby
from core.hall.names import LONGEST
from core.hall.terms import Terms
from tui.dialogs.prompt import PromptDialog
from tui.dialogs.text import TextDialog
from tui.i18n import N_, _, ngettext
from tui.screens.base import BaseScreen
from tui.screens.lobby.entries import OFFER_KEY, EntryKind, EntryList, describe_entry, entries_of
from tui.screens.lobby.guests import guest_list
from tui.screens.lobby.offer import OfferDialog
from tui.terminal.keymap import command, key_name
from tui.widgets.buttons import ButtonRow, ButtonSpec
from tui.widgets.geometry import has_room_for
from tui.widgets.text import FittedText, TextLabel, plain
from tui.widgets.wordmark import Wordmark
from tui.wording.status_message import StatusMessage, Tone

RENAME_KEY = "a"
_WITHDRAW_KEY, _COMPUTER_KEY, _GUESTS_KEY, _KEYS_KEY = "k", "c", "g", "9"
_WIDEST = 100  # Columns, as the stylesheet has it.
_WITH_GUESTS, _WITH_WORDMARK = Size(70, 16), Size(80, 30)


class LobbyScreen(BaseScreen):
    AUTO_FOCUS = "EntryList"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding(
            OFFER_KEY, "offer", N_("Offer"), show=False, tooltip=N_("Challenge whoever accepts")
        ),
        Binding(
            _WITHDRAW_KEY,
            "withdraw",
            N_("Withdraw"),
            show=False,
            tooltip=N_("Take your challenge back"),
        ),
        Binding(
            _COMPUTER_KEY,
            "computer",
            N_("Computer"),
            show=False,
            tooltip=N_("Play the computer, or at one keyboard"),
        ),
        Binding(_GUESTS_KEY, "guests", N_("Guests"), tooltip=N_("List all who are here")),
        command("learn", N_("Learn"), N_("Lessons, puzzles and your progress"), show=True),
        command("library", N_("Library"), N_("Your games, to review"), show=True),
        Binding(RENAME_KEY, "rename", N_("Name"), tooltip=N_("Change your name")),
        Binding(
            _KEYS_KEY,
            "ssh_keys",
            N_("SSH keys"),
            show=False,
            tooltip=N_("Come in from another computer too, or remove a key"),
        ),
    ]
    DEFAULT_CSS = """
    LobbyScreen {
        #body { align: center middle; }
        #hall { width: 100; max-width: 100%; height: 100%; max-height: 40; padding: 1 1 0 1; }
        Wordmark { display: none; margin: 1 2 0 2; }
        #lists { height: 1fr; margin-bottom: 1; }
        EntryList { width: 1fr; height: 100%; }
        #guests { width: 30; margin-left: 1; padding: 0 1; background: $surface; }
        &.roomy Wordmark { display: block; }
        &.compact {
            #hall { padding: 0; }
            #lists { margin: 0; }
            #guests { display: none; }
        }
    }
    """

    def __init__(self, hall: HallClient, status: StatusMessage | None) -> None:
        super().__init__(status)
        self._hall, self._list = hall, EntryList()

    @property
    def _lobby(self) -> Lobby:
        return self._hall.lobby or Lobby({}, [], [], {})

    def heading(self) -> str:
        count = max(len(self._lobby.here), 1)
        guests = ngettext("{count} guest", "{count} guests", count).format(count=count)
        return "   ".join((_("Lobby"), guests))

    def help_text(self) -> list[str]:
        return [
            _(
                "Offer a game, or accept another guest's. While yours waits you can play the "
                "computer: the board changes as soon as it is accepted, and the other game is kept."
            ),
            _(
                "Between guests there are no hints, and an undo or a draw needs both. If you leave "
                "a game, your clock runs on, and you lose unless you come back in the time that "
                "the host allows."
            ),
        ]

    def message(self) -> StatusMessage | None:
        chosen = self._list.chosen
        if not chosen:
            has_entries = bool(entries_of(self._lobby, self._hall.name))
            advice = StatusMessage(_("↑ ↓ choose a game."), Tone.PLAIN) if has_entries else None
            return self.status or advice
        terms = describe_entry(chosen)  # Nobody is to accept terms unseen.
        if self.status:
            return self.status._replace(text=f"{self.status.text}\n{terms}")
        return StatusMessage(terms, Tone.PLAIN)

    def compose_body(self) -> ComposeResult:
        with Vertical(id="body"), Vertical(id="hall"):
            yield Wordmark()
            with Horizontal(id="lists"):
                yield self._list
                with VerticalScroll(id="guests", can_focus=False):
                    yield TextLabel(plain(_("Here"), "bold $accent"), id="here")
                    yield TextLabel(id="names")
            yield ButtonRow(self._buttons(), can_focus=False)

    def fit_to(self, window: Size) -> None:
        self.set_class(not has_room_for(window, _WITH_GUESTS), "compact")
        self.set_class(has_room_for(window, _WITH_WORDMARK), "roomy")
        indent = max(window.width - _WIDEST, 0) // 2 + 1
        self.message_line.styles.padding = (0, indent)

    def update_body(self) -> None:
        self._list.show(entries_of(self._lobby, self._hall.name))
        self.query_one("#names", TextLabel).show(self._guests())
        self.query_one(ButtonRow).show(self._buttons())

    def reword(self) -> None:
        self.query_one("#here", TextLabel).show(plain(_("Here"), "bold $accent"))
        self._list.reword()
        super().reword()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return None if action == "withdraw" and not self._has_challenge else True

    def explain_refusal(self, action: str) -> None:
        self.say(StatusMessage(_("You have offered no game."), Tone.REFUSAL))

    def on_option_list_option_highlighted(self) -> None:
        self.status = None
        self.update_view()

    def on_option_list_option_selected(self) -> None:
        self.action_take()

    def on_paste(self, event: events.Paste) -> None:
        self.app.to_library(event.text)

    def action_take(self) -> None:
        """Accept, resume or watch the chosen entry. A stray Enter must not withdraw a challenge."""
        chosen = self._list.chosen
        if chosen and chosen.kind is EntryKind.CHALLENGE:
            self._hall.accept(chosen.listing.id)
        elif chosen and chosen.kind is not EntryKind.OWN_CHALLENGE:
            self._hall.sit(chosen.listing.id)

    def action_offer(self) -> None:
        def offer(terms: Terms) -> None:
            self.app.lineup = replace(self.app.lineup.with_rules(terms.rules), clock=terms.clock)
            self._hall.offer(terms)
            self.say(None)

        self.ask(OfferDialog(self.app.lineup, self.preferences.settings), offer)

    def action_withdraw(self) -> None:
        self._hall.withdraw()
        self.say(None)

    def action_computer(self) -> None:
        self.app.to_mode_select()

    def action_learn(self) -> None:
        self.app.to_learn()

    def action_library(self) -> None:
        self.app.to_library()

    def action_guests(self) -> None:
        self.app.push_screen(TextDialog(_("Guests"), self._guests(), _GUESTS_KEY))

    def action_rename(self) -> None:
        text = _("You are {name}. A new name has up to {length} characters.")
        self.ask_for_name(text.format(name=self._hall.name, length=LONGEST))

    def action_ssh_keys(self) -> None:
        self._hall.ask_for_keys()

    def ask_for_name(self, text: str) -> None:
        self.app.push_screen(PromptDialog(_("Your name"), text, self._hall.rename))

    @property
    def _has_challenge(self) -> bool:
        return any(self._hall.name in challenge.names for challenge in self._lobby.challenges)

    def _guests(self) -> FittedText:
        return FittedText(partial(guest_list, self._lobby, self._hall.name))

    def _buttons(self) -> list[ButtonSpec]:
        labels = {
            EntryKind.OWN_GAME: _("Resume"),
            EntryKind.CHALLENGE: _("Accept"),
            EntryKind.OTHERS_GAME: _("Watch"),
        }
        chosen, buttons = self._list.chosen, []
        if chosen and chosen.kind in labels:
            buttons.append(ButtonSpec(labels[chosen.kind], "take", key_name("enter"), primary=True))
        if self._has_challenge:
            buttons.append(ButtonSpec(_("Withdraw"), "withdraw", _WITHDRAW_KEY))
        offer = ButtonSpec(_("Offer a game"), "offer", OFFER_KEY)
        return [*buttons, offer, ButtonSpec(_("Play the computer"), "computer", _COMPUTER_KEY)]
