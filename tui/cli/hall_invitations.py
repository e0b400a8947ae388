"""`stonehall hall invite`, `invitations` and `withdraw`."""

from datetime import UTC, datetime

import click

from core.errors import StonehallError, quoted
from core.hall.club.address import Address, is_loopback, stored_address
from core.hall.club.invitations import Invitation
from core.hall.club.reasons import ClubProblem
from core.hall.games.conditions import DAY_SECONDS
from core.hall.members.names import normal_form
from tui.cli.hall_folder import open_hall
from tui.cli.help import help_text
from tui.cli.numbers import reject_nan
from tui.cli.output import complain, json_option, say, say_json
from tui.host.reserved_names import reserved_names
from tui.i18n import _


@click.command(
    help=help_text(
        _("Print a line, and with --web a link, with which one person can come in."),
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
@click.option(
    "--new-key",
    is_flag=True,
    help=_("For a member who has lost their key or browser: adds one to their account."),
)
@json_option
def invite(name: str, days: float, new_key: bool, as_json: bool) -> None:
    folder = open_hall(may_create=True)
    club, register = folder.club, folder.register
    register.reserve(reserved_names())
    member = folder.member_called(name) if new_key else register.id_of(name)
    name = register.name_of(member) if member else register.free_name(name)
    if member and new_key:
        club.accounts.check_new_key(member, name)
    code, invitation = club.invitations.make(name, days * DAY_SECONDS, member if new_key else None)
    if member and not new_key:
        text = _(
            "{name} has been here. Their old key keeps its account, and a new key gets another. "
            "If they have lost their key, add --new-key."
        )
        complain(text.format(name=name))
    if not stored_address(club.file):
        text = _("no server has run in {folder} yet, so the address is only the default one.")
        complain(text.format(folder=folder.path))
    address = club.address
    if as_json:
        ways_in = {"code": code, "command": address.ssh_command(code)}
        if address.url:
            ways_in["url"] = address.link_to(code)
        say_json(_invitation_data(invitation) | ways_in)
    else:
        _print_invitation(invitation, code, address)


def _print_invitation(invitation: Invitation, code: str, address: Address) -> None:
    """Print only the ways in on standard output, so that they can be piped."""
    link, command = address.link_to(code), address.ssh_command_to_pass_on(code)
    text = _("Pass this line on to {name}. It works once, until {time}.")
    if link and command:
        text = _("Pass the link or the ssh line on to {name}. One of them works, until {time}.")
    click.echo(text.format(name=invitation.name, time=_local_time(invitation)), err=True)
    for line in filter(None, (link, command)):
        say(line)
    if is_loopback(address.host) and not address.has_public_page:
        complain(_("only this machine can reach that address. See 'stonehall serve --help'."))


@click.command(
    help=help_text(_("List the open invitations."), examples=["stonehall hall invitations"])
)
@json_option
def invitations(as_json: bool) -> None:
    listing = open_hall().club.invitations.listing()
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


@click.command(
    help=help_text(_("Withdraw an open invitation."), examples=["stonehall hall withdraw Ann"])
)
@click.argument("name")
def withdraw(name: str) -> None:
    if not open_hall().club.invitations.withdraw(normal_form(name)):
        raise StonehallError(ClubProblem.NO_SUCH_INVITATION(name=quoted(name)))
    say(_("The invitation for {name} no longer works.").format(name=name))


def _invitation_data(invitation: Invitation) -> dict[str, object]:
    expires = datetime.fromtimestamp(invitation.expires_at, UTC).isoformat(timespec="seconds")
    return {"name": invitation.name, "expires": expires, "another_key": bool(invitation.guest)}


def _local_time(invitation: Invitation) -> str:
    return f"{datetime.fromtimestamp(invitation.expires_at):%Y-%m-%d %H:%M}"
