"""`stonehall hall`: the host's tools, which work whether or not the server runs."""

import time
from pathlib import Path

import click

from core.hall.backup import back_up
from core.hall.chat.line import LOBBY, read_line
from core.hall.chat.log import ChatLog, StoredLine
from core.table.notices import HostSays
from tui.cli.hall_folder import open_hall
from tui.cli.hall_games import games
from tui.cli.hall_invitations import invitations, invite, withdraw
from tui.cli.hall_members import ban, members, revoke, unban
from tui.cli.hall_standings import standings
from tui.cli.hall_tournament import tournament
from tui.cli.help import help_text
from tui.cli.output import say
from tui.i18n import _, ngettext
from tui.wording.notices import word_notice


@click.group(
    short_help=_("Run your hall: invite people, see the standings, and more."),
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
hall.add_command(revoke)
hall.add_command(ban)
hall.add_command(unban)
hall.add_command(tournament)
hall.add_command(standings)
hall.add_command(games)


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


@hall.command(
    "say",
    short_help=_("Say a line to everyone in the hall."),
    help=help_text(
        _("Show TEXT to everyone who is here. It stays in the lobby's chat, for those to come."),
        examples=['stonehall hall say "The hall closes at ten."'],
    ),
)
@click.argument("words", metavar="TEXT", nargs=-1, required=True)
def say_line(words: tuple[str, ...]) -> None:
    text = read_line(" ".join(words))
    ChatLog(open_hall().club.file).add(StoredLine(LOBBY, None, text, time.time()))
    say(word_notice(HostSays(text)).text)
