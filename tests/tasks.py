"""Tasks for the tests of executors. Other processes must be able to import them."""

import os
import threading
import time
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from core.players.catalogue import Opponent
from core.players.tasks import abandoned, keep

_busy = threading.Lock()


def wait_for(condition):
    for _ in range(6000):
        if condition():
            return
        time.sleep(0.005)
    raise AssertionError("it never happened")


def after(path, value):
    """Return the value once the file exists."""
    wait_for(path.exists)
    return value


def touch(path, value):
    path.touch()
    return value


def until_abandoned(folder):
    """Leave a file named after this process, and another once what it keeps has been closed."""

    @contextmanager
    def resource():
        yield
        (folder / "closed").touch()

    keep("key", resource)
    (folder / f"{os.getpid()}.pid").touch()
    abandoned.wait()


def is_alone():
    """Return whether no other thread of this process runs this function meanwhile."""
    if not _busy.acquire(blocking=False):
        return False
    time.sleep(0.02)
    _busy.release()
    return True


@dataclass
class HeldUp:
    """An opponent that, in one process, leaves a sign and never moves after so many games."""

    opponent: Opponent
    pid: int
    games: int
    sign: Path

    @property
    def name(self):
        return self.opponent.name

    def load(self, waiting):
        choose, seeds = self.opponent.load(waiting), set()

        def strategy(turn):
            seeds.add(turn.game.setup.seed)
            if os.getpid() != self.pid:
                wait_for(self.sign.exists)
            elif len(seeds) > self.games:
                self.sign.touch()
                abandoned.wait()
            return choose(turn)

        return strategy


class FingerprintWithout:
    """A function that a worker cannot unpickle, for lack of a module."""

    def __init__(self, module):
        self.module = module

    def __call__(self):
        return "ours"

    def __reduce__(self):
        return _fail_to_import, (self.module,)


def _fail_to_import(module):
    raise ModuleNotFoundError(f"No module named {module!r}", name=module)
