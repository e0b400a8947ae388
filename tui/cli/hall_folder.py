"""The hall's folder, as the host's commands open it."""

import os
import sys
from pathlib import Path
from typing import NamedTuple

from core.errors import N_, ReasonCode, StonehallError, quoted
from core.files.atomic import make_folder
from core.files.folders import Folders
from core.files.reasons import os_reason
from core.hall.club.club import Club
from core.hall.club.reasons import ClubProblem
from core.hall.house_rules import HouseRules
from core.hall.members.register import Register


class HostCommandProblem(ReasonCode):
    ON_WINDOWS = N_("serve needs pseudo-terminals, which Windows lacks. Use WSL.")
    NOT_THE_HOST = N_(
        "{folder} belongs to another account. Run this as the one that runs the hall."
    )
    NO_HALL = N_("there is no hall in {folder}. Is STONEHALL_HOME set as it is for the server?")


class HallFolder(NamedTuple):
    path: Path
    club: Club
    register: Register

    def member_called(self, name: str) -> str:
        """Return a member's id, or raise `StonehallError`."""
        guest = self.register.id_of(name)
        if guest is None:
            raise StonehallError(ClubProblem.NO_SUCH_MEMBER(name=quoted(name)))
        return guest


def hall_folder() -> Path:
    return Folders.of_user().data / "hall"


def open_hall(*, may_create: bool = False) -> HallFolder:
    """Return the hall's folder, or raise `StonehallError` unless this account owns it."""
    if sys.platform == "win32":
        raise StonehallError(HostCommandProblem.ON_WINDOWS())
    folder, rules = hall_folder(), HouseRules()
    os.umask(0o077)
    try:
        if may_create:
            make_folder(folder)
        owner = folder.stat().st_uid
    except FileNotFoundError:
        raise StonehallError(HostCommandProblem.NO_HALL(folder=folder)) from None
    except OSError as error:
        raise StonehallError(ClubProblem.UNUSABLE(path=folder, cause=os_reason(error))) from None
    if owner != os.geteuid():  # Not even root, whose new files the server could not read.
        raise StonehallError(HostCommandProblem.NOT_THE_HOST(folder=folder))
    return HallFolder(folder, Club(folder, rules), Register(folder / "guests", rules.guests))
