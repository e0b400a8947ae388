"""Where games are played side by side: in local processes, or on a Dask cluster."""

from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec

from core.errors import StonehallError
from core.players.reasons import ExecutorProblem
from core.players.tasks import TaskExecutor


@contextmanager
def open_executor(jobs: int, cluster: str | None = None) -> Iterator[TaskExecutor]:
    """Yield an executor with so many processes, or else with the cluster at this address.

    A task may run on another machine, and may run twice. So it takes all that it needs as
    arguments, returns its result, and touches no file. Its function must be one that can be
    imported, which those of a `__main__.py` cannot. A process runs one task at a time.

    Leaving the block gives up the tasks that have not finished. If the cluster cannot be used, or
    a task's process is lost, this or the task's future raises `StonehallError`.
    """
    if cluster is None:
        from core.players.local_executor import LocalExecutor

        executor: TaskExecutor = LocalExecutor(jobs)
    elif find_spec("distributed"):
        from core.players.cluster_executor import ClusterExecutor

        executor = ClusterExecutor(cluster)
    else:
        raise StonehallError(ExecutorProblem.NO_DASK())
    try:
        yield executor
    finally:
        executor.close()
