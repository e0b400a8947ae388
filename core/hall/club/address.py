"""Where guests reach the server. It notes that at its start, for the lines that invite them."""

import sqlite3
from ipaddress import ip_address
from typing import NamedTuple
from urllib.parse import urlsplit

from core.hall.database import ClubFile

_SSH_PORT = 22


class Address(NamedTuple):
    host: str = "127.0.0.1"
    port: int = 2222
    #: The page's address, such as `https://club.example`, or nothing if browsers are not let in.
    url: str = ""

    @property
    def has_public_page(self) -> bool:
        return bool(self.url) and not is_loopback(urlsplit(self.url).hostname or "")

    def ssh_command_to_pass_on(self, code: str) -> str:
        """Return the line for a code, or nothing if other machines can reach only the page."""
        return "" if self.has_public_page and is_loopback(self.host) else self.ssh_command(code)

    def ssh_command(self, user: str = "") -> str:
        destination = f"{user}@{self.host}" if user else self.host
        return (
            f"ssh {destination}" if self.port == _SSH_PORT else f"ssh -p {self.port} {destination}"
        )

    def link_to(self, code_or_place: str) -> str:
        """Return a link to the page. A browser sends no server what follows the `#`."""
        return f"{self.url}/#{code_or_place}" if self.url else ""


def is_loopback(host: str) -> bool:
    """Return whether a name or an address leads only to the machine itself."""
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def stored_address(file: ClubFile) -> Address | None:
    """Return the address at the server's last start, if it has had one."""
    row = file.read(lambda connection: connection.execute("SELECT * FROM address").fetchone())
    return Address(*row) if row else None


def note_address(file: ClubFile, address: Address) -> None:
    def replace(connection: sqlite3.Connection) -> None:
        connection.execute("DELETE FROM address")
        connection.execute("INSERT INTO address VALUES (?, ?, ?)", address)

    if stored_address(file) != address:  # So that a hall still opens on a full disk.
        file.write(replace)
