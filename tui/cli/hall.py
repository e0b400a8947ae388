"""`stonehall hall`: the host's tools, which work whether or not the server runs."""

import os
import sys
from datetime import UTC, datetime
from ipaddress import ip_address
from pathlib import Path
from typing import NamedTuple

import click

from core.errors import N_, ReasonCode, StonehallError, quoted
from core.files.atomic import make_folder
from core.files.reasons import os_reason
from core.hall.backup import back_up
from core.hall.club.address import stored_address
from core.hall.club.club import Club
from core.hall.club.invitations import Invitation
from core.hall.club.reasons import ClubProblem
from core.hall.house_rules import HouseRules
from core.hall.names import normal_form
from core.hall.register import Register
from tui.cli.help import help_text
from tui.cli.output import complain, json_option, say, say_json
from tui.cli.serve import UsageProblem, hall_folder, reject_nan
from tui.host.reserved_names import reserved_names
from tui.i18n import _, ngettext
from tui.wording.text import join_list

_DAY_SECONDS = 24 * 3600


class HostCommandProblem(ReasonCode):
    NOT_THE_HOST = N_(
        "{folder} belongs to another account. Run this as the one that runs the hall."
    )
    NO_HALL = N_("there is no hall in {folder}. Is STONEHALL_HOME set as it is for the server?")


class _HallFolder(NamedTuple):
    path: Path
    club: Club
    register: Register

    def member_called(self, name: str) -> str:
        """Return a member's id, or raise `StonehallError`."""
        guest = self.register.id_of(name)
        if guest is None:
            raise StonehallError(ClubProblem.NO_SUCH_MEMBER(name=quoted(name)))
        return guest


def _open_hall(*, may_create: bool = False) -> _HallFolder:
    if sys.platform == "win32":
        raise StonehallError(UsageProblem.ON_WINDOWS())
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
    return _HallFolder(folder, Club(folder, rules), Register(folder / "guests", rules.guests))


@click.group(
    short_help=_("Invite people to your hall, ban them, or back it up."),
    no_args_is_help=False,
    help=help_text(
        _("The host's tools. They work at once, also beside a running `stonehall serve`."),
        examples=["stonehall hall invite Ann", "stonehall hall backup hall.tar.gz"],
    ),
)
def hall() -> None:
    """Group the commands below."""


@hall.command(
    help=help_text(
        _("Print a line with which one person can come in. Their key is enrolled when they do."),
        examples=["stonehall hall invite Ann", "stonehall hall invite Ann --days 1 --json"],
    )
)
@click.argument("name")
@click.option(
    "--days",
    type=click.FloatRange(0, 365, min_open=True),
    default=7.0,
    callback=reject_nan,
    metavar="N",
    help=_("Until it expires. Default: 7."),
)
@json_option
def invite(name: str, days: float, as_json: bool) -> None:
    folder = _open_hall(may_create=True)
    club, register = folder.club, folder.register
    register.reserve(reserved_names())
    member = register.id_of(name)
    name = register.name_of(member) if member else register.free_name(name)
    code, invitation = club.invitations.make(name, days * _DAY_SECONDS)
    if member:
        text = _(
            "{name} has been here. Their old key keeps its account, and a new key gets another."
        )
        complain(text.format(name=name))
    if not stored_address(club.file):
        text = _("no server has run in {folder} yet, so the address is only the default one.")
        complain(text.format(folder=folder.path))
    command = club.address.ssh_command(code)
    if as_json:
        say_json(_invitation_data(invitation) | {"code": code, "command": command})
    else:
        _print_invitation(invitation, command, club.address.host)


def _print_invitation(invitation: Invitation, command: str, host: str) -> None:
    """Print the line alone on standard output, so that it can be piped."""
    text = _("Pass this line on to {name}. It works once, until {time}.")
    click.echo(text.format(name=invitation.name, time=_local_time(invitation)), err=True)
    say(command)
    if _is_loopback(host):
        complain(_("only this machine can reach that address. See 'stonehall serve --help'."))


def _is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


@hall.command(
    help=help_text(_("List the open invitations."), examples=["stonehall hall invitations"])
)
@json_option
def invitations(as_json: bool) -> None:
    listing = _open_hall().club.invitations.listing()
    for invitation in listing:
        if as_json:
            say_json(_invitation_data(invitation))
        else:
            text = _("{name}, until {time}")
            if invitation.guest:
                text = _("{name}, for another key, until {time}")
            say(text.format(name=invitation.name, time=_local_time(invitation)))
    if not (listing or as_json):
        say(_("No invitation is open."))


@hall.command(
    help=help_text(_("Withdraw an open invitation."), examples=["stonehall hall withdraw Ann"])
)
@click.argument("name")
def withdraw(name: str) -> None:
    if not _open_hall().club.invitations.withdraw(normal_form(name)):
        raise StonehallError(ClubProblem.NO_SUCH_INVITATION(name=quoted(name)))
    say(_("The invitation for {name} no longer works.").format(name=name))


@hall.command(
    help=help_text(_("List everyone who has been here."), examples=["stonehall hall members"])
)
@json_option
def members(as_json: bool) -> None:
    folder = _open_hall()
    accounts, names = folder.club.accounts, folder.register.names
    banned = accounts.banned()
    for guest in sorted(names, key=lambda guest: names[guest].casefold()):
        keys = [key.fingerprint for key in accounts.keys_of(guest)]
        if as_json:
            say_json({"name": names[guest], "id": guest, "keys": keys, "banned": guest in banned})
            continue
        count = max(len(keys), 1)  # An earlier release's guest has none noted until they return.
        parts = [names[guest], ngettext("{count} key", "{count} keys", count).format(count=count)]
        if guest in banned:
            parts.append(_("banned"))
        say(join_list(parts))
    if not (names or as_json):
        say(_("Nobody has been here yet."))


@hall.command(
    help=help_text(
        _("Keep a member out, with all their keys, and end their visit. Their games are kept."),
        examples=["stonehall hall ban Eve"],
    )
)
@click.argument("name")
def ban(name: str) -> None:
    folder = _open_hall()
    guest = folder.member_called(name)
    folder.club.accounts.set_banned(guest, True)
    say(_("{name} is banned.").format(name=folder.register.name_of(guest)))


@hall.command(help=help_text(_("Lift a ban."), examples=["stonehall hall unban Eve"]))
@click.argument("name")
def unban(name: str) -> None:
    folder = _open_hall()
    guest = folder.member_called(name)
    name = folder.register.name_of(guest)
    if guest not in folder.club.accounts.banned():
        raise StonehallError(ClubProblem.NOT_BANNED(name=name))
    folder.club.accounts.set_banned(guest, False)
    say(_("{name} may come in again.").format(name=name))


@hall.command(
    help=help_text(
        _("Copy the whole hall into FILE, a new .tar.gz archive. Games may go on meanwhile."),
        examples=["stonehall hall backup hall.tar.gz"],
    )
)
@click.argument("file")
def backup(file: str) -> None:
    count = back_up(_open_hall().path, Path(file).expanduser())
    text = ngettext(
        "{path} holds {count:,} file. Keep it private: it has the server's key.",
        "{path} holds {count:,} files. Keep it private: it has the server's key.",
        count,
    )
    say(text.format(path=file, count=count))


def _invitation_data(invitation: Invitation) -> dict[str, object]:
    expires = datetime.fromtimestamp(invitation.expires_at, UTC).isoformat(timespec="seconds")
    return {"name": invitation.name, "expires": expires, "another_key": bool(invitation.guest)}


def _local_time(invitation: Invitation) -> str:
    return f"{datetime.fromtimestamp(invitation.expires_at):%Y-%m-%d %H:%M}"
