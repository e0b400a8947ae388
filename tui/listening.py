"""What the servers share in opening a port, and in waiting to be stopped."""

import asyncio
import signal
import socket
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from ipaddress import ip_address

from core.errors import N_, ReasonCode, StonehallError
from core.files.reasons import os_reason


class ListenProblem(ReasonCode):
    CANNOT_LISTEN = N_("cannot listen on {host}:{port}: {cause}.")
    NO_SUCH_HOST = N_("cannot listen on {host}:{port}: no such host.")


@contextmanager
def explaining_failure(host: str, port: int) -> Iterator[None]:
    """Turn the block's failure to listen at this address into a `StonehallError`."""
    try:
        yield
    except OSError as error:
        # asyncio puts "error while attempting to bind on address (...): " before the cause.
        bare_error = OSError(error.errno, (error.strerror or str(error)).rpartition("): ")[2])
        reason = ListenProblem.CANNOT_LISTEN(host=host, port=port, cause=os_reason(bare_error))
        raise StonehallError(reason) from None
    except UnicodeError:
        raise StonehallError(ListenProblem.NO_SUCH_HOST(host=host, port=port)) from None


def name_for(host: str, bound: str) -> str:
    """Return what others call a server that was told to listen on `host`, and is at `bound`."""
    return socket.gethostname() if ip_address(bound).is_unspecified else host


def event_for_stop_signals() -> asyncio.Event:
    """Return an event that a signal to stop sets. On Windows, ctrl+c cancels the task instead."""
    stopped = asyncio.Event()
    if sys.platform != "win32":
        for number in (signal.SIGTERM, signal.SIGINT, signal.SIGHUP):
            if signal.getsignal(number) is not signal.SIG_IGN:  # As under nohup.
                asyncio.get_running_loop().add_signal_handler(number, stopped.set)
    return stopped
