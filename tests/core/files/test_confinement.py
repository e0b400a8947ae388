import subprocess
import sys

import pytest

ATTEMPTS = """
import os, socket, sqlite3, subprocess, webbrowser
from pathlib import Path
from core.files.confinement import confine, read_only_uri
from core.storage.library import export_file, typed_paths

shared = Path("../shared")
confine(Path(), 0.1, shared)
for attempt in (
    lambda: Path("own").write_text("a save"),
    lambda: __import__("core.hall.games.terms"),
    lambda: sqlite3.connect(read_only_uri(shared), uri=True).execute("PRAGMA user_version"),
    lambda: sqlite3.connect(read_only_uri(shared), uri=True).execute("CREATE TABLE own (a)"),
    lambda: export_file.export(b"text", "game.pgn"),
    lambda: typed_paths.typed_path("own"),
    lambda: Path("../secret").read_text(),
    lambda: Path("../home2").write_text(""),
    lambda: Path("own").rename("../stolen"),
    lambda: Path("../secret").unlink(),
    lambda: os.listdir(".."),
    lambda: sqlite3.connect("../other.sqlite"),
    lambda: sqlite3.connect(shared),
    lambda: sqlite3.connect(read_only_uri(Path("../secret")), uri=True),
    lambda: subprocess.run(["true"]),
    lambda: os.system("true"),
    lambda: webbrowser.GenericBrowser("true").open("page"),
    lambda: socket.socket(socket.AF_UNIX).connect("own"),
    lambda: [Path(f"game{n}").write_bytes(bytes(5000)) for n in range(99)],
):
    try:
        attempt()
        print("done")
    except Exception as error:
        print(error)
"""


@pytest.mark.posix
def test_a_guest_has_their_own_files_and_nothing_else(folders):
    secret = folders.data.with_name("secret")
    secret.write_text("kept")
    secret.with_name("shared").touch()
    told = subprocess.check_output([sys.executable, "-c", ATTEMPTS], cwd=folders.data, text=True)
    expected = ["done"] * 3 + ["readonly"] + ["has no files"] * 2 + ["host's files"] * 8
    expected += ["cannot do"] * 4
    for line, words in zip(
        told.splitlines(), [*expected, "0.1 MB on this host are full"], strict=True
    ):
        assert words in line
    assert sorted(path.name for path in secret.parent.iterdir()) == ["home", "secret", "shared"]
    assert sum(path.stat().st_size for path in folders.data.iterdir()) < 0.1 * 2**20
