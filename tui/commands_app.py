"""What the app does on every screen: its common commands, and showing changed preferences."""

from collections.abc import Mapping
from pathlib import Path
from typing import ClassVar

from textual import events
from textual.actions import ActionParseResult
from textual.binding import ActiveBinding, Binding, BindingType
from textual.dom import DOMNode
from textual.geometry import Offset

from core.storage.user_data import UserData
from tui.i18n import N_, _, current_language, use_stand_ins
from tui.preferences import Preferences
from tui.screens.base import BaseScreen
from tui.terminal.display_profile import DisplayProfile
from tui.terminal.environment import on_touch_screen
from tui.terminal.keymap import command, key_name, keymap_for
from tui.terminal.probe import TraitsFound
from tui.terminal.repeats import HELD_SECONDS
from tui.terminal.terminal_app import TerminalApp
from tui.terminal.traits import TerminalTraits
from tui.widgets.text import plain
from tui.wording.status_message import StatusMessage


class AppWithCommands(TerminalApp):
    TITLE = "Stonehall"
    CSS_PATH = Path(__file__).with_name("app.tcss")
    BINDINGS: ClassVar[list[BindingType]] = [
        command("settings", N_("Settings"), N_("Theme, glyphs, pace and more"), show=True),
        command("message", N_("Message"), N_("Show the whole of the message")),
        command("redraw", N_("Redraw"), N_("Draw the whole screen again")),
        command("menu", N_("Menu"), N_("List what can be done now"), show=True),
        command("help", N_("Help"), N_("Rules and keys"), show=True),
        command("quit", N_("Quit"), N_("Leave; ^c does too"), show=True),
        Binding("ctrl+c", "quit", show=False, priority=True),
    ]

    def __init__(self, user_data: UserData) -> None:
        traits = TerminalTraits.from_environment()
        super().__init__(DisplayProfile.of(user_data.settings, traits))
        self.traits = traits
        if self.page:
            from tui.wording.browser import IN_A_BROWSER, ON_A_TOUCH_SCREEN

            use_stand_ins(ON_A_TOUCH_SCREEN if on_touch_screen() else IN_A_BROWSER)
        self.user_data = user_data
        self.preferences = Preferences(user_data, self.show_preferences)
        self._shown_language = current_language()

    @property
    def main_screens(self) -> list[BaseScreen]:
        """The open screens that are not dialogs, the topmost last."""
        return [screen for screen in self.screen_stack if isinstance(screen, BaseScreen)]

    def on_mount(self) -> None:
        self.set_keymap(keymap_for(self.preferences.keys))

    def on_traits_found(self, event: TraitsFound) -> None:
        self.traits = event.traits
        self.show_preferences(None)

    def accepts_input(self, event: events.Event) -> bool:
        """Refuse all but quitting while the top screen is too small to show any effect."""
        if not self.screen.has_class("too-small"):
            return True
        return isinstance(event, events.Key) and self.is_quit_key(event)

    def meant_by_tap(self, at: Offset) -> Offset:
        from tui.screens.tap_targets import meant_by_tap

        return meant_by_tap(self.screen, at)

    def is_quit_key(self, key: events.Key) -> bool:
        return key.key == "ctrl+c" or key_name(key.key) == self.preferences.key_of("quit")

    def repeat_seconds(self, key: events.Key) -> float:
        """Let quick taps on undo each count. Held down, it still counts once."""
        seconds = super().repeat_seconds(key)
        if not seconds:
            return seconds
        active = self.screen.active_bindings.get(key.key)
        return HELD_SECONDS if active and active.binding.id in ("undo", "take_back") else seconds

    def show_preferences(self, status: StatusMessage | None) -> None:
        """Bring every screen up to date with the preferences, which have changed."""
        profile = DisplayProfile.of(self.user_data.settings, self.traits)
        if profile != self.profile:
            self.change_profile(profile)
            for screen in self.main_screens:
                screen.fit_to(self.size)  # The sizes that a board can take go by its glyphs.
        if self._shown_language != current_language():
            self._shown_language = current_language()
            for screen in self.main_screens:
                screen.reword()
        for screen in self.main_screens:
            screen.update_view()
        if status and self.main_screens:
            self.main_screens[-1].say(status)

    async def run_action(
        self,
        action: "str | ActionParseResult",
        default_namespace: DOMNode | None = None,
        namespaces: Mapping[str, DOMNode] | None = None,
    ) -> bool:
        """Run an action. If it is dimmed, have the screen say why."""
        was_run = await super().run_action(action, default_namespace, namespaces)
        if not was_run and isinstance(self.screen, BaseScreen) and isinstance(action, str):
            is_screen_action = default_namespace is self.screen or action.startswith("screen.")
            if is_screen_action:
                self.screen.explain_refusal(action.removeprefix("screen."))
        return was_run

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        screen = self.screen
        if action == "message":
            return isinstance(screen, BaseScreen) and screen.message_line.is_cut_short
        if action == "settings":
            return isinstance(screen, BaseScreen) and screen.OFFERS_SETTINGS
        return True

    def action_menu(self) -> None:
        from tui.dialogs.commands import menu_for

        async def run(chosen: ActiveBinding | None) -> None:
            if chosen:
                await self.run_action(chosen.binding.action, chosen.node)

        self.push_screen(menu_for(self.screen), run)

    def action_help(self) -> None:
        from tui.dialogs.commands import help_for

        screen = self.main_screens[-1]
        paragraphs = [screen.heading()] if screen.is_heading_cut_short else []
        paragraphs += screen.help_text()
        self.push_screen(help_for(screen, paragraphs, self.preferences.key_of("help")))

    def action_message(self) -> None:
        from tui.dialogs.text import TextDialog

        message = self.main_screens[-1].message_line.message
        if message:
            opened_by = self.preferences.key_of("message")
            self.push_screen(TextDialog(_("Message"), plain(message.text), opened_by))
