"""What runs on the machines of a Dask cluster."""

import hashlib
import multiprocessing
import pickle
import threading
from functools import cache
from pathlib import Path

from core.errors import StonehallError
from core.players import tasks
from core.players.reasons import ExecutorProblem

_CORE = Path(__file__).parents[1]
_CODE_AND_DATA = (".py", ".npy", ".npz", ".book")

#: A worker may have several threads, but a process has one engine for each game.
_one_at_a_time = threading.Lock()
#: The id of the executor whose task is running, and those of the executors that have closed.
_running: set[str] = set()
_closed: set[str] = set()


@cache
def fingerprint() -> str:
    """Return a hash of the code, weights and books. Two checkouts may have one version number."""
    paths = (path for path in _CORE.rglob("[!.]*") if path.suffix in _CODE_AND_DATA)
    digest = hashlib.sha256()
    for path in sorted(paths, key=Path.as_posix):
        digest.update(path.read_bytes())
    return digest.hexdigest()


def run_task(executor_id: str, wanted_fingerprint: str, pickled_task: bytes) -> object:
    """Run a task, once this process has finished its others."""
    if fingerprint() != wanted_fingerprint:  # It may have joined after the executor's own check.
        from distributed import get_worker

        raise StonehallError(ExecutorProblem.OTHER_STONEHALL(address=get_worker().address))
    try:
        task = pickle.loads(pickled_task)
    except ModuleNotFoundError as error:
        raise StonehallError(ExecutorProblem.NO_MODULE(module=error.name)) from None
    # A daemon may start no processes, since they might outlive it. Ours end with their parent.
    multiprocessing.current_process().daemon = False
    with _one_at_a_time:
        tasks.abandoned.clear()
        _running.add(executor_id)
        try:
            return None if executor_id in _closed else task()
        finally:
            _running.clear()


def abandon_tasks(executor_id: str) -> None:
    """Ask an executor's task to stop, and then close what its tasks have kept. Returns at once."""
    _closed.add(executor_id)
    if executor_id in _running:
        tasks.abandoned.set()
    threading.Thread(target=_close_kept, daemon=True).start()


def _close_kept() -> None:
    with _one_at_a_time:
        tasks.abandoned.clear()
        tasks.close_kept()
