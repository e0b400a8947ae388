"""Where a user's files are."""

import os
from dataclasses import dataclass
from pathlib import Path

from core.files.reasons import os_reason


@dataclass(frozen=True)
class Folders:
    data: Path
    settings: Path
    logs: Path

    @classmethod
    def under(cls, home: Path) -> "Folders":
        return cls(home, home / "settings.toml", home / "logs")

    @classmethod
    def of_user(cls) -> "Folders":
        if home := os.environ.get("STONEHALL_HOME"):
            return cls.under(Path(home).expanduser().absolute())
        from platformdirs import PlatformDirs

        user = PlatformDirs("stonehall", appauthor=False)
        return cls(user.user_data_path, user.user_config_path / "settings.toml", user.user_log_path)


def cause(error: OSError) -> str:
    """Return `os_reason` in English, such as `no space left on device`, for a log."""
    return str(os_reason(error))


def cache_folder() -> Path:
    """For what can be made again. It is the same whatever STONEHALL_HOME says."""
    if folder := os.environ.get("STONEHALL_CACHE"):
        return Path(folder).expanduser()
    from platformdirs import user_cache_path

    return user_cache_path("stonehall", appauthor=False)
