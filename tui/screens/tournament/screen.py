"""A tournament's standings beside the pairings of a round, over the lobby's chat."""

import time
from collections.abc import Awaitable, Callable
from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.geometry import Size

from core.errors import StonehallError
from core.hall.chat.line import LOBBY
from core.hall.client.client import HallClient
from core.hall.tournaments.tournament import Pairing, Stage
from core.hall.tournaments.view import TournamentListing, TournamentView
from tui.dialogs.confirm import ConfirmDialog
from tui.i18n import N_, _, pgettext
from tui.screens.lobby.base import HallScreen
from tui.screens.lobby.entries import OFFER_KEY
from tui.screens.lobby.entry_list import EntryGroup, EntryList, LobbyEntry
from tui.screens.tournament.entries import pairing_entries, standing_entries, standings_heading
from tui.screens.tournament.export import ask_to_export
from tui.terminal.keymap import command, key_name
from tui.widgets.buttons import ButtonRow, ButtonSpec
from tui.widgets.chat import ChatPane
from tui.widgets.geometry import has_room_for
from tui.widgets.text import FittedText, TextLabel, plain
from tui.wording.errors import word_as_sentence
from tui.wording.status_message import StatusMessage, Tone
from tui.wording.tournaments import (
    explain_tournaments,
    word_plan,
    word_round,
    word_situation,
    word_stage,
)

_WITHDRAW_KEY = "k"
_SIDE_BY_SIDE, _WITH_ALL_FIGURES = Size(70, 18), Size(110, 18)
_ON_PAIRINGS = "on-pairings"  # A CSS class: which list a small window shows.


class TournamentScreen(HallScreen):
    AUTO_FOCUS = ""
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding(OFFER_KEY, "offer", N_("Join"), show=False, tooltip=N_("Play in this tournament")),
        Binding(
            _WITHDRAW_KEY,
            "withdraw",
            N_("Drop out"),
            show=False,
            tooltip=N_("Play no further rounds"),
        ),
        Binding("tab,shift+tab", "other_list", show=False, tooltip=N_("Go to the other list")),
        Binding("left", "round(-1)", show=False, key_display="← →", tooltip=N_("Choose the round")),
        Binding("right", "round(1)", show=False),
        command("export", N_("Export"), N_("Copy the standings or the games"), show=True),
        Binding("escape", "back", N_("Back"), tooltip=N_("Return to the lobby")),
    ]
    DEFAULT_CSS = """
    TournamentScreen {
        #body { align: center middle; }
        #event { width: 120; max-width: 100%; height: 100%; max-height: 44; padding: 1 1 0 1; }
        #plan { color: $text-muted; }
        #lists { height: 3fr; }
        #standings, #pairings { width: 1fr; background: $surface; }
        #pairings { margin-left: 1; }
        #lists TextLabel { height: 1; padding: 0 2; }
        EntryList { height: 1fr; max-height: 100%; scrollbar-size-vertical: 1; }
        EntryList { scrollbar-gutter: stable; }
        ChatPane { height: 1; margin: 1 0; }
        &.has-chat ChatPane { height: 1fr; }
        &.wide #standings { width: 2fr; }
        &.sign-up #pairings { display: none; }
        &.compact {
            #event { padding: 0; }
            #pairings { margin: 0; }
            #plan, #pairings { display: none; }
            ChatPane { height: 1; margin: 0; }
        }
        &.compact.sign-up #plan { display: block; }
        &.compact.on-pairings {
            #standings { display: none; }
            #pairings { display: block; }
        }
        &.compact.chatting {
            #lists, ButtonRow { display: none; }
            ChatPane { height: 1fr; }
        }
    }
    """

    def __init__(
        self, hall: HallClient, listing: TournamentListing, status: StatusMessage | None, round: int
    ) -> None:
        """Round 0 is always the latest. The app has the hall send the tournament's view."""
        super().__init__(hall, status)
        self._listing, self.round = listing, round
        self._standings, self._pairings = EntryList(is_aside=True), EntryList(is_aside=True)
        self._chat = ChatPane(hall.chat, LOBBY, returns_to=self._standings)
        #: Whether there were pairings when a list was last given the focus.
        self._had_pairings: bool | None = None

    @property
    def listing(self) -> TournamentListing:
        self._listing = self.hall.tournaments.listing_of(self._listing.number) or self._listing
        return self._listing

    def heading(self) -> str:
        return "   ".join((self.listing.plan.name, word_stage(self.listing)))

    def help_text(self) -> list[str]:
        return [word_plan(self.listing.plan), *explain_tournaments()]

    def message(self) -> StatusMessage | None:
        chosen = self._chosen
        return self.status or (StatusMessage(chosen.description, Tone.PLAIN) if chosen else None)

    def compose_body(self) -> ComposeResult:
        with Vertical(id="body"), Vertical(id="event"):
            yield TextLabel(id="plan")
            yield TextLabel(id="situation")
            with Horizontal(id="lists"):
                yield Vertical(TextLabel(), self._standings, id="standings")
                yield Vertical(TextLabel(), self._pairings, id="pairings")
            yield self._chat
            yield ButtonRow(self._buttons(), can_focus=False)

    def on_mount(self) -> None:
        self.set_interval(1, self._show_situation)  # For the time to the next round.

    def fit_to(self, window: Size) -> None:
        self.set_class(not has_room_for(window, _SIDE_BY_SIDE), "compact")
        self.set_class(has_room_for(window, _WITH_ALL_FIGURES), "wide")

    def update_body(self) -> None:
        view, own_name, columns = self._view, self.hall.name, self._columns
        self.set_class(not self.listing.round, "sign-up")
        self.query_one("#plan", TextLabel).show(plain(word_plan(self.listing.plan)))
        self._show_situation()
        heading = FittedText(partial(standings_heading, view.standings, columns), 1)
        self.query_one("#standings TextLabel", TextLabel).show(heading)
        round = plain(word_round(view.round) if view.round else "", "bold $accent")
        self.query_one("#pairings TextLabel", TextLabel).show(round)
        rows = standing_entries(view.standings, own_name, columns)
        self._standings.show([EntryGroup("", rows, _("None yet."))])
        self._pairings.show([EntryGroup("", pairing_entries(view.pairings, own_name, self._go_to))])
        if self.hall.tournaments.view and self._had_pairings != bool(view.pairings):
            self._had_pairings = bool(view.pairings)
            if not self._chat.is_open:
                self._focus_on(pairings=bool(self.round) or self._is_in_play)
        self.query_one(ButtonRow).show(self._buttons())

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        listing = self.listing
        offered = {"offer": listing.may_join, "withdraw": listing.may_withdraw}
        offered["round"] = listing.round > 0
        return offered.get(action, True)

    def on_option_list_option_highlighted(self) -> None:
        self.update_view()

    def on_descendant_focus(self) -> None:
        if isinstance(self.focused, EntryList):
            self.set_class(self.focused is self._pairings, _ON_PAIRINGS)
            self._chat.returns_to = self.focused
        self.update_view()

    def on_key(self) -> None:
        self.status = None

    def on_mouse_down(self) -> None:
        self.status = None

    def on_option_list_option_selected(self) -> None:
        self.action_take()

    def action_take(self) -> None:
        chosen = self._chosen
        if chosen and chosen.take:
            chosen.take()

    def action_other_list(self) -> None:
        self._focus_on(pairings=self.listing.round > 0 and not self.has_class(_ON_PAIRINGS))

    def action_round(self, step: int) -> None:
        latest = self.listing.round
        wanted = max((self.round or latest) + step, 1)
        self.round = wanted if wanted < latest else 0
        self.hall.tournaments.follow(self.listing.number, self.round)
        if not self.has_class(_ON_PAIRINGS):
            self._focus_on(pairings=True)

    def action_offer(self) -> None:
        """Join. As in the lobby, this key says that the user wants to play."""
        self.run_worker(self._request(self.hall.tournaments.join))

    def action_withdraw(self) -> None:
        def withdraw(_yes: bool = True) -> None:
            self.run_worker(self._request(self.hall.tournaments.withdraw))

        if self.listing.stage is Stage.SIGN_UP:
            withdraw()
            return
        text = _("You forfeit a game in which you have not moved yet. You can join again later.")
        title = _("Withdraw from the tournament?")
        self.ask(ConfirmDialog(title, text, _word_withdraw()), withdraw)

    def action_export(self) -> None:
        ask_to_export(self, self.listing)

    def action_back(self) -> None:
        self.app.to_lobby()

    @property
    def _view(self) -> TournamentView:
        return self.hall.tournaments.view or TournamentView([], 0, [])

    @property
    def _is_in_play(self) -> bool:
        is_decided = all(pairing.score for pairing in self._view.pairings)
        return not (is_decided or self.listing.stage.is_over)

    @property
    def _columns(self) -> int | None:
        """How many of a standing's figures there is room for, or None for all."""
        if not self.listing.round:
            return 0
        if self.has_class("compact"):
            return 1
        return None if self.has_class("wide") else 2

    @property
    def _chosen(self) -> LobbyEntry | None:
        return self._pairings.chosen or self._standings.chosen

    def _show_situation(self) -> None:
        ends_at = self._view.next_round_at
        seconds = None if ends_at is None else ends_at - time.monotonic()
        text = word_situation(self.listing, self._view.standings, seconds)
        for label in self.query("#situation").results(TextLabel):
            label.show(plain(text))

    def _focus_on(self, *, pairings: bool) -> None:
        """Go to one of the lists, at the user's own entry."""
        entry_list = self._pairings if pairings else self._standings
        self.set_class(pairings, _ON_PAIRINGS)
        self.set_focus(entry_list)
        for entry in entry_list.entries.values():
            if entry.is_urgent:
                entry_list.choose(entry.id)

    def _go_to(self, pairing: Pairing) -> None:
        self.app.round_left_at = {pairing.id: self.round}
        self.hall.sit(pairing.id)

    async def _request(self, request: Callable[[int], Awaitable[None]]) -> None:
        try:
            await request(self.listing.number)
        except StonehallError as error:
            self.say(StatusMessage(word_as_sentence(error)))

    def _buttons(self) -> list[ButtonSpec]:
        listing, chosen, buttons = self.listing, self._chosen, []
        is_compact = self.has_class("compact")
        if chosen and chosen.verb:
            buttons.append(ButtonSpec(chosen.verb, "take", key_name("enter"), primary=True))
        if listing.may_join:
            buttons.append(ButtonSpec(_("Join"), "offer", OFFER_KEY, primary=True))
        if is_compact and listing.round:
            other = _("Standings") if self.has_class(_ON_PAIRINGS) else _("Pairings")
            buttons.append(ButtonSpec(other, "other_list"))
        if listing.round > 1 and (self.has_class(_ON_PAIRINGS) or not is_compact):
            earlier = ButtonSpec(pgettext("round", "Earlier"), "round(-1)", "←")
            later = ButtonSpec(pgettext("round", "Later"), "round(1)", "→")
            arrows = [ButtonSpec(button.key, button.action) for button in (earlier, later)]
            buttons += arrows if is_compact else [earlier, later]
        if listing.may_withdraw:
            buttons.append(ButtonSpec(_word_withdraw(), "withdraw", _WITHDRAW_KEY))
        return [*buttons, ButtonSpec(_("Back"), "back", key_name("escape"))]


def _word_withdraw() -> str:
    return pgettext("from a tournament", "Withdraw")
