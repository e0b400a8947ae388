"""A process's priority. Its children inherit that, and without privileges it cannot be raised."""

import os
import sys
from contextlib import suppress
from pathlib import Path

_LOW_NICENESS, _IDLE_NICENESS = 10, 19


def lower_priority(*, only_when_idle: bool = False) -> None:
    """Lower the priority of this process.

    It then gets about a tenth of a busy processor, or with `only_when_idle` next to none.

    On POSIX systems the process gets a session of its own, and so leads a process group. Linux
    first shares the time out among sessions, so that session is lowered too.
    """
    if sys.platform == "win32":
        import psutil

        psutil.Process().nice(psutil.BELOW_NORMAL_PRIORITY_CLASS)
        return
    niceness = _IDLE_NICENESS if only_when_idle else _LOW_NICENESS
    os.nice(max(niceness - os.nice(0), 0))
    with suppress(OSError):
        if only_when_idle and sys.platform == "linux":
            os.sched_setscheduler(0, os.SCHED_IDLE, os.sched_param(0))
        if os.getsid(0) != os.getpid():
            os.setsid()
        if sys.platform == "linux":
            Path("/proc/self/autogroup").write_text(str(niceness))


def has_low_priority() -> bool:
    """Return whether this process gets little time while others want the processor."""
    if sys.platform == "win32":
        import psutil

        low = (psutil.IDLE_PRIORITY_CLASS, psutil.BELOW_NORMAL_PRIORITY_CLASS)
        return psutil.Process().nice() in low
    return os.nice(0) >= _LOW_NICENESS
