"""The ways into a study, and back to it."""

import errno
import shutil

import pytest

from core.hall.games.terms import Terms
from core.records.tree_record import TreeRecord
from core.rules.games import rules_for
from core.storage.studies.studies import Studies
from core.storage.user_data import UserData
from core.study.document import StudyDocument
from core.study.study import Study
from tests.games import eventually, game_of, leave_unfinished
from tests.hall import an_evening
from tests.libraries import finish
from tests.trees import lines_of, moves_to, node_at, tree_of
from tests.tui.user import User, as_a_guest, at_the_app
from tui.app import StonehallApp

WITH_VARIATIONS = "(;GM[4]SZ[15]RU[Renju]GN[Notes];B[hh]C[Centre](;W[ig])(;W[hg]TR[aa])(;W[hh]))"


def stored(folders, title="Tiger", game="reversi", lines=("f5 d6 c3", "f5 f6"), at="f5 d6"):
    tree = tree_of(game, *lines)
    study = Study(StudyDocument(TreeRecord(tree, title), node_at(tree, at)), Studies(folders).new())
    study.save()
    return study


def on_the_board(user):
    return moves_to(user.app.study.tree, user.app.study.node)


def leave_open(folders):
    """Leave a study as a killed process does."""
    stored(folders)
    shutil.rmtree(folders.data / "open")


async def test_a_study_is_begun_on_mode_select_and_one_key_leads_back_to_it(folders):
    async with at_the_app(folders) as user:
        await user.presses("right right right s")
        await user.sees("New study of Tic-tac-toe")
        await user.presses("1 5 1 left escape")
        await user.sees("New game")
    async with at_the_app(folders) as user:
        await user.clicks("Study (s)")
        await user.sees("Study   Tic-tac-toe")
        assert (lines_of(user.app.study.tree), on_the_board(user)) == (["5 1"], "5")
        await user.presses("escape j 1")
        await user.sees("Study   Reversi")


async def test_a_study_is_begun_in_the_library_from_a_position_that_is_set_up(folders):
    async with at_the_app(folders) as user:
        await user.presses("b j 2 2 h 8 enter f9")
        await user.sees("Study   Gomoku")
        await user.presses("i 9 enter escape")
        await user.sees("Library", "1 study", "Untitled", "A study of 1 move.")


async def test_after_a_kill_the_study_opens_at_its_node_and_escape_leads_to_the_games(folders):
    leave_unfinished(folders, game_of("f5 f6"))
    leave_open(folders)
    async with at_the_app(folders) as user:
        await user.sees("Tiger", "left open")
        assert on_the_board(user) == "f5 d6"
        await user.presses("escape")
        await user.sees("Resume this game?")
    async with at_the_app(folders) as user:
        await user.sees("Resume this game?")


@pytest.mark.parametrize("answer", ["enter", "l"])
async def test_a_study_that_another_terminal_has_open_is_offered(folders, answer):
    elsewhere = stored(folders)
    async with StonehallApp(UserData(folders)).run_test(size=(80, 24)) as pilot:
        user = User(pilot, folders)
        await user.sees("open in another terminal", "Tiger")
        await user.presses(answer)
        if answer == "l":
            await user.sees("Start (Enter)")
            await user.presses("s")
        await user.presses("c 5 enter")
        elsewhere.set_comment("Meanwhile")
        await user.presses("escape b")
        await user.sees("2 studies")


async def test_a_lost_study_that_cannot_be_read_is_named_at_the_start_and_in_the_library(folders):
    leave_open(folders)
    (path,) = folders.data.glob("studies/*/study.jsonl")
    path.write_text('{"format": 7}')
    async with at_the_app(folders, size=(200, 30)) as user:
        await user.sees("New game", "study.jsonl", "format '7'")
        await user.presses("b")
        await user.sees("Library", "study.jsonl")


async def test_the_library_lists_finds_renames_deletes_and_opens_studies(folders):
    finish(folders, "level-1", day=1)
    stored(folders, "[/b]Centre", "gomoku", ["h8"], "").close()
    stored(folders).close()
    async with at_the_app(folders) as user:
        await user.presses("b")
        await user.sees("1 game ", "2 studies", "[/b]Centre", "A study of 4 moves.", "Enter Open")
        await user.presses("f t i g enter")
        await user.sees("0 games   1 study", "Player: tig")
        await user.presses("f2 ctrl+u R o s e enter")
        await user.sees("Rose", "2 studies")
        await user.presses("d")
        await user.sees("Study deleted", "1 study")
        await user.presses("ctrl+z")
        await user.sees("It is back", "2 studies")
        await user.presses("shift+tab shift+tab right")
        await user.sees("Studies", "0 games   2 studies")
        await user.presses("down enter")
        await user.sees("Study   Reversi   Rose")
        assert on_the_board(user) == "f5 d6"


async def test_a_study_is_exported_from_the_library_unless_it_is_damaged(folders, tmp_path):
    stored(folders).close()
    async with at_the_app(folders) as user:
        await user.presses("b w 2 ctrl+u")
        await user.pastes(f"{tmp_path}/out.pgn")
        await user.presses("enter")
        await user.sees("Written to")
        (path,) = folders.data.glob("studies/*/study.jsonl")
        path.write_text(path.read_text().replace("f6", "a1"))
        await user.presses("w")
        await user.sees("file is damaged")
        await user.presses("enter")
        await user.sees("Study   Reversi", "was damaged or changed by hand")
    assert "f6" in (tmp_path / "out.pgn").read_text().lower()


async def test_a_deleted_study_is_shown_but_not_opened(folders):
    stored(folders).close()
    async with at_the_app(folders) as user:
        await user.presses("b d shift+tab left down enter")
        await user.sees("Tiger", "This study is deleted")
        await user.presses("ctrl+z enter")
        await user.sees("Study   Reversi   Tiger")


async def test_a_paste_keeps_its_variations_says_what_it_lost_and_is_stored_once(folders):
    async with at_the_app(folders, size=(140, 40)) as user:
        await user.pastes(WITH_VARIATIONS)
        await user.sees("Study   Renju   Notes", "added as a study", "variation after")
        assert lines_of(user.app.study.tree) == ["h8 i9", "h8 h9"]
        await user.presses("right escape")
        await user.pastes(WITH_VARIATIONS)
        await user.sees("Study   Renju   Notes", "Centre")
        await user.presses("escape")
        await user.sees("0 games ", "1 study")
        await user.clicks("Notes", times=2)
        await user.sees("Renju   Notes")


async def test_edits_that_the_disk_refuses_outlast_the_screen_and_are_saved_later(
    folders, monkeypatch
):
    def refuse(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    stored(folders).close()
    async with at_the_app(folders) as user:
        await user.presses("s")
        with monkeypatch.context() as patch:
            patch.setattr("core.files.atomic._sync", refuse)
            await user.presses("c 5 enter escape")
            await user.sees("New game", "NOT SAVED")
            assert len(user.app.unsaved_studies) == 1
        await user.presses("b enter")
        assert (user.app.unsaved_studies, on_the_board(user)) == ([], "f5 d6 c5")


@pytest.mark.posix
async def test_a_player_of_a_game_in_the_hall_finds_every_way_into_its_study_closed(tmp_path):
    async with an_evening(tmp_path) as evening:
        home = evening.hall.register.folders_of("ann")
        ann, bob = await evening.comes("ann"), await evening.comes("bob")
        stored(home).close()
        async with as_a_guest(evening, "ann") as second:
            await second.presses("b enter")
            await second.sees("Study   Reversi")
            ann.visit.offer(Terms(rules_for("reversi"), None))
            bob.visit.accept((await bob.lobby(lambda lobby: lobby.challenges)).challenges[0].id)
            await second.sees("Lobby", "You cannot study")
            for keys in ("b enter", "j 1 1", "j 1 2", "p f 5 enter", "escape c s"):
                second.app.main_screens[-1].say(None)
                await second.presses(keys)
                await second.sees("You cannot study")
                assert not second.app.study
            await second.presses("right j 1")
            await second.sees("Study   Gomoku")
            await eventually(lambda: bob.table)
            bob.table.resign(bob.table.resigning_seat)
            await eventually(lambda: ann.state.game.outcome)
            await second.presses("escape s")
            await second.sees("Study   Reversi")


@pytest.mark.posix
async def test_a_guest_comes_back_to_their_own_study_and_another_does_not_see_it(tmp_path):
    async with an_evening(tmp_path) as evening:
        await evening.comes("ann")
        leave_open(evening.hall.register.folders_of("ann"))
        async with as_a_guest(evening, "bob") as bob:
            await bob.presses("b")
            await bob.sees("Every game that you finish")
        async with as_a_guest(evening, "ann") as ann:
            await ann.sees("Tiger", "left open")
            await ann.presses("escape")
            await ann.sees("Lobby")
