"""The club's members: a leaderboard for each game, beside the profile of the chosen one."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.geometry import Size
from textual.widgets import OptionList

from core.errors import StonehallError
from core.hall.client.client import HallClient
from core.hall.ratings.profile import Member, Profile, ranked
from core.rules.games import GAMES
from tui.i18n import N_, _, ngettext, pgettext
from tui.screens.lobby.base import HallScreen
from tui.screens.lobby.entries import OFFER_KEY
from tui.screens.lobby.entry_list import EntryGroup, EntryList, LobbyEntry
from tui.screens.lobby.offer import ask_for_offer
from tui.screens.lobby.profile import ProfilePanel
from tui.terminal.keymap import key_name
from tui.widgets.buttons import ButtonRow, ButtonSpec
from tui.widgets.game_tabs import GameTabs
from tui.widgets.geometry import has_room_for
from tui.wording.errors import word_as_sentence
from tui.wording.lobby import word_activity
from tui.wording.status_message import StatusMessage, Tone
from tui.wording.text import join_list, join_sentences

_MUTE_KEY = "8"
_SIDE_BY_SIDE = Size(70, 18)


class MembersScreen(HallScreen):
    AUTO_FOCUS = "#members"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding(
            OFFER_KEY, "offer", N_("Challenge"), show=False, tooltip=N_("Offer this member a game")
        ),
        Binding(
            _MUTE_KEY,
            "mute",
            N_("Mute"),
            show=False,
            tooltip=N_("Hide this member's chat and challenges, or show them again"),
        ),
        Binding("left", "game(-1)", show=False, key_display="← →", tooltip=N_("Choose the game")),
        Binding("right", "game(1)", show=False),
        Binding("escape", "back", N_("Back"), tooltip=N_("Return to the lobby")),
    ]
    DEFAULT_CSS = """
    MembersScreen {
        #body { align: center middle; }
        #club { width: 110; max-width: 100%; height: 100%; max-height: 44; padding: 1 1 0 1; }
        #lists { height: 1fr; margin-bottom: 1; }
        #members { width: 2fr; height: 100%; }
        ProfilePanel { width: 3fr; margin-left: 1; }
        &.compact {
            #club { padding: 0; }
            #lists, ProfilePanel { margin: 0; }
            ProfilePanel { display: none; }
        }
        &.compact.in-profile {
            #members, GameTabs { display: none; }
            ProfilePanel { display: block; }
        }
    }
    """

    def __init__(self, hall: HallClient, name: str, game: str) -> None:
        """`name` is of the member who is chosen at first."""
        super().__init__(hall)
        self._first_name, self._members = name, list[Member]()
        self._tabs, self._list = GameTabs(game), EntryList("members")
        self._panel = ProfilePanel(hall)
        self._profile: Profile | None = None
        self._tabs.can_focus = False

    def heading(self) -> str:
        count = len(self._members)
        members = ngettext("{count} member", "{count} members", count).format(count=count)
        return "   ".join((_("Leaderboard"), members))

    def help_text(self) -> list[str]:
        return [
            _(
                "Each game has its own Glicko-2 rating, which begins at 1500. A rated game counts "
                "once both players have moved. A question mark says that a rating is still "
                "uncertain."
            )
        ]

    def message(self) -> StatusMessage | None:
        chosen = (self._panel.games if self.has_class("in-profile") else self._list).chosen
        return self.status or (StatusMessage(chosen.description, Tone.PLAIN) if chosen else None)

    def compose_body(self) -> ComposeResult:
        with Vertical(id="body"), Vertical(id="club"):
            yield self._tabs
            with Horizontal(id="lists"):
                yield self._list
                yield self._panel
            yield ButtonRow(self._buttons(), can_focus=False)

    def on_mount(self) -> None:
        self.run_worker(self._load_members())

    def on_screen_resume(self, event: events.ScreenResume) -> None:
        self._tabs.fit_underline()

    def fit_to(self, window: Size) -> None:
        self.set_class(not has_room_for(window, _SIDE_BY_SIDE), "compact")

    def update_body(self) -> None:
        self._list.show(self._groups())
        if self._profile:
            self._panel.show(self._profile)
        self.query_one(ButtonRow).show(self._buttons())

    def reword(self) -> None:
        self._tabs.reword()
        super().reword()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action not in ("offer", "mute") or self._other_member is not None

    def on_tabs_tab_activated(self) -> None:
        self._choice_changed()

    def on_option_list_option_highlighted(self, event: OptionList.OptionHighlighted) -> None:
        if event.option_list is self._list:
            self._choice_changed()
        else:
            self.update_view()

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        game = self._panel.games.chosen
        if event.option_list is self._list:
            self.action_profile()
        elif game and game.take:
            game.take()

    def on_descendant_focus(self) -> None:
        self.set_class(self.focused is self._panel.games, "in-profile")
        self.update_view()

    def action_game(self, step: int) -> None:
        self._tabs.step(step)

    def action_profile(self) -> None:
        self.add_class("in-profile")
        self.set_focus(self._panel.games)

    def action_back(self) -> None:
        if self.has_class("in-profile"):
            self.remove_class("in-profile")
            self.set_focus(self._list)
        else:
            self.app.to_lobby()

    def action_offer(self) -> None:
        ask_for_offer(self, self._other_member, self._tabs.active)

    def action_mute(self) -> None:
        name = self._other_member
        if name:
            self.run_worker(self._set_muted(name, name not in self.hall.personal.muted))

    @property
    def _other_member(self) -> str | None:
        """The name of the chosen member, unless that is the user."""
        chosen = self._list.chosen
        return chosen.id if chosen and chosen.id != self.hall.name else None

    def _choice_changed(self) -> None:
        self.status = None
        self.update_view()
        if self._list.chosen:
            self.run_worker(
                self._load_profile(self._list.chosen.id), group="profile", exclusive=True
            )

    async def _load_members(self) -> None:
        with self._saying_any_refusal():
            self._members = await self.hall.members()
            self.update_view()
            self._list.choose(self._first_name)
            self._choice_changed()

    async def _load_profile(self, name: str) -> None:
        with self._saying_any_refusal():
            self._profile = await self.hall.profile(name, self._tabs.active)
            self.update_view()

    async def _set_muted(self, name: str, is_muted: bool) -> None:
        with self._saying_any_refusal():
            await self.hall.chat.set_muted(name, is_muted)

    @contextmanager
    def _saying_any_refusal(self) -> Iterator[None]:
        try:
            yield
        except StonehallError as error:
            self.say(StatusMessage(word_as_sentence(error)))

    def _groups(self) -> list[EntryGroup]:
        game, here = self._tabs.active or next(iter(GAMES)), self.lobby.here
        rated = ranked(self._members, game)
        others = [member for member in self._members if game not in member.ratings]
        others.sort(key=lambda member: (member.name not in here, member.name.casefold()))
        places = [
            self._entry(member.name, f"{place}. ", str(member.ratings[game]))
            for place, member in enumerate(rated, 1)
        ]
        return [
            EntryGroup(_("Rated"), places),
            EntryGroup(_("Not rated yet"), [self._entry(member.name) for member in others]),
        ]

    def _entry(self, name: str, place: str = "", rating: str = "") -> LobbyEntry:
        activity = self.lobby.here.get(name)
        state = pgettext("member", "here") if activity else ""
        doing = word_activity(activity) if activity else pgettext("member", "away")
        description = _("{clause}.").format(clause=join_list((name, doing)))
        if name in self.hall.personal.muted:
            state = pgettext("member", "muted")
            muted = _("You see neither their chat nor their challenges. They are not told.")
            description = join_sentences(description, muted)
        if name == self.hall.name:
            state = pgettext("guest", "you")
        return LobbyEntry(
            name, place + name, f"{state} {rating:5}" if rating else state, description
        )

    def _buttons(self) -> list[ButtonSpec]:
        name, buttons = self._other_member, []
        if name:
            mute = _("Unmute") if name in self.hall.personal.muted else _("Mute")
            buttons.append(ButtonSpec(_("Challenge"), "offer", OFFER_KEY, primary=True))
            buttons.append(ButtonSpec(mute, "mute", _MUTE_KEY))
        if self.has_class("compact") and not self.has_class("in-profile"):
            buttons.append(ButtonSpec(_("Profile"), "profile", key_name("enter")))
        return [*buttons, ButtonSpec(_("Back"), "back", key_name("escape"))]
