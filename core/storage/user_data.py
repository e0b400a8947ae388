"""All that one user keeps on disk, opened for the app or for a command."""

from collections.abc import Mapping
from dataclasses import replace

from core.files.folders import Folders
from core.protocols.external_engine import ExternalEngineConfig
from core.rules.names import fold
from core.storage.settings.file import change_settings, load_settings
from core.storage.settings.keys import Value, find_key
from core.storage.settings.lineup import Lineup
from core.storage.slots import Slots
from core.storage.unfinished import UnfinishedGames


class UserData:
    """One user's settings, unfinished games and slots."""

    def __init__(self, folders: Folders) -> None:
        self.folders = folders
        self.settings = load_settings(folders.settings)
        self.unfinished_games = UnfinishedGames(folders)
        self.slots = Slots(folders)

    def read_engines(self) -> tuple[ExternalEngineConfig, ...]:
        """Read the engines again. One that the file has lost is kept, since a side may name it."""
        engines = (*self.settings.engines, *load_settings(self.folders.settings).engines)
        by_name = {fold(engine.name): engine for engine in engines}
        self.settings = replace(self.settings, engines=tuple(by_name.values()))
        return self.settings.engines

    def make_default(self, lineup: Lineup) -> None:
        """Store a lineup as the one to offer first. Raises `SettingsFileError`."""
        changes = lineup.as_settings()
        change_settings(self.folders.settings, changes)
        self.settings = self.settings.with_values({str(key): new for key, new in changes.items()})

    def change(self, values: Mapping[str, Value]) -> None:
        """Change settings. After a `SettingsFileError` they still hold until the program ends."""
        self.settings = self.settings.with_values(values)
        changes = {find_key(dotted): value for dotted, value in values.items()}
        change_settings(self.folders.settings, changes)
