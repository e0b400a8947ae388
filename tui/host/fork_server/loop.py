"""Forking on request, and making each child a process of its own."""

import errno
import fcntl
import os
import select
import signal
import socket
import sys
import termios
from contextlib import suppress
from typing import TextIO

from tui.host.fork_server.request import DESCRIPTORS, ForkRequest

LINK = 3  # The descriptor of a child's link to the hall, after those of the standard streams.


def fork_guests() -> ForkRequest:
    """Serve requests until the server has gone. Only a child returns, with its own request."""
    return _become_guest(*_fork_on_request())


def _fork_on_request() -> list[int]:
    """Fork for each request, and report the children's ends. Only a child returns.

    It gets the descriptors that came with its request.
    """
    control = socket.socket(fileno=os.dup(0))
    signalled, wakeup = os.pipe()
    os.set_blocking(wakeup, False)
    signal.set_wakeup_fd(wakeup, warn_on_full_buffer=False)
    signal.signal(signal.SIGCHLD, lambda number, frame: None)
    reply_sockets: dict[int, int] = {}  # By the child's process id.
    while True:
        ready = select.select([control.fileno(), signalled], [], [])[0]
        if signalled in ready:
            os.read(signalled, 4096)
            _report_ends(reply_sockets)
        if control.fileno() not in ready:
            continue
        byte, descriptors, *_ = socket.recv_fds(control, 1, DESCRIPTORS)
        if not byte:
            os._exit(0)
        try:
            pid = os.fork()
        except OSError as error:
            _reply(descriptors[0], -(error.errno or errno.EAGAIN))
            _close(*descriptors)
            continue
        if pid == 0:
            signal.set_wakeup_fd(-1)
            signal.signal(signal.SIGCHLD, signal.SIG_DFL)
            _close(control.detach(), signalled, wakeup, *reply_sockets.values())
            return descriptors
        reply_sockets[pid] = descriptors[0]
        _reply(descriptors[0], pid)
        _close(*descriptors[1:])


def _close(*descriptors: int) -> None:
    for descriptor in descriptors:
        os.close(descriptor)


def _report_ends(reply_sockets: dict[int, int]) -> None:
    while reply_sockets:
        pid, status = os.waitpid(-1, os.WNOHANG)
        if not pid:
            return
        _reply(reply_sockets[pid], os.waitstatus_to_exitcode(status))
        os.close(reply_sockets.pop(pid))


def _reply(descriptor: int, number: int) -> None:
    with suppress(OSError):  # The server has gone.
        os.write(descriptor, b"%d\n" % number)


def _become_guest(request_socket: int, link: int, *streams: int) -> ForkRequest:
    """Give this child what a newly started program would have, and nothing of its parent's."""
    with os.fdopen(request_socket, "rb") as file:
        request = ForkRequest.read(file.readline())
    for target, descriptor in enumerate((*streams, link)):
        os.dup2(descriptor, target)
    _close(*streams, link)
    os.setsid()
    signal.signal(signal.SIGHUP, signal.SIG_DFL)  # The server may ignore it, as under nohup.
    if os.isatty(0):
        fcntl.ioctl(0, termios.TIOCSCTTY, 0)  # For resizes, and for a hang-up if the server dies.
    os.umask(0o077)
    os.chdir(request.home)
    os.environ.clear()
    os.environ.update(request.environment)
    encoding, _, errors = request.environment["PYTHONIOENCODING"].partition(":")
    sys.stdin = sys.__stdin__ = _stream(0, "r", encoding, errors)  # type: ignore[misc,assignment]
    sys.stdout = sys.__stdout__ = _stream(1, "w", encoding, errors)  # type: ignore[misc,assignment]
    sys.stderr = sys.__stderr__ = _stream(2, "w", encoding, errors)  # type: ignore[misc,assignment]
    return request


def _stream(descriptor: int, mode: str, encoding: str, errors: str) -> TextIO:
    """Return a standard stream, buffered by the line."""
    return os.fdopen(descriptor, mode, 1, encoding, errors, "\n", closefd=False)  # type: ignore[return-value]
