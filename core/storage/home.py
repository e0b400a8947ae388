"""All that one user keeps on disk, opened for the app or for a command."""

from core.files.folders import Folders
from core.storage.settings.file import change_settings, load_settings
from core.storage.settings.lineup import Lineup
from core.storage.shelf import Shelf
from core.storage.slots import Slots


class Home:
    def __init__(self, folders: Folders) -> None:
        self.folders = folders
        self.settings = load_settings(folders.settings)
        self.shelf = Shelf(folders)
        self.slots = Slots(folders)

    def make_default(self, lineup: Lineup) -> None:
        change_settings(self.folders.settings, lineup.as_settings())
        self.settings = load_settings(self.folders.settings)
