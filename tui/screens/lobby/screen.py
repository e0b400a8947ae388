"""The lobby: the challenges, the games in play, who is here, and their chat."""

from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.geometry import Size

from core.hall.chat.line import LOBBY
from core.hall.client.client import HallClient
from core.hall.lobby.lobby import LobbyListing
from core.hall.members.names import LONGEST
from tui.dialogs.prompt import PromptDialog
from tui.i18n import N_, _, ngettext
from tui.screens.lobby.base import HallScreen
from tui.screens.lobby.entries import OFFER_KEY, groups_of
from tui.screens.lobby.entry_list import EntryList, LobbyEntry
from tui.screens.lobby.guests import guests_of
from tui.screens.lobby.offer import ask_for_offer
from tui.terminal.keymap import command, key_name
from tui.widgets.buttons import ButtonRow, ButtonSpec
from tui.widgets.chat import ChatPane
from tui.widgets.geometry import has_room_for
from tui.widgets.wordmark import Wordmark
from tui.wording.status_message import StatusMessage, Tone

RENAME_KEY = "a"
_WITHDRAW_KEY, _COMPUTER_KEY, _MEMBERS_KEY, _KEYS_KEY = "k", "c", "g", "9"
_WIDEST = 110  # Columns, as the stylesheet has it.
_WITH_GUESTS, _WITH_WORDMARK = Size(70, 18), Size(80, 34)


class LobbyScreen(HallScreen):
    AUTO_FOCUS = "#entries"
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
        command("decline", N_("Decline"), N_("Say no to the challenge")),
        Binding(
            _COMPUTER_KEY,
            "computer",
            N_("Computer"),
            show=False,
            tooltip=N_("Play the computer, or at one keyboard"),
        ),
        Binding(
            _COMPUTER_KEY,
            "two_people",
            "",
            show=False,
            tooltip=N_("Play at one keyboard"),
        ),
        Binding(
            _MEMBERS_KEY,
            "members",
            N_("Members"),
            tooltip=N_("The leaderboard and profiles; challenge or mute someone"),
        ),
        command("learn", N_("Learn"), N_("Lessons, puzzles and your progress"), show=True),
        command("library", N_("Library"), N_("Your games: study, import and export"), show=True),
        Binding(RENAME_KEY, "rename", N_("Name"), tooltip=N_("Change your name")),
        Binding(
            _KEYS_KEY,
            "ssh_keys",
            N_("Keys and browsers"),
            show=False,
            tooltip=N_("Come in from another device too, or shut one out"),
        ),
    ]
    DEFAULT_CSS = """
    LobbyScreen {
        #body { align: center middle; }
        #hall { width: 110; max-width: 100%; height: 100%; max-height: 44; padding: 1 1 0 1; }
        Wordmark { display: none; margin: 1 2 0 2; }
        #lists { height: 2fr; }
        #entries { width: 1fr; height: 100%; }
        #guests { width: 30; height: 100%; margin-left: 1; }
        ChatPane { height: 1; margin: 1 0; }
        &.has-chat ChatPane { height: 1fr; }
        & > MessageLine { height: 3; }
        &.roomy Wordmark { display: block; }
        &.compact {
            #hall { padding: 0; }
            #guests { display: none; }
            ChatPane { height: 1; margin: 0; }
        }
        &.compact.touch ChatPane { margin: 1 0; }
        &.compact.touch.has-chat ChatPane { height: 1fr; }
        &.compact.chatting {
            #lists, ButtonRow { display: none; }
            ChatPane { height: 1fr; }
        }
    }
    """

    def __init__(self, hall: HallClient, status: StatusMessage | None) -> None:
        super().__init__(hall, status)
        self._entries, self._guests = EntryList("entries"), EntryList("guests", is_aside=True)
        self._chat = ChatPane(hall.chat, LOBBY, returns_to=self._entries)

    def heading(self) -> str:
        count = max(len(self.lobby.here), 1)
        guests = ngettext("{count} guest", "{count} guests", count).format(count=count)
        return "   ".join((_("Lobby"), guests))

    def help_text(self) -> list[str]:
        return [
            _(
                "Offer a game, or accept another guest's. While yours waits you can play another: "
                "the board changes as soon as it is accepted, and the other game is kept."
            ),
            _(
                "Between guests nothing helps you, and an undo or a draw needs both. If you leave "
                "a game, your clock runs on, and you lose unless you come back in the time that "
                "the host allows."
            ),
            _("A slow game has days for each move, and you can leave it whenever you like."),
        ]

    def message(self) -> StatusMessage | None:
        chosen = self._chosen
        if not chosen:
            advice = StatusMessage(_("↑ ↓ choose a game."), Tone.PLAIN)
            return self.status or (advice if self._entries.entries else None)
        if self.status:  # Nobody is to accept terms unseen.
            return self.status._replace(text=f"{self.status.text}\n{chosen.description}")
        return StatusMessage(chosen.description, Tone.PLAIN)

    def compose_body(self) -> ComposeResult:
        with Vertical(id="body"), Vertical(id="hall"):
            yield Wordmark()
            with Horizontal(id="lists"):
                yield self._entries
                yield self._guests
            yield self._chat
            yield ButtonRow(self._buttons(), can_focus=False)

    def fit_to(self, window: Size) -> None:
        self.set_class(not has_room_for(window, _WITH_GUESTS), "compact")
        self.set_class(has_room_for(window, _WITH_WORDMARK), "roomy")
        indent = max(window.width - _WIDEST, 0) // 2 + 1
        self.message_line.styles.padding = (0, indent)

    def update_body(self) -> None:
        self._entries.show(groups_of(self))
        self._guests.show([guests_of(self)])
        self.query_one(ButtonRow).show(self._buttons())

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action in ("computer", "two_people"):
            return (action == "computer") is self.app.has_engines
        if action == "decline":
            return self._challenge_to_decline is not None
        return None if action == "withdraw" and not self._challenge_to_withdraw else True

    def explain_refusal(self, action: str) -> None:
        if action == "withdraw" and self.hall.own_challenges:
            self.say(StatusMessage(_("Choose one of your challenges first."), Tone.REFUSAL))
        elif action == "withdraw":
            self.say(StatusMessage(_("You have offered no game."), Tone.REFUSAL))

    def on_option_list_option_highlighted(self) -> None:
        self.status = None
        self.update_view()

    def on_descendant_focus(self) -> None:
        self.update_view()

    def on_option_list_option_selected(self) -> None:
        self.action_take()

    def on_paste(self, event: events.Paste) -> None:
        self.app.to_library(event.text)

    def action_take(self) -> None:
        chosen = self._chosen
        if chosen and chosen.take:
            chosen.take()

    def action_offer(self) -> None:
        ask_for_offer(self)

    def action_withdraw(self) -> None:
        if self._challenge_to_withdraw:
            self.hall.withdraw(self._challenge_to_withdraw.id)
            self.say(None)

    def action_decline(self) -> None:
        if self._challenge_to_decline:
            self.hall.turn_down(self._challenge_to_decline.id)
            self.say(None)

    def action_computer(self) -> None:
        self.app.to_mode_select()

    def action_two_people(self) -> None:
        self.app.to_mode_select()

    def action_learn(self) -> None:
        self.app.to_learn()

    def action_library(self) -> None:
        self.app.to_library()

    def action_members(self) -> None:
        self.app.to_members(self.hall.name, self.game_of_ratings)

    def action_rename(self) -> None:
        text = _("You are {name}. A new name has up to {length} characters.")
        self.ask_for_name(text.format(name=self.hall.name, length=LONGEST))

    def action_ssh_keys(self) -> None:
        self.hall.ask_for_keys()

    def ask_for_name(self, text: str) -> None:
        self.app.push_screen(PromptDialog(_("Your name"), text, self.hall.rename))

    @property
    def _chosen(self) -> LobbyEntry | None:
        return (self._guests if self.focused is self._guests else self._entries).chosen

    @property
    def _challenge_to_withdraw(self) -> LobbyListing | None:
        """The user's only challenge, or else the one of theirs that is chosen."""
        own = self.hall.own_challenges
        return own[0] if len(own) == 1 else self._chosen_among(own)

    @property
    def _challenge_to_decline(self) -> LobbyListing | None:
        return self._chosen_among(self.hall.challenges_received)

    def _chosen_among(self, challenges: list[LobbyListing]) -> LobbyListing | None:
        chosen = self._chosen
        return next((each for each in challenges if chosen and each.id == chosen.id), None)

    def _buttons(self) -> list[ButtonSpec]:
        chosen, buttons = self._chosen, []
        if chosen and chosen.verb:
            buttons.append(ButtonSpec(chosen.verb, "take", key_name("enter"), primary=True))
        if self._challenge_to_decline:
            buttons.append(ButtonSpec(_("Decline"), "decline", self.preferences.key_of("decline")))
        elif self._challenge_to_withdraw:
            buttons.append(ButtonSpec(_("Withdraw"), "withdraw", _WITHDRAW_KEY))
        offer = ButtonSpec(_("Offer a game"), "offer", OFFER_KEY)
        alone = ButtonSpec(_("Play the computer"), "computer", _COMPUTER_KEY)
        if not self.app.has_engines:
            alone = ButtonSpec(_("Play at one keyboard"), "two_people", _COMPUTER_KEY)
        return [*buttons, offer, alone]
