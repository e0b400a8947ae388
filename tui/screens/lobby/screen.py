"""The lobby: who is here, the open challenges, and the games in play."""

from dataclasses import replace
from functools import partial

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.geometry import Size

from core.hall.client import HallClient
from core.hall.lobby import Lobby
from core.hall.names import LONGEST
from core.hall.terms import Terms
from core.storage.settings.lineup import Lineup
from tui import wording
from tui.preferences import Preferences
from tui.screens.dialogs import Prompt, Reading
from tui.screens.lobby import lists
from tui.screens.lobby.lists import Deed, Entry
from tui.screens.lobby.offer import OfferBox
from tui.screens.navigator import Navigator
from tui.screens.page import Page
from tui.terminal.repeats import Press
from tui.widgets.commands import Command, buttons
from tui.widgets.rows import Row, Sketch, holds
from tui.widgets.wordmark import wordmark
from tui.wording.status_message import StatusMessage, Tone

_WITH_GUESTS, _WITH_WORDMARK = Size(70, 16), Size(80, 30)
_EXPLANATION = (
    "Offer a game, or accept another guest's. While yours waits you can play the computer: the "
    "board changes as soon as it is accepted, and the other game is kept.",
    "Between guests there are no hints, and an undo or a draw needs both. If you leave a game, "
    "your clock runs on, and you lose unless you come back in the time that the host allows.",
)


class LobbyScreen(Page):
    def __init__(
        self,
        go: Navigator,
        preferences: Preferences,
        visit: HallClient,
        lineup: Lineup,
        notice: StatusMessage | None,
    ) -> None:
        super().__init__(go, preferences, notice)
        self._visit, self._lineup = visit, lineup
        self._entries: list[Entry] = []
        self._chosen_id = ""

    @property
    def _lobby(self) -> Lobby:
        return self._visit.lobby or Lobby({}, [], [])

    @property
    def _chosen(self) -> Entry | None:
        return next((it for it in self._entries if it.listed.id == self._chosen_id), None)

    def heading(self) -> str:
        return f"Lobby   {wording.count(max(len(self._lobby.here), 1), 'guest')}"

    def body(self) -> ComposeResult:
        with Vertical(id="body"), Vertical(id="hall"):
            yield Sketch(lambda _, height: wordmark(height, self.look.ascii_only), id="wordmark")
            with Horizontal(id="lists"):
                yield Sketch(self._entry_rows, id="entries")
                yield Sketch(self._guest_rows, id="guests")
            yield Sketch(lambda width, _: buttons(self._buttons(), width), id="buttons")
            yield self.side_message

    def sizes_needed(self) -> list[Size]:
        return [Size(30, 12)]

    def arrange_for(self, size: Size) -> None:
        self.put_message_aside(True)
        self.set_class(not holds(size, _WITH_GUESTS), "compact")
        self.set_class(holds(size, _WITH_WORDMARK), "roomy")
        self.redraw()

    def show_preferences(self) -> None:
        """If the chosen entry goes, none is chosen, or Enter might take one that was never read."""
        was_empty, self._entries = (
            not self._entries,
            lists.entries_of(self._lobby, self._visit.name),
        )
        if was_empty and self._entries:
            self._chosen_id = self._entries[0].listed.id
        self.redraw()

    def message(self) -> StatusMessage | None:
        if chosen := self._chosen:
            about = StatusMessage(
                lists.about(chosen), Tone.PLAIN
            )  # Nobody is to accept terms unseen.
            return (
                replace(self.notice, text=f"{self.notice.text}\n{about.text}")
                if self.notice
                else about
            )
        return self.notice or StatusMessage("↑ ↓ choose a game." * bool(self._entries), Tone.PLAIN)

    def explanation(self) -> tuple[str, ...]:
        return _EXPLANATION

    def own_commands(self) -> list[Command]:
        shown = self._buttons()
        others = [
            Command(
                "w", "Withdraw", self._withdraw, "Take your challenge back", self._has_challenge
            ),
            Command("g", "Guests", self._show_guests, "List all who are here", in_footer=True),
            Command("l", "Library", self.go.to_library, "Your games, to review", in_footer=True),
            Command("n", "Name", self.ask_for_name, "Change your name", in_footer=True),
        ]
        return [*shown, *others]

    def other_keys(self) -> list[tuple[str, str]]:
        return [("↑ ↓", "Choose a game or a challenge")]

    def press_other(self, press: Press) -> None:
        if press.key in ("up", "down", "tab", "shift+tab"):
            self._step(1 if press.key in ("down", "tab") else -1)
        elif press.key == "paste":
            self.go.to_library(press.text)

    def on_mouse_scroll_down(self) -> None:
        self._step(1)

    def on_mouse_scroll_up(self) -> None:
        self._step(-1)

    @property
    def _has_challenge(self) -> bool:
        return any(it.action is Deed.WITHDRAW for it in self._entries)

    def _buttons(self) -> list[Command]:
        """A stray Enter must not take a challenge back, so that has a key of its own."""
        commands = [
            *[Command("w", "Withdraw", self._withdraw)] * self._has_challenge,
            Command("o", "Offer a game", self._ask_for_terms, "Challenge whoever accepts"),
            Command(
                "c",
                "Play the computer",
                self.go.to_mode_select,
                "Play the computer, or at one keyboard",
            ),
        ]
        if (chosen := self._chosen) and chosen.action is not Deed.WITHDRAW:
            act = self._visit.accept if chosen.action is Deed.ACCEPT else self._visit.sit
            take = partial(act, chosen.listed.id)
            return [
                Command(
                    "enter", chosen.action.value, take, f"{chosen.action.value} the chosen game"
                ),
                *commands,
            ]
        return commands

    def _step(self, by: int) -> None:
        if entries := self._entries:
            at = entries.index(self._chosen) + by if self._chosen else 0
            self._choose(entries[min(max(at, 0), len(entries) - 1)])

    def _choose(self, entry: Entry) -> None:
        self._chosen_id = entry.listed.id
        self.say(None)

    def _click(self, entry: Entry) -> None:
        self.press(Press("enter")) if entry == self._chosen else self._choose(entry)

    def _withdraw(self) -> None:
        self._visit.withdraw()
        self.say(
            None
            if self._has_challenge
            else StatusMessage("You have offered no game.", Tone.REFUSAL)
        )

    def _ask_for_terms(self) -> None:
        def offer(terms: Terms) -> None:
            self._lineup = replace(self._lineup.with_rules(terms.rules), clock=terms.clock)
            self._visit.offer(terms)
            self.say(None)

        settings, typing_key = self.preferences.settings, self.keys["other_value"]
        self.app.push_screen(OfferBox(self._lineup, settings, typing_key, offer))

    def ask_for_name(self, refusal: str = "") -> None:
        text = f"You are {self._visit.name}. A new name has up to {LONGEST} characters."
        self.app.push_screen(Prompt("Your name", refusal or text, self._visit.rename))

    def _show_guests(self) -> None:
        self.app.push_screen(Reading("Guests", lambda width: self._guest_rows(width, 0)[1:], "g"))

    def _entry_rows(self, width: int, height: int) -> list[Row]:
        return lists.entry_rows(self._entries, self._chosen, (width, height), self._click)

    def _guest_rows(self, width: int, height: int) -> list[Row]:
        return lists.guest_rows(self._lobby, self._visit.name, width, height)
