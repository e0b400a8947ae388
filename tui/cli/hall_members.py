"""`stonehall hall members`, `ban` and `unban`."""

import click

from core.errors import StonehallError
from core.hall.club.reasons import ClubProblem
from tui.cli.hall_folder import open_hall
from tui.cli.help import help_text
from tui.cli.output import json_option, say, say_json
from tui.i18n import _, ngettext
from tui.wording.text import join_list


@click.command(
    help=help_text(_("List everyone who has been here."), examples=["stonehall hall members"])
)
@json_option
def members(as_json: bool) -> None:
    folder = open_hall()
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


@click.command(
    help=help_text(
        _("Keep a member out, with all their keys, and end their visit. Their games are kept."),
        examples=["stonehall hall ban Eve"],
    )
)
@click.argument("name")
def ban(name: str) -> None:
    folder = open_hall()
    guest = folder.member_called(name)
    folder.club.accounts.set_banned(guest, True)
    say(_("{name} is banned.").format(name=folder.register.name_of(guest)))


@click.command(help=help_text(_("Lift a ban."), examples=["stonehall hall unban Eve"]))
@click.argument("name")
def unban(name: str) -> None:
    folder = open_hall()
    guest = folder.member_called(name)
    name = folder.register.name_of(guest)
    if guest not in folder.club.accounts.banned():
        raise StonehallError(ClubProblem.NOT_BANNED(name=name))
    folder.club.accounts.set_banned(guest, False)
    say(_("{name} may come in again.").format(name=name))
