import asyncio
import subprocess
import sys

import pytest

from core.engines.book_moves import book_move
from core.players.catalogue import find_opponent
from core.players.engine_client import Progress, WorkerFailed
from core.strategies.limits import Limits
from core.strategies.strategy import Turn
from tests.games import MIDGAME, REVERSI, game_of

GAME = game_of(MIDGAME, "search-3", "search-3")


def expected(game):
    return find_opponent(REVERSI, "search-3").load()(Turn(game)).action


def ask(engine_client, game, examining=lambda action: None):
    return engine_client.choose(game, Limits(), Progress(examining))


async def test_the_worker_chooses_as_the_strategy_does_and_reports_its_progress(engine_client):
    seen = []
    assert await ask(engine_client, GAME, seen.append) == expected(GAME)
    assert set(seen) == set(GAME.position.legal_actions)


async def test_the_answer_to_a_cancelled_request_is_never_taken_for_the_next(engine_client):
    started = asyncio.Event()
    first = asyncio.create_task(ask(engine_client, GAME, lambda action: started.set()))
    await started.wait()
    first.cancel()
    other, seen = GAME.rewound_to(1), []
    assert await ask(engine_client, other, seen.append) == expected(other)
    assert set(seen) == set(other.position.legal_actions)


async def test_a_worker_that_dies_is_reported_and_replaced(engine_client):
    worker = await engine_client.start()
    asking = asyncio.create_task(ask(engine_client, GAME))
    worker.kill()
    with pytest.raises(WorkerFailed, match="its process ended"):
        await asking
    assert await ask(engine_client, GAME) == expected(GAME)


async def test_an_error_in_the_worker_is_reported_and_logged(engine_client, folders):
    with pytest.raises(WorkerFailed, match="'nobody' is not a Reversi strategy"):
        await ask(engine_client, game_of("", "nobody"))
    assert "Traceback" in (folders.logs / "worker.log").read_text()


async def test_the_worker_ends_with_its_input(engine_client):
    worker = await engine_client.start()
    worker.stdin.close()
    assert await worker.wait() == 0


async def test_a_folder_named_core_does_not_get_in_the_workers_way(
    engine_client, tmp_path, monkeypatch
):
    (tmp_path / "core.py").write_text("raise SystemExit(1)")
    monkeypatch.chdir(tmp_path)
    assert await ask(engine_client, GAME) == expected(GAME)


@pytest.mark.parametrize(
    ("module", "kept_out"),
    [
        ("core.players.worker", "textual"),
        ("tui.cli.best", "textual"),
        ("tui.screens.board.screen", "core.strategies.reversi"),
        ("tui.screens.board.screen", "numpy"),
        ("tui.app, tui.screens.mode_select.screen, tui.screens.board.screen", "core.book"),
        ("core.players.worker", "numpy"),
        ("core.engines.reversi.master", "numba"),
    ],
)
def test_each_process_imports_only_its_own_side(module, kept_out):
    check = f"import sys, {module}; print({kept_out!r} in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", check]).strip() == b"False"


async def test_the_master_plays_from_the_book_without_waiting_for_the_compiler(engine_client):
    game, reports = game_of("f5", white="master"), []
    progress = Progress(reporting=reports.append, compiling=pytest.fail)
    action = await engine_client.choose(game, Limits(book=True), progress)
    assert reports == [book_move(Turn(game, Limits(book=True)))]
    assert action == reports[0].best.actions[0]
