"""A relay on loopback between a browser and a test's server, whose connections can be cut."""

import socket
from contextlib import suppress
from threading import Thread
from urllib.parse import urlsplit


class BreakableLink:
    def __init__(self, url):
        self._target = urlsplit(url).hostname, urlsplit(url).port
        self._listener = socket.create_server(("127.0.0.1", 0))
        #: Leads through the relay.
        self.url = url.replace(f":{self._target[1]}", f":{self._listener.getsockname()[1]}", 1)
        self._sockets, self._silenced = [], set()
        Thread(target=self._accept, daemon=True).start()

    def cut(self):
        """End the open connections, so that both sides notice."""
        for end in list(self._sockets):
            with suppress(OSError):
                end.shutdown(socket.SHUT_RDWR)

    def silence(self):
        """Pass on nothing more of the open connections, not even that they have closed."""
        self._silenced.update(self._sockets)

    def close(self):
        self._sockets.append(self._listener)
        self.cut()
        for end in self._sockets:
            end.close()

    def _accept(self):
        with suppress(OSError):
            while True:
                ends = self._listener.accept()[0], socket.create_connection(self._target)
                self._sockets += ends
                for direction in (ends, ends[::-1]):
                    Thread(target=self._pass_on, args=direction, daemon=True).start()

    def _pass_on(self, source, target):
        with suppress(OSError):
            while data := source.recv(2**16):
                if source not in self._silenced:
                    target.sendall(data)
            if source not in self._silenced:
                target.shutdown(socket.SHUT_WR)
