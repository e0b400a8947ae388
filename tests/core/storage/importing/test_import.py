import bz2
import gzip
import io
import lzma
import os
import pickle
import struct
import subprocess
import sys
import tarfile
import zipfile
from random import Random
from threading import Event

import pytest

from core.errors import StonehallError
from core.files.folders import Folders
from core.records import limits
from core.records.infer_rules import Hints
from core.records.reading import RecordSource, unparsed_games
from core.records.record import Details
from core.storage.database.database import FILE_NAME, GameDatabase
from core.storage.importing import archives, importer, splitting
from core.storage.importing.background import Channel
from core.storage.importing.checking import check_chunk
from core.storage.importing.job import ImportJob, default_collection
from core.storage.importing.request import ImportRequest, Paste, UploadedFile
from core.storage.studies.studies import Studies
from tests.games import DATA
from tests.records import CASES, SAMPLES
from tools.import_drill import write_wthor

GAME, OTHER_GAME = b"f5d6c3d3\n", b"f5f6e6f4\n"


def imported(folders, *sources, send=lambda report: None, cancelled=None):
    """Import in this process, and return the report."""
    request = ImportRequest(folders, sources, "Club", Hints())
    return importer.run_import(request, Channel(send, cancelled or Event(), may_use_workers=False))


def counts(report):
    return report.added, report.duplicates, report.left_out, report.unreadable


def unreadable(report):
    return {os.path.basename(file): str(reason) for file, _, reason in report.unreadable_files}  # noqa: PTH119


def records(folders, collection="Club"):
    database = GameDatabase(folders.data / FILE_NAME)
    return [database.record(game_id) for game_id in database.ids_in(collection)]


def zipped(members, method=zipfile.ZIP_DEFLATED):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", method) as archive:
        for name, member in members.items():
            archive.writestr(name, member)
    return content.getvalue()


def folder_with(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    return folder


@pytest.fixture
def wthor(tmp_path):
    """Return the content of a year's three games, of the players and of the tournaments."""
    write_wthor(tmp_path, 3, Random(1))
    paths = [tmp_path / name for name in ("WTH_2026.wtb", "WTHOR.JOU", "WTHOR.TRN")]
    contents = [path.read_bytes() for path in paths]
    for path in paths:
        path.unlink()
    return contents


def test_importing_again_adds_nothing_and_names_the_game_that_is_left_out(folders):
    paste = Paste((SAMPLES / "club.pgn").read_bytes() + b'\n[Event "?"]\n1. f5 f5\n', "club")
    first, second = imported(folders, paste), imported(folders, paste)
    assert (counts(first), counts(second)) == ((2, 0, 1, 0), (0, 2, 1, 0))
    assert (first.studies, second.studies, len(Studies(folders).listing().studies)) == (1, 0, 1)
    ((file, number, reason),) = first.left_out_games
    assert (file, number, "f5 is already occupied" in str(reason)) == ("club", 3, True)
    assert second.first == records(folders)[0]
    assert second.first.details.black == "Jürgen Größe"


def test_the_same_moves_by_other_players_are_another_game(folders):
    games = "".join(f'[Black "{name}"]\n1. f5 d6\n\n' for name in ("Ann", "Bob", "Ann"))
    assert counts(imported(folders, Paste.of_text(games))) == (2, 1, 0, 0)


def test_a_game_that_is_among_the_librarys_files_is_a_duplicate(folders):
    save = (DATA / "format-2-imported.json").read_bytes()
    folder_with(folders.data, {"finished/imported-1.json": save})
    assert counts(imported(folders, Paste(save))) == (0, 1, 0, 0)


def test_a_folder_is_read_to_any_depth_in_order_and_without_its_litter(folders, tmp_path):
    files = {"b.txt": OTHER_GAME, "a/deep/a.txt": GAME, ".hidden/c.txt": b"f5f4\n"}
    files |= {".DS_Store": b"\0", "c.zip": zipped({"__MACOSX/._c.txt": b"\0", "./c.txt": b"e6f4"})}
    report = imported(folders, folder_with(tmp_path / "games", files))
    assert counts(report) == (3, 0, 0, 0)
    second_moves = [
        each.game.rules.grid.name(each.game.points_played[1]) for each in records(folders)
    ]
    assert second_moves == ["d6", "f6", "f4"]


@pytest.mark.posix
def test_link_loops_pipes_and_devices_do_not_hold_an_import_up(folders, tmp_path):
    folder = folder_with(tmp_path / "games", {"a.txt": GAME})
    os.mkfifo(folder / "pipe")
    for name, target in {"again": folder, "self": folder / "self", "zero": "/dev/zero"}.items():
        (folder / name).symlink_to(target)
    report = imported(folders, folder)
    assert counts(report) == (1, 0, 0, 3)
    assert unreadable(report)["pipe"] == unreadable(report)["zero"] == "it is not a regular file"


def test_documents_are_named_and_not_taken_for_games(folders, tmp_path):
    files = {
        "README": b"f5 d6 c3",
        "about.txt": b"These are the games of our club, most of which begin with f5 d6 c3 or so.",
        "scan": b"%PDF-1.4\nf5 d6 c3\n",
        "photo.jpg": b"\xff\xd8\xff\0\0",
        "z.txt": b"Ann against Bob, club night\n" + GAME,
    }
    report = imported(folders, folder_with(tmp_path / "games", files))
    assert counts(report) == (1, 0, 0, 4)
    assert set(unreadable(report)) == set(files) - {"z.txt"}


def test_no_sample_of_a_game_is_taken_for_a_document(folders):
    assert unreadable(imported(folders, CASES, SAMPLES)) == {}


@pytest.mark.parametrize("compress", [gzip.compress, lzma.compress, bz2.compress])
def test_compressed_games_keep_their_results_which_are_counted_and_not_named(folders, compress):
    report = imported(folders, Paste(compress(b"white h8 h9 i9 g7\nblack h8 i9 j10 g8\n")))
    assert [each.result.winner.value for each in records(folders)] == ["white", "black"]
    assert (report.stated_results, report.other_result_games) == (2, [])


def test_rifs_games_get_their_players_tournament_and_rule_by_id(folders):
    database = """<database><rules><rule id="1" name="RIF" category="1"/>
        <rule id="2" name="Swap2" category="2"/></rules>
        <players><player id="7" name="Ann" surname="Lee"/><player id="8" name="Bo"/></players>
        <tournaments><tournament id="1" name="Cup" start="2020-03-14" rule="2"/></tournaments>
        <games><game tournament="1" rule="1" black="7" white="8" bresult="0" swap="R" alt="g7">
        <move>h8 h9 i9 g8 j10 k11</move></game>
        <game tournament="1" black="8" white="7"><move>h8 h9</move></game></games></database>"""
    imported(folders, Paste(gzip.compress(database.encode())))
    renju, gomoku = records(folders)
    assert renju.details == Details("Ann Lee", "Bo", "Cup", "2020-03-14")
    assert (renju.game.rules.chosen["opening"], renju.result.winner.value) == ("rif", "white")
    assert (gomoku.game.rules.name, gomoku.game.rules.chosen["rule"]) == ("gomoku", "standard")


LAYOUTS = {
    "a folder": lambda g, p, t: {"a.WTB": g, "wthor.jou": p, "Wthor.Trn": t},
    "one zip": lambda g, p, t: {"a.zip": zipped({"x/a.wtb": g, "WTHOR.JOU": p, "x/wthor.trn": t})},
    "a zip a year": lambda g, p, t: {"a.ZIP": zipped({"a.wtb": g}), "WTHOR.JOU": p, "WTHOR.TRN": t},
    "zipped names": lambda g, p, t: {"a.wtb": g, "z.zip": zipped({"WTHOR.JOU": p, "WTHOR.TRN": t})},
    "a folder a year": lambda g, p, t: {"2026/a.wtb": g, "n/WTHOR.JOU": p, "n/WTHOR.TRN": t},
    "older names": lambda g, p, t: {"a.wtb": g, "WTHOR.JOU": p, "WTHOR.TRN": t, "0/a.JOU": p[:36]},
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_wthors_names_are_found(folders, tmp_path, wthor, layout):
    report = imported(folders, folder_with(tmp_path / "base", LAYOUTS[layout](*wthor)))
    assert (counts(report), report.without_names) == ((3, 0, 0, 0), 0)
    details = records(folders)[2].details
    assert (details.white, details.event, details.date) == ("Player 2", "Drill", "2026")


def test_wthors_names_beside_an_archive_need_not_be_named(folders, tmp_path, wthor):
    folder = folder_with(tmp_path / "base", LAYOUTS["a zip a year"](*wthor))
    assert imported(folders, folder / "a.ZIP").first.details.black == "Player 0"


def test_games_whose_names_are_missing_or_too_new_are_counted(folders, tmp_path, wthor):
    games, players, events = wthor
    old = {"a.wtb": games, "WTHOR.JOU": players[: 16 + 2 * 20], "WTHOR.TRN": events}
    assert imported(folders, folder_with(tmp_path / "old", old)).without_names == 1
    assert imported(folders, Paste(games)).without_names == 3


def test_wthors_names_alone_are_explained(folders, tmp_path, wthor):
    report = imported(folders, folder_with(tmp_path / "base", {"WTHOR.JOU": wthor[1]}))
    assert "whose games are in a .wtb file" in unreadable(report)["WTHOR.JOU"]


def test_a_file_that_is_cut_short_keeps_its_first_games(folders, wthor):
    report = imported(folders, Paste(wthor[0][:-5]), Paste(GAME))
    assert (counts(report), report.unreadable_files[0].number) == ((3, 0, 0, 1), 3)


def with_field(archive, offset, layout, value):
    """Return a zip archive with a field of its first listed file changed."""
    changed = bytearray(archive)
    struct.pack_into(layout, changed, archive.index(b"PK\x01\x02") + offset, value)
    return bytes(changed)


def tarred():
    content = io.BytesIO()
    with tarfile.open(fileobj=content, mode="w:gz") as archive:
        archive.addfile(tarfile.TarInfo("a.txt"))
    return content.getvalue()


MUCH = GAME * 20_000
BAD_ARCHIVES = {
    "large zip": (zipped({"a": MUCH[:60_000], "b": MUCH[:60_000]}), "unpacks to more"),
    "many files": (zipped({str(number): b"" for number in range(200)}), "unpacks to more"),
    "false size": (with_field(zipped({"a": MUCH}), 24, "<I", 90), "damaged"),
    "large gz": (gzip.compress(MUCH), "unpacks to more"),
    "large xz": (lzma.compress(MUCH), "unpacks to more"),
    "large bz2": (bz2.compress(MUCH), "unpacks to more"),
    "encrypted": (with_field(zipped({"a": GAME}), 8, "<H", 1), "encrypted"),
    "bzip2 in zip": (zipped({"a": GAME}, zipfile.ZIP_BZIP2), "unusual method"),
    "cut zip": (zipped({"a": GAME})[:-30], "damaged"),
    "cut gz": (gzip.compress(GAME)[:-4], "damaged"),
    "nested": (zipped({"a.zip": zipped({"a": GAME})}), "inside an archive"),
    "tar": (tarred(), "a tar archive"),
    "empty": (zipped({}), "no files"),
}


@pytest.mark.parametrize("kind", BAD_ARCHIVES)
def test_a_bad_archive_gives_no_game_and_does_not_stop_the_rest(folders, monkeypatch, kind):
    monkeypatch.setattr(archives, "MOST_UNPACKED", 100_000)
    content, reason = BAD_ARCHIVES[kind]
    report = imported(folders, Paste(content), Paste(OTHER_GAME))
    assert counts(report) == (1, 0, 0, 1)
    assert reason in str(report.unreadable_files[0].reason)


def test_nothing_is_unpacked_to_a_path_that_an_archive_names(folders, tmp_path):
    archive = zipped({"../out.txt": GAME, str(tmp_path / "out.txt"): OTHER_GAME})
    assert imported(folders, folder_with(tmp_path / "in", {"a.zip": archive})).added == 2
    assert list(tmp_path.rglob("out.txt")) == []


def test_a_damaged_archive_gives_its_own_games_or_a_reason(folders):
    random, members = Random(0), {"a.txt": GAME, "é/b.txt": OTHER_GAME}
    pastes = []
    for whole in (zipped(members), gzip.compress(GAME), lzma.compress(GAME), bz2.compress(GAME)):
        for _ in range(150):
            damaged = bytearray(whole)
            damaged[random.randrange(10, len(whole))] = random.choice((0, 1, 9, 99, 128, 255))
            pastes.append(Paste(bytes(damaged)))
    report = imported(folders, *pastes)
    assert (report.added, report.left_out, report.stopped_by) == (2, 0, None)
    assert report.unreadable > 300


def test_every_format_can_be_read_in_another_process():
    for path in [*CASES.iterdir(), *SAMPLES.iterdir()]:
        content = path.read_bytes()
        games = unparsed_games(RecordSource(io.BytesIO(content), len(content), path), Hints())
        chunk = splitting.Chunk([splitting.Piece(0, game) for game in games])
        verdicts = check_chunk(Hints(), pickle.loads(pickle.dumps(chunk)))
        assert pickle.loads(pickle.dumps(verdicts)) == check_chunk(Hints(), chunk), path


def test_too_many_bad_games_in_a_row_end_only_their_file(folders, monkeypatch):
    monkeypatch.setattr(limits, "MOST_REFUSALS", 3)
    report = imported(folders, Paste(b"f5f5\n\n" * 5 + GAME), Paste(OTHER_GAME))
    assert (counts(report), report.unreadable_files[0].number) == ((1, 0, 3, 1), 4)


def test_a_cancelled_import_keeps_its_games_and_the_next_adds_the_rest(folders, tmp_path):
    write_wthor(tmp_path, 300, Random(1))
    games, cancelled = tmp_path / "WTH_2026.wtb", Event()
    report = imported(folders, games, send=lambda _: cancelled.set(), cancelled=cancelled)
    assert (report.is_cancelled, report.added, 0.8 < report.progress < 0.9) == (True, 250, True)
    assert counts(imported(folders, games)) == (50, 250, 0, 0)


def test_a_damaged_database_stops_the_import_and_is_left_alone(folders):
    (folders.data / FILE_NAME).write_bytes(b"not a database" * 100)
    report = imported(folders, Paste(GAME))
    assert (report.added, FILE_NAME in str(report.stopped_by)) == (0, True)
    assert (folders.data / FILE_NAME).read_bytes() == b"not a database" * 100


def test_workers_give_the_games_in_the_files_order(folders, tmp_path):
    write_wthor(tmp_path, 1100, Random(1))
    job = ImportJob(folders, [tmp_path / "WTH_2026.wtb"])
    job.start()
    job.wait()
    assert (counts(job.report), job.report.progress) == ((1100, 0, 0, 0), 1)
    database = GameDatabase(folders.data / FILE_NAME)
    sample = [database.record(each).details.white for each in database.ids_in("WTH_2026")[::250]]
    assert sample == [f"Player {number}" for number in (0, 250, 500, 750, 0)]
    assert job.report.first.details.white == "Player 0"


def test_a_job_can_be_cancelled_before_its_process_has_started(folders, tmp_path):
    write_wthor(tmp_path, 20_000, Random(1))
    job = ImportJob(folders, [tmp_path / "WTH_2026.wtb"])
    job.start()
    job.cancel()
    job.wait()
    assert (job.report.is_cancelled, job.report.stopped_by) == (True, None)
    assert job.report.added < 20_000


def test_a_paste_needs_no_process(folders, monkeypatch):
    monkeypatch.setattr("subprocess.Popen", None)
    job = ImportJob(folders, [Paste(GAME)])
    job.start()
    job.wait()
    assert (job.report.is_single_game, job.report.collection) == (True, "Imported")


def test_a_collection_is_named_after_the_one_file_or_folder(folders, tmp_path):
    (tmp_path / "v1.2").mkdir()
    for names, expected in {
        ("renju.txt.xz",): "renju",
        ("v1.2",): "v1.2",
        ("2026.ZIP", "WTHOR.JOU"): "2026",
        ("a.pgn", "b.pgn"): "Imported",
        ("\x1b.pgn",): "Imported",
    }.items():
        assert default_collection([tmp_path / name for name in names]) == expected
    with pytest.raises(StonehallError, match="control characters"):
        ImportJob(folders, [Paste(GAME)], "\x1b[2J")


GUESTS_PASTES = """
from pathlib import Path
from core.files.confinement import confine
from core.files.folders import Folders
from core.storage.importing.job import ImportJob
from core.storage.importing.request import Paste

confine(Path(), 1)
for games in (100, 1500):
    text = "".join(f'[Black "{n:0100}"]\\n1. h8 h9 2. i9 g7\\n\\n' for n in range(games))
    job = ImportJob(Folders.under(Path().absolute()), [Paste.of_text(text * 2)])
    job.start()
    job.wait()
    print(job.report.added, job.report.stopped_by)
    if job.report.added:
        Path("filler").write_bytes(bytes(500_000))
"""


@pytest.mark.posix
def test_a_guest_imports_long_pastes_until_the_quota_is_used(folders):
    command = [sys.executable, "-c", GUESTS_PASTES]
    first, second = subprocess.check_output(command, cwd=folders.data, text=True).splitlines()
    assert first == "100 None"
    assert second.startswith("0 ") and "1 MB on this host are full" in second
    assert len(records(folders, "Imported")) == 100


def test_a_text_game_is_read_though_its_file_ends_as_wthors_names_do(folders, tmp_path, wthor):
    files = LAYOUTS["a folder"](*wthor) | {"club.trn": GAME, "club.jou": OTHER_GAME}
    report = imported(folders, folder_with(tmp_path / "base", files))
    assert (counts(report), report.without_names) == ((5, 0, 0, 0), 0)


def titled(number, rest=""):
    return f"(;GM[4]SZ[15]GN[Round {number}]PB[{number}];B[hh]{rest};W[hi])"


def test_a_title_alone_makes_a_study_only_of_a_files_one_game(folders):
    many = titled(1) + titled(2, "C[Good]") + titled(3)
    report = imported(folders, *map(Paste.of_text, (titled(4), many, titled(5))))
    titles = sorted(study.title for study in Studies(folders).listing().studies)
    assert (report.added, titles) == (5, ["Round 2", "Round 4", "Round 5"])
    notes = [
        (note.first.number, note.games)
        for note in report.notes
        if "title" in str(note.first.reason)
    ]
    assert notes == [(1, 2)]


def test_the_studies_are_listed_once_for_an_import(folders, monkeypatch):
    listed, listdir = [], os.listdir
    monkeypatch.setattr(os, "listdir", lambda path: listed.append(path) or listdir(path))
    paste = Paste.of_text("".join(titled(number, "C[Good]") for number in (1, 2, 3, 3)))
    assert [imported(folders, paste).studies for _ in range(2)] == [3, 0]
    assert listed.count(folders.data / "studies") == 2


@pytest.mark.parametrize("is_removed", [False, True])
def test_an_import_follows_a_renamed_collection_and_stops_at_a_removed_one(
    folders, tmp_path, monkeypatch, is_removed
):
    monkeypatch.setattr(importer, "BATCH_SIZE", 250)
    write_wthor(tmp_path, 260, Random(1))
    database = GameDatabase(folders.data / FILE_NAME)

    def interfere(report):
        if report.progress < 1:
            database.remove("Club") if is_removed else database.rename("Club", "New")

    report = imported(folders, tmp_path / "WTH_2026.wtb", send=interfere)
    if is_removed:
        assert (database.collections(), "was removed" in str(report.stopped_by)) == ([], True)
    else:
        assert (database.collections(), report.collection) == ([("New", 260)], "New")


def test_an_upload_gives_what_its_file_gives_and_its_name_leads_nowhere(tmp_path, wthor):
    names = dict(zip(("WTH_2026.wtb", "WTHOR.JOU", "WTHOR.TRN"), wthor, strict=True))
    files = {name: (CASES / name).read_bytes() for name in ("gbk-declared.sgf", "renlib.lib")}
    files["a.pos.gz"] = gzip.compress((CASES / "pos.pos").read_bytes())
    files |= {"year.zip": zipped(names), "README.txt": GAME}
    folder = folder_with(tmp_path / "files", files)
    uploads = [UploadedFile.named(name, content) for name, content in files.items()]
    outcomes = []
    for number, sources in enumerate(([folder / name for name in files], uploads)):
        folders = Folders.under(tmp_path / str(number))
        report = imported(folders, *sources)
        titles = sorted(study.title for study in Studies(folders).listing().studies)
        defaults = [default_collection([source]) for source in sources]
        details = [(record.details, record.game.history) for record in records(folders)]
        outcomes.append((counts(report), unreadable(report), titles, defaults, details))
    assert outcomes[0] == outcomes[1]
    assert report.added >= 5 and report.without_names == 0
    beside_names = str(folder_with(tmp_path / "names", names) / "WTH_2026.wtb")
    upload = UploadedFile.named(beside_names, wthor[0])
    assert imported(Folders.under(tmp_path / "2"), upload).without_names == 3
    cleaned = [UploadedFile.named(name, b"").name for name in ("..", "", "c:\\a\0", beside_names)]
    assert cleaned == ["?", "?", "a?", "WTH_2026.wtb"]


GUESTS_UPLOADS = """
import gzip, io, zipfile
from pathlib import Path
from core.files.confinement import confine
from core.files.folders import Folders
from core.storage.importing import splitting
from core.storage.importing.export import DownloadJob
from core.storage.importing.job import ImportJob
from core.storage.importing.request import UploadedFile

def report_of(job):
    job.start()
    job.wait()
    return job.report

confine(Path(), 0.5)
folders, archive = Folders.under(Path().absolute()), io.BytesIO()
with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as members:
    members.writestr("a", bytes(5 * 2**20))
splitting._GUESTS_SECONDS = 0.5
for content in (
    archive.getvalue(),
    gzip.compress(bytes(2**20)) * 300,
    gzip.compress(b"(;GM[4]SZ[15]" + b"(;B[hh])" * 100_000 + b")"),
    b"(;GM[4]SZ[15];B[hh]" + b"(;W[ii]TR[aa:oo])" * 1000 + b")",
    gzip.compress(b"f5\\n\\n" * 10**6),
):
    report = report_of(ImportJob(folders, [UploadedFile.named("a", content)]))
    print(report.stopped_by or (report.unreadable_files + report.left_out_games)[0].reason)
print(report_of(DownloadJob(folders, "a", "a.txt", "transcript")).content)
confine(Path(), 0.00001)
print(report_of(DownloadJob(folders, "a", "a.pgn", "pgn")).stopped_by)
"""


@pytest.mark.posix
def test_a_guests_small_upload_takes_little_and_their_download_fits_the_quota(folders):
    command = [sys.executable, "-c", GUESTS_UPLOADS]
    lines = subprocess.check_output(command, cwd=folders.data, text=True).splitlines()
    expected = ["than 4 MB", "than 4 MB", "than 0.25 MB", "than 200,000", "0.5 seconds", "b'f5"]
    for line, words in zip(lines, [*expected, "larger than your"], strict=True):
        assert words in line
