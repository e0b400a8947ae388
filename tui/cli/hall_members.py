"""`stonehall hall members`, `revoke`, `ban` and `unban`."""

import click

from core.errors import StonehallError, quoted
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
        keys = accounts.keys_of(guest)
        if as_json:
            data = {"name": names[guest], "id": guest, "keys": [key.fingerprint for key in keys]}
            say_json(data | {"banned": guest in banned})
            continue
        browsers = sum(key.is_browser for key in keys)
        # An earlier release's guest has a key, but no account until they return.
        count = len(keys) - browsers if accounts.account(guest) else 1
        parts = [names[guest]]
        if count or not browsers:
            parts.append(ngettext("{count} key", "{count} keys", count).format(count=count))
        if browsers:
            text = ngettext("{count} browser", "{count} browsers", browsers)
            parts.append(text.format(count=browsers))
        if guest in banned:
            parts.append(_("banned"))
        say(join_list(parts))
    if not (names or as_json):
        say(_("Nobody has been here yet."))


@click.command(
    help=help_text(
        _("Shut all of a member's browsers out, or the one key or browser with this FINGERPRINT."),
        examples=["stonehall hall revoke Ann"],
    )
)
@click.argument("name")
@click.argument("fingerprint", required=False)
def revoke(name: str, fingerprint: str | None) -> None:
    folder = open_hall()
    guest = folder.member_called(name)
    name, keys = folder.register.name_of(guest), folder.club.accounts.keys_of(guest)
    if fingerprint is None:
        chosen = [key for key in keys if key.is_browser]
        problem = ClubProblem.NO_BROWSER(name=name)
    else:
        chosen = [key for key in keys if key.fingerprint == fingerprint]
        listed = ", ".join(key.fingerprint for key in keys) or "-"
        problem = ClubProblem.NO_SUCH_KEY(name=name, key=quoted(fingerprint), keys=listed)
    if not chosen:
        raise StonehallError(problem)
    folder.club.accounts.revoke(guest, [key.id for key in chosen])
    for key in chosen:
        say(
            _("{fingerprint} no longer lets {name} in.").format(
                fingerprint=key.fingerprint, name=name
            )
        )
    if len(chosen) == len(keys):
        say(_("They have no way in left. To give them one, use 'hall invite' with --new-key."))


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
