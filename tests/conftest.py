import pytest
from hypothesis import settings

from core.files.folders import Folders

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=30, database=None)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def folders(tmp_path, monkeypatch):
    """Every test has a user of its own, with an ordinary terminal, and no sound."""
    home = tmp_path / "home"
    home.mkdir()
    monkeypatch.setenv("STONEHALL_HOME", str(home))
    monkeypatch.setenv("LC_ALL", "C.UTF-8")
    monkeypatch.setenv("TERM", "xterm-256color")
    monkeypatch.setenv("STONEHALL_SOUND", "none")
    for name in ("NO_COLOR", "COLORTERM", "SSH_CONNECTION", "SSH_CLIENT", "SSH_TTY"):
        monkeypatch.delenv(name, raising=False)
    return Folders.under(home)
