import pytest

from core.storage import sqlite_file
from core.storage.database.database import FILE_NAME, GameDatabase


@pytest.fixture(autouse=True)
def without_waiting_for_the_disk(monkeypatch):
    monkeypatch.setattr(sqlite_file, "_SETTINGS", ("synchronous = OFF",))


@pytest.fixture
def database(tmp_path):
    return GameDatabase(tmp_path / "data" / FILE_NAME)
