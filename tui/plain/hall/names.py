"""Finding a member's name at the start of a command's text, though names may have spaces."""

from core.errors import N_, ReasonCode, StonehallError, quoted
from core.hall.client.client import HallClient
from core.hall.members.names import normal_form
from core.hall.reasons import HallRefusal
from tui.wording.text import join_list


class BadMember(ReasonCode):
    AMBIGUOUS = N_("That could mean any of these: {names}. Put a comma after the name.")


async def split_name(client: HallClient, text: str) -> tuple[str, str]:
    """Return the member whom a text begins with, and its rest. Raises `StonehallError`."""
    start, comma, rest = normal_form(text).partition(",")
    words = start.split()
    members = {member.name.casefold(): member.name for member in await client.members()}
    lengths = [len(words)] if comma else range(1, len(words) + 1)
    found = {length: members.get(" ".join(words[:length]).casefold()) for length in lengths}
    names = {name: length for length, name in found.items() if name}
    if not names:
        wanted = start if comma else words[0]
        raise StonehallError(HallRefusal.NO_SUCH_MEMBER(name=quoted(wanted)))
    if len(names) > 1:
        raise StonehallError(BadMember.AMBIGUOUS(names=join_list(names)))
    name, length = names.popitem()
    return name, " ".join([*words[length:], rest]).strip()
