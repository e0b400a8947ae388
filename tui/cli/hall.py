"""`stonehall hall`: the host's tools, which work whether or not the server runs."""

from pathlib import Path

import click

from core.hall.backup import back_up
from tui.cli.hall_folder import open_hall
from tui.cli.hall_invitations import invitations, invite, withdraw
from tui.cli.hall_members import ban, members, unban
from tui.cli.hall_tournament import tournament
from tui.cli.help import help_text
from tui.cli.output import say
from tui.i18n import _, ngettext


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


hall.add_command(invite)
hall.add_command(invitations)
hall.add_command(withdraw)
hall.add_command(members)
hall.add_command(ban)
hall.add_command(unban)
hall.add_command(tournament)


@hall.command(
    help=help_text(
        _("Copy the whole hall into FILE, a new .tar.gz archive. Games may go on meanwhile."),
        examples=["stonehall hall backup hall.tar.gz"],
    )
)
@click.argument("file")
def backup(file: str) -> None:
    count = back_up(open_hall().path, Path(file).expanduser())
    text = ngettext(
        "{path} holds {count:,} file. Keep it private: it has the server's key.",
        "{path} holds {count:,} files. Keep it private: it has the server's key.",
        count,
    )
    say(text.format(path=file, count=count))
