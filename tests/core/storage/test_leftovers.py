import os

from core.hall.hall import Hall
from core.hall.house_rules import HouseRules
from core.storage.autosave import Autosave
from core.storage.leftovers import delete_leftovers
from core.storage.library.export_file import export
from core.storage.save import Save
from tests.games import game_of, leave_unfinished

ABANDONED = ".stonehall-999999996-0123abcd.tmp"


def abandon_in(*folders):
    for folder in folders:
        folder.mkdir(parents=True, exist_ok=True)
        (folder / ABANDONED).touch()


def files_in(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_abandoned_files_go_from_every_folder_that_is_written_to_and_nothing_else(
    folders, tmp_path
):
    folders = folders._replace(settings=tmp_path / "config" / "settings.toml")
    leave_unfinished(folders, game_of("f5"))
    before = files_in(tmp_path)
    abandon_in(*(folders.data / name for name in ("", "slots", "finished", "reviews")))
    abandon_in(folders.settings.parent, *(folders.data / "unfinished").iterdir())
    delete_leftovers(folders)
    assert files_in(tmp_path) == before


def test_an_empty_game_folder_and_a_lock_file_go_unless_new_or_in_use(folders):
    live = Autosave(folders)
    live.record(Save(game_of("f5")))
    (live.folder / "game.json").unlink()
    games, locks = folders.data / "unfinished", folders.data / "open"
    abandon_in(games / "killed.1")
    (locks / "finished.1.lock").touch()
    delete_leftovers(folders)
    assert (games / "killed.1").exists() and (locks / "finished.1.lock").exists()
    for path in (*games.iterdir(), *locks.iterdir()):
        os.utime(path, (0, 0))
    delete_leftovers(folders)
    assert list(games.iterdir()) == [live.folder]
    assert [path.stem for path in locks.iterdir()] == [live.folder.name]


def test_an_export_deletes_what_a_killed_one_left_in_its_folder(folders):
    abandon_in(folders.data)
    path = export(b"f5", str(folders.data / "game.txt"))
    assert list(folders.data.iterdir()) == [path]


async def test_a_hall_deletes_its_abandoned_files_when_it_opens(folders):
    abandon_in(folders.data, folders.data / "guests", folders.data / "games")
    Hall(folders.data, HouseRules())
    assert [path.name for path in files_in(folders.data)] == ["club.sqlite"]
