"""Where a user's files are."""

import os
from pathlib import Path
from typing import NamedTuple

from core.files.reasons import os_reason


class Folders(NamedTuple):
    """A user's data folder, settings file and log folder."""

    data: Path
    settings: Path
    logs: Path
    #: For a guest of a hall, the file of its finished games, which they may read.
    club_games: Path | None = None

    @classmethod
    def under(cls, home: Path) -> "Folders":
        """Put everything in one folder."""
        return cls(home, home / "settings.toml", home / "logs")

    @classmethod
    def of_user(cls) -> "Folders":
        """Return the system's usual places, unless STONEHALL_HOME names a folder."""
        home = os.environ.get("STONEHALL_HOME")
        if home:
            return cls.under(Path(home).expanduser().absolute())
        from platformdirs import PlatformDirs

        user = PlatformDirs("stonehall", appauthor=False)
        return cls(user.user_data_path, user.user_config_path / "settings.toml", user.user_log_path)


def cause(error: OSError) -> str:
    """Return `os_reason` in English, such as `no space left on device`, for a log."""
    return str(os_reason(error))


def cache_folder() -> Path:
    """Return the folder for what can be made again. STONEHALL_HOME does not move it."""
    folder = os.environ.get("STONEHALL_CACHE")
    if folder:
        return Path(folder).expanduser()
    from platformdirs import user_cache_path

    return user_cache_path("stonehall", appauthor=False)
