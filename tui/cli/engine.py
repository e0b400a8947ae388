"""`stonehall engine`."""

from functools import cache
from importlib.metadata import version
from itertools import chain, islice

import click

from core.game.setup import PERSON, Setup
from core.players.catalogue import analysis_function_for, find_opponent
from core.protocols.external_engine import PROTOCOLS
from core.protocols.gtp_server import GtpServer
from core.protocols.nboard_server import NBoardServer
from core.protocols.server import ProtocolServer
from core.protocols.yixin_server import YixinServer
from core.rules.names import choose_name
from core.storage.settings.lineup import Lineup
from core.storage.settings.settings import Settings
from tui.cli.game_options import game_options
from tui.cli.help import help_text
from tui.cli.limits import REPORT_COMPILING, book_option, limit_options, limits_from, with_book
from tui.cli.output import say
from tui.cli.positions import require_input
from tui.i18n import _
from tui.terminal.stdin_lines import input_lines
from tui.wording.games import word_title

_SERVERS: dict[str, type[ProtocolServer]] = {
    "gtp": GtpServer,
    "nboard": NBoardServer,
    "gomocup": YixinServer,
}


@click.command(
    short_help=_("Be an engine for another program."),
    help=help_text(
        _("Take commands on standard input from another program's board or referee."),
        _(
            "A clock or a depth that it sets counts in place of play.think_time, but --time is "
            "a ceiling."
        ),
        _("For referees that give no arguments, pbrain-stonehall does the same for Gomoku."),
        examples=[
            "stonehall engine reversi --protocol nboard --threads 2",
            "stonehall engine reversi --protocol gtp --strategy level-5",
            "stonehall engine renju --protocol gomocup",
        ],
    ),
)
@game_options
@click.option(
    "--protocol", required=True, metavar="|".join(_SERVERS), help=_("What the other one speaks.")
)
@click.option(
    "--strategy", default="master", metavar="NAME", help=_("Who plays. [default: master]")
)
@limit_options
@book_option
def engine(
    lineup: Lineup,
    settings: Settings,
    protocol: str,
    strategy: str,
    time: str | None,
    threads: int,
    seed: int,
    book: bool | None,
) -> None:
    rules = lineup.rules
    spoken = [name for name in _SERVERS if rules.name in PROTOCOLS[name][0]]
    if not spoken:
        raise click.UsageError(_("there is no protocol for {game}.").format(game=word_title(rules)))
    kind = _("a protocol for {game}").format(game=word_title(rules))
    server = _SERVERS[choose_name(protocol, spoken, kind)]
    opponent = find_opponent(rules, strategy)
    limits = with_book(limits_from(settings, time, threads), settings, book)
    require_input()
    lines = input_lines()
    first = list(islice(lines, 1))  # Input that cannot be read is refused before a long compiling.
    server(
        Setup(rules, rules.start, (PERSON, PERSON), seed),
        cache(lambda: opponent.load(REPORT_COMPILING)),
        lambda turn, wanted: analysis_function_for(rules, REPORT_COMPILING)(turn, wanted),
        limits,
        time_is_set=time is not None,
        version=version("stonehall"),
    ).serve(chain(first, lines), say)
