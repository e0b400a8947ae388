"""Everyone who has been here. A guest has an id, a name and a home."""

import json
import logging
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path

from core.errors import StonehallError, quoted
from core.files import text
from core.files.atomic import make_folder, write_atomically
from core.files.folders import Folders
from core.files.reasons import os_reason
from core.game.document import field
from core.game.setup import HUMAN
from core.hall.members.likeness import skeletons_of
from core.hall.members.names import name_from, normal_form, read_name
from core.hall.reasons import BadName, HallRefusal, HostProblem
from core.players.catalogue import LADDERS
from core.storage.library.club_names import CLUB_GAMES_FILE

FORMAT = 1
_FORMER_NAMES = 3  # Are kept for their owner, so that nobody steps into one that friends know.
_RESERVED = (
    *(HUMAN, "You", "Black", "White", "X", "O", "Stonehall", "host", "Computer"),
    *(opponent.name for ladder in LADDERS.values() for opponent in ladder.opponents),
)
log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Guest:
    #: As a rule, a hash of their first key.
    id: str
    #: The present one is first.
    names: tuple[str, ...]


class Register:
    """The guests' names and folders. Each guest has a file here."""

    def __init__(self, folder: Path, most: int) -> None:
        self._folder, self._most = folder, most
        self._guests: dict[str, Guest] = {}
        self._reserved = {look for name in _RESERVED for look in skeletons_of(name)}
        self._owners: dict[str, str] = {}
        self._unreadable: set[str] = set()
        for path in sorted(folder.glob("*.json")):
            try:
                self._note(_read_guest(path))
            except (OSError, ValueError, RecursionError, StonehallError) as error:
                self._unreadable.add(path.stem)
                log.warning("Cannot read %s: %s. It is kept as it is.", path, error)

    def reserve(self, names: Iterable[str]) -> None:
        """Let no guest take these names from now on."""
        self._reserved |= {look for name in names for look in skeletons_of(name)}

    def name_of(self, id: str) -> str:
        return self._guests[id].names[0] if id in self._guests else f"guest {id[:6]}"

    @property
    def names(self) -> dict[str, str]:
        """Each guest's present name, by their id."""
        return {id: self.name_of(id) for id in (*self._guests, *self._unreadable)}

    def id_of(self, name: str) -> str | None:
        """Return the guest who has this name at present, in whatever case."""
        wanted = normal_form(name).casefold()
        return next((id for id, own in self.names.items() if own.casefold() == wanted), None)

    def owner_of(self, name: str) -> str | None:
        """Return the guest who has this name, or has lately had it."""
        return next((guest.id for guest in self._guests.values() if name in guest.names), None)

    def member_called(self, name: str) -> str:
        """Return the guest who has this name, or raise `StonehallError`."""
        guest = self.id_of(name)
        if guest is None:
            raise StonehallError(HallRefusal.NO_SUCH_MEMBER(name=quoted(name)))
        return guest

    def knows(self, id: str) -> bool:
        return id in self._guests or id in self._unreadable

    def free_name(self, wish: str, id: str = "") -> str:
        """Return a name in its normal form, or raise `StonehallError` if it is not to be had."""
        name = read_name(wish)
        if not self._is_free(name, id):
            raise StonehallError(BadName.TAKEN(name=name))
        return name

    def folders_of(self, id: str) -> Folders:
        club_games = self._folder.parent / CLUB_GAMES_FILE
        return Folders.under(self._folder / id)._replace(club_games=club_games)

    def check_room(self) -> None:
        """Raise `StonehallError` if no new guest can be registered."""
        if len(self._guests) >= self._most:
            raise StonehallError(HallRefusal.NO_NEW_GUESTS(count=self._most))

    def admit(self, id: str, wish: str) -> bool:
        """Register a guest if need be, and return whether they are new.

        They get the name that they wish for, or one like it. Raises `StonehallError`.
        """
        is_new = not self.knows(id)
        if is_new:
            self.check_room()
            self._keep(Guest(id, (self._name_like(wish, id),)))
        return is_new

    def rename(self, id: str, wish: str) -> None:
        """Give a guest another name, or raise `StonehallError`."""
        if id in self._unreadable:
            raise StonehallError(BadName.FILE_DAMAGED())
        name = self.free_name(wish, id)
        former = [earlier for earlier in self._guests[id].names if earlier != name]
        self._keep(replace(self._guests[id], names=(name, *former[:_FORMER_NAMES])))

    def _name_like(self, wish: str, id: str) -> str:
        with suppress(StonehallError):
            return self.free_name(wish, id)
        stem = name_from(wish)
        names = (f"{stem}{n}" if n > 1 else stem for n in count(1))
        return next(name for name in names if self._is_free(name, id))

    def _is_free(self, name: str, id: str) -> bool:
        looks = skeletons_of(name)
        return not looks & self._reserved and all(
            self._owners.get(look, id) == id for look in looks
        )

    def _keep(self, guest: Guest) -> None:
        content = json.dumps({"format": FORMAT, "names": guest.names}).encode() + b"\n"
        try:
            make_folder(self._folder / guest.id)
            write_atomically(self._folder / f"{guest.id}.json", content)
        except OSError as error:
            raise StonehallError(HostProblem.CANNOT_WRITE(cause=os_reason(error))) from None
        self._owners = {look: id for look, id in self._owners.items() if id != guest.id}
        self._note(guest)

    def _note(self, guest: Guest) -> None:
        self._guests[guest.id] = guest
        self._owners |= {look: guest.id for name in guest.names for look in skeletons_of(name)}


def _read_guest(path: Path) -> Guest:
    data = json.loads(text.decode(text.read_bytes(path)))
    version = field(data, "format", int)
    if version != FORMAT:
        raise StonehallError(f"it has format {version}, which this Stonehall does not know")
    names = field(data, "names", list) or [""]
    return Guest(path.stem, tuple(read_name(str(name)) for name in names))
