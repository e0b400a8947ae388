"""The settings, keys and music that all screens share."""

from collections.abc import Callable, Mapping

from core.errors import StonehallError
from core.files.confinement import is_guest, named_path
from core.storage.settings.keys import AUTO, Value
from core.storage.settings.settings import Settings
from core.storage.user_data import UserData
from tui import language
from tui.i18n import _
from tui.music.client import MusicClient, PlaybackRequest
from tui.terminal.environment import on_touch_screen, over_ssh
from tui.terminal.keymap import key_name
from tui.wording.errors import word_error
from tui.wording.status_message import StatusMessage, Tone


class Preferences:
    def __init__(
        self, user_data: UserData, on_change: Callable[[StatusMessage | None], None]
    ) -> None:
        self._user_data, self._on_change = user_data, on_change
        #: Each command's key. They stay as they are until the next start.
        self.keys = user_data.settings.bindings
        self.music = MusicClient(user_data.folders.logs, self._music_changed)
        #: Two keys, so that music turned on at the desk does not start on the server.
        self.music_key = "music.play_over_ssh" if over_ssh() else "music.play"
        self.has_music, self._screen_has_music = not is_guest(), False

    @property
    def settings(self) -> Settings:
        return self._user_data.settings

    @property
    def animation(self) -> bool:
        chosen = self.settings.value("display.animation")
        return not over_ssh() if chosen == AUTO else bool(chosen)

    @property
    def music_on(self) -> bool:
        return self.settings.switch(self.music_key)

    def key_of(self, command: str) -> str:
        """Return the name of a command's key, such as `^z`. It is empty if there is none."""
        return key_name(self.keys[command])

    def key_or_menu(self, command: str) -> str:
        """Return the name of a command's key or else "the menu", to follow "use" in a sentence."""
        key = "" if on_touch_screen() else self.key_of(command)
        return key or _("the menu")

    def change(self, values: Mapping[str, Value], status: StatusMessage | None = None) -> None:
        """Change settings at once, and in the settings file."""
        if language.SETTING in values:
            language.follow_settings(self.settings.with_values(values))
        try:
            self._user_data.change(values)
        except StonehallError as error:
            text = _("The change holds only until you quit. {problem}")
            status = StatusMessage(text.format(problem=word_error(error)))
        self.allow_music(self._screen_has_music)
        self._on_change(status)

    def toggle_music(self) -> None:
        if self.music.no_device and self.music_on:
            self.music.look_for_device()
            text = _("No sound device was found. Looking again.")
            self._on_change(StatusMessage(text, Tone.PLAIN))
        elif over_ssh() and not self.music_on:
            text = _("Over SSH, the music comes out of the server, and not out of your machine.")
            self.change({self.music_key: True}, StatusMessage(text, Tone.PLAIN))
        else:
            self.change({self.music_key: not self.music_on})

    def allow_music(self, allowed: bool) -> None:
        """Note whether the screen in front has music, and start or stop it to suit."""
        self._screen_has_music = allowed
        if not self.has_music:
            return
        file = self.settings.word("music.file")
        if file:
            file = str(self._user_data.folders.settings.parent / named_path(file))
        volume = int(self.settings.value("music.volume"))
        self.music.request(PlaybackRequest(allowed and self.music_on, volume, file))

    def _music_changed(self, problem: str | None) -> None:
        self._on_change(StatusMessage(problem) if problem else None)
