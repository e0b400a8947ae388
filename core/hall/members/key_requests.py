"""What a member can do with their keys: list them, get a code for another, and remove one."""

import logging

from core.game.document import Document
from core.hall.club.club import Club
from core.hall.guest_connection import GuestConnection

log = logging.getLogger(__name__)


def handle_key_request(
    club: Club, connection: GuestConnection, name: str, message: Document
) -> None:
    """Answer a `keys` message from the member with this name. Raises `StonehallError`."""
    guest = connection.guest
    match message:
        case {"add": True}:
            code = club.key_code_for(guest, name, connection.key)
            address = club.address
            command, link = address.ssh_command_to_pass_on(code), address.link_to(code)
            connection.link.send("key code", command=command, link=link)
            return
        case {"remove": str(key)}:
            club.accounts.remove_key(guest, key, connection.key)
            log.info("%s removes a key", name)
    connection.link.send("keys", keys=club.accounts.keys_of(guest), in_use=connection.key)
