"""What both kinds of executor offer, to their caller and to the tasks that they run."""

import threading
from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Executor, Future, wait
from contextlib import AbstractContextManager, ExitStack
from itertools import islice
from typing import Any, TypeVar

T = TypeVar("T")

_WAIT_SECONDS = 0.2  # On Windows, Ctrl+C does not end a wait.

#: Set on a cluster's worker when nobody waits for its task any more. A local process is killed.
abandoned = threading.Event()
_kept: dict[Hashable, Any] = {}
_to_close = ExitStack()


class TaskExecutor(Executor, ABC):
    #: How many tasks it can run at once. On a cluster, that changes as workers come and go.
    size: int
    #: How many threads of a cluster's workers stay idle, since a process runs one task at a time.
    idle_threads = 0

    @abstractmethod
    def close(self) -> None:
        """Give up the tasks that have not finished, and end what they have started."""

    def results(self, tasks: Iterable[Callable[[], T]], *, in_order: bool) -> Iterator[T]:
        """Yield the tasks' results in their order, or else as they finish.

        Unlike `map`, this takes tasks only a little ahead of the processes that will run them.
        """
        to_submit = iter(tasks)
        futures: list[Future[T]] = []
        while True:
            running = [future for future in futures if not future.done()]
            room = max(2 * self.size - len(running), 0)
            submitted = [self.submit(task) for task in islice(to_submit, room)]
            futures += submitted
            if not futures:
                return
            candidates = futures[:1] if in_order else futures
            finished = next((future for future in candidates if future.done()), None)
            if finished:
                futures.remove(finished)
                yield finished.result()
            else:
                wait(running + submitted, _WAIT_SECONDS, FIRST_COMPLETED)


def keep(key: Hashable, open_value: Callable[[], AbstractContextManager[T]]) -> T:
    """Return the value that this process's earlier tasks have opened for the key, or open it.

    It stays open until a task asks for another key, or the executor is closed.
    """
    if key not in _kept:
        close_kept()
        _kept[key] = _to_close.enter_context(open_value())
    value: T = _kept[key]
    return value


def close_kept() -> None:
    _kept.clear()
    _to_close.close()
