import gc
import os

import pytest
from filelock import FileLock
from hypothesis import settings

from core.files.folders import Folders
from core.strategies.strategy import Waiting

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=30, database=None)
settings.load_profile("quick")
gc.set_threshold(200_000)  # As the command does.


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


@pytest.fixture(scope="session", autouse=True)
def engine_cache(tmp_path_factory):
    """One for the whole run, and not the user's, so that every run compiles what it tests."""
    base = tmp_path_factory.getbasetemp()
    shared = base.parent if "PYTEST_XDIST_WORKER" in os.environ else base
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("STONEHALL_CACHE", str(shared / "cache"))
        yield shared / "cache"


@pytest.fixture(scope="session")
def engine(engine_cache):
    """Also for a test that needs only the cache to be filled."""
    from core.engines.reversi.master import prepare

    with FileLock(engine_cache.with_suffix(".lock")):  # One worker compiles for all.
        return prepare(Waiting())


@pytest.fixture(scope="session")
def rows_engine(engine_cache):
    from core.engines.k_in_a_row.master import prepare

    with FileLock(engine_cache.with_suffix(".rows-lock")):
        return prepare(Waiting())
