"""What the settings and the terminal decide between them, alike for every screen."""

from collections.abc import Callable, Mapping

from core.errors import StonehallError
from core.files.confinement import is_guest, named_path
from core.storage.settings.keys import AUTO, Value
from core.storage.settings.settings import Settings
from core.storage.user_data import UserData
from core.table.events import Notice, Tone
from tui.music.client import MusicClient, PlaybackRequest
from tui.terminal.display_profile import DisplayProfile
from tui.terminal.environment import over_ssh
from tui.terminal.keymap import Keymap


class Preferences:
    def __init__(self, home: UserData, on_change: Callable[[Notice | None], None]) -> None:
        self._home, self._on_change = home, on_change
        self.look, self.keys = DisplayProfile.of(home.settings), Keymap(home.settings)
        self.music = MusicClient(
            home.folders.logs, lambda text: on_change(Notice(text) if text else None)
        )
        #: Two keys, so that music turned on at the desk does not start on the server.
        self.music_key = "music.play_over_ssh" if over_ssh() else "music.play"
        self.has_music, self._screen_has_music = not is_guest(), False

    @property
    def settings(self) -> Settings:
        return self._home.settings

    @property
    def animation(self) -> bool:
        chosen = self.settings.value("display.animation")
        return not over_ssh() if chosen == AUTO else bool(chosen)

    @property
    def music_on(self) -> bool:
        return self.settings.switch(self.music_key)

    def change(self, values: Mapping[str, Value], notice: Notice | None = None) -> None:
        """At once, and in the settings file."""
        try:
            self._home.change(values)
        except StonehallError as error:
            notice = Notice(f"The change holds only until you quit. {error}")
        self.look = DisplayProfile.of(self.settings)
        self.allow_music(self._screen_has_music)
        self._on_change(notice)

    def toggle_music(self) -> None:
        if self.music.no_device and self.music_on:
            self.music.look_for_device()
            self._on_change(Notice("No sound device was found. Looking again.", Tone.PLAIN))
        elif over_ssh() and not self.music_on:
            text = "Over SSH, the music comes out of the server, and not out of your machine."
            self.change({self.music_key: True}, Notice(text, Tone.PLAIN))
        else:
            self.change({self.music_key: not self.music_on})

    def allow_music(self, allowed: bool) -> None:
        """For a screen that comes to the front to say whether it has music."""
        self._screen_has_music = allowed
        if not self.has_music:
            return
        if file := self.settings.word("music.file"):
            file = str(self._home.folders.settings.parent / named_path(file))
        volume = int(self.settings.value("music.volume"))
        self.music.request(PlaybackRequest(allowed and self.music_on, volume, file))
