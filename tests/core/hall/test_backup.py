import shutil
import sqlite3
import tarfile
from contextlib import closing

import pytest

from core.errors import StonehallError
from core.hall import backup
from core.hall.backup import back_up
from tests.games import DATA, eventually
from tests.hall import an_evening, play


def restored(archive, folder):
    with tarfile.open(archive) as tar:
        for member in filter(tarfile.TarInfo.isfile, tar):
            path = folder / member.name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(tar.extractfile(member).read())
    return folder / "hall"


async def test_a_restored_hall_has_its_names_invitations_and_games(tmp_path):
    folder, archive = tmp_path / "hall", tmp_path / "hall.tar.gz"
    async with an_evening(folder) as evening:
        ann, bob = await evening.pair(moves="f5 d6")
        code, _ = evening.hall.club.invitations.make("Cy", 60)
        back_up(folder, archive)
        await play(ann, bob, "c3")
    async with an_evening(restored(archive, tmp_path / "elsewhere")) as evening:
        ann = await evening.comes("ann", "another name")
        ann.visit.sit(ann.visit.games[0].id)
        await eventually(lambda: ann.moves == "f5 d6")
        assert (ann.visit.name, evening.hall.club.invitations.find(code).name) == ("ann", "Cy")


@pytest.mark.parametrize("files_before_the_end", range(5))
def test_a_game_that_ends_during_a_backup_is_in_play_or_in_both_libraries(
    tmp_path, monkeypatch, files_before_the_end
):
    folder = shutil.copytree(DATA / "hall-1", tmp_path / "hall")
    (game,) = (folder / "games").iterdir()
    (folder / "host_key").touch()
    (folder / "logs").touch()
    add, added = backup._add, []

    def add_while_the_game_ends(*arguments):
        if len(added) == files_before_the_end:
            for guest in ("ann", "bob"):
                (folder / "guests" / guest / "finished").mkdir(parents=True)
                shutil.copy(game, folder / "guests" / guest / "finished" / f"hall-{game.name}")
            game.unlink()
        added.append(arguments)
        return add(*arguments)

    monkeypatch.setattr(backup, "_add", add_while_the_game_ends)
    back_up(folder, tmp_path / "hall.tar.gz")
    copy = restored(tmp_path / "hall.tar.gz", tmp_path / "copy")
    assert not game.exists()
    in_play, finished = copy.glob("games/*"), copy.glob("guests/*/finished/*")
    assert (len(list(in_play)), len(list(finished))) in [(1, 0), (0, 2)]


@pytest.mark.parametrize("moved_to", ["finished/g1.json", "unfinished/g1.other/game.json"])
def test_a_guests_own_game_that_moves_during_a_backup_is_there_once(
    tmp_path, monkeypatch, moved_to
):
    home, add = tmp_path / "hall/guests/ann", backup._add
    game = home / "unfinished/g1.owner/game.json"
    game.parent.mkdir(parents=True)
    game.touch()

    def add_and_move(tar, path, folder):
        was_added = add(tar, path, folder)
        if path == game:
            (home / moved_to).parent.mkdir()
            game.rename(home / moved_to)
        return was_added

    monkeypatch.setattr(backup, "_add", add_and_move)
    assert back_up(tmp_path / "hall", tmp_path / "hall.tar.gz") == 1
    assert (home / moved_to).exists()


def test_a_database_is_copied_without_a_transaction_that_is_under_way(tmp_path):
    folder = tmp_path / "hall"
    folder.mkdir()
    (folder / "damaged.sqlite").write_bytes(b"kept as it is" * 99)
    with closing(sqlite3.connect(folder / "open.sqlite")) as database:
        database.execute("CREATE TABLE results (name)")
        database.execute("INSERT INTO results VALUES ('not committed')")
        assert back_up(folder, tmp_path / "hall.tar.gz") == 2
    copy = restored(tmp_path / "hall.tar.gz", tmp_path / "copy")
    with closing(sqlite3.connect(copy / "open.sqlite")) as database:
        assert list(database.execute("SELECT * FROM results")) == []
    assert (copy / "damaged.sqlite").read_bytes() == b"kept as it is" * 99


def test_a_backup_replaces_no_file(tmp_path):
    (tmp_path / "hall").mkdir()
    (tmp_path / "earlier").write_text("precious")
    with pytest.raises(StonehallError, match="earlier: file exists"):
        back_up(tmp_path / "hall", tmp_path / "earlier")
    assert (tmp_path / "earlier").read_text() == "precious"


def test_a_game_whose_challenge_is_accepted_during_a_backup_is_in_it(tmp_path, monkeypatch):
    folder = shutil.copytree(DATA / "hall-2", tmp_path / "hall")
    (game,) = (folder / "games").iterdir()
    not_yet = game.rename(tmp_path / "game")
    snapshot = backup._snapshot

    def snapshot_as_the_game_begins(path):
        not_yet.rename(game)
        return snapshot(path)

    monkeypatch.setattr(backup, "_snapshot", snapshot_as_the_game_begins)
    back_up(folder, tmp_path / "hall.tar.gz")
    assert (restored(tmp_path / "hall.tar.gz", tmp_path / "copy") / "games" / game.name).exists()
