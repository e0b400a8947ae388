"""A process's priority. Its children inherit that, and without privileges it cannot be raised."""

import os
import struct
import sys
import time
from contextlib import suppress
from pathlib import Path

_LOW_NICENESS, _IDLE_NICENESS = 10, 19
#: The number of Linux's call `sched_setattr`, which Python and glibc before 2.41 do not wrap.
_SCHED_SETATTR = {"x86_64": 314, "aarch64": 274}
_SHORTEST_SLICE_NANOSECONDS = 100_000
#: In so long, Linux lets only one session of the whole machine be changed, except by root.
_AUTOGROUP_SECONDS, _MOST_TRIES = 0.1, 5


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
            _lower_session(niceness)


def _lower_session(niceness: int) -> None:
    """Set the niceness of our session. Raises `OSError`."""
    for _try in range(_MOST_TRIES):
        with suppress(BlockingIOError):
            Path("/proc/self/autogroup").write_text(str(niceness))
            return
        time.sleep(_AUTOGROUP_SECONDS)


def ask_for_short_time_slices() -> None:
    """Have this process and its later children run at once when they wake, on Linux 6.12 or later.

    Their share of the processor stays the same. Otherwise each waking waits for the running
    process's slice to end, and on a busy machine a flushed write takes 13 ms in place of 2.
    """
    if sys.platform == "linux" and sys.maxsize > 2**32 and os.uname().machine in _SCHED_SETATTR:
        import ctypes

        # A `struct sched_attr`: size, policy, flags, nice, priority, runtime, deadline and period.
        layout = struct.Struct("IIQiIQQQ")
        policy, niceness = os.sched_getscheduler(0), os.nice(0)
        attributes = layout.size, policy, 0, niceness, 0, _SHORTEST_SLICE_NANOSECONDS, 0, 0
        # A refusal costs only speed, so the result is not looked at.
        ctypes.CDLL(None).syscall(
            _SCHED_SETATTR[os.uname().machine], 0, layout.pack(*attributes), 0
        )


def has_low_priority() -> bool:
    """Return whether this process gets little time while others want the processor."""
    if sys.platform == "win32":
        import psutil

        low = (psutil.IDLE_PRIORITY_CLASS, psutil.BELOW_NORMAL_PRIORITY_CLASS)
        return psutil.Process().nice() in low
    return os.nice(0) >= _LOW_NICENESS
