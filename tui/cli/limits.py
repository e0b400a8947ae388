"""The options that say what a strategy may spend, and how it breaks ties."""

from dataclasses import replace

import click

from core.errors import reason_of
from core.rules.actions import UnreadableText
from core.storage.settings.keys import find_key
from core.storage.settings.settings import Settings
from core.strategies.limits import Limits, Waiting
from tui.cli.output import complain
from tui.cli.positions import F
from tui.cli.reasons import BadUsage
from tui.i18n import _
from tui.wording.notices import word_compiling


def limit_options(command: F) -> F:
    """Give the command `--time`, `--threads` and `--seed`."""
    time = click.option(
        "--time",
        metavar="SECONDS",
        help=_("For each move, where time counts. [default: play.think_time, except in solve]"),
    )
    threads = click.option(
        "--threads",
        type=click.IntRange(1, 1024),
        default=1,
        metavar="N",
        help=_("For a strategy that can use several."),
    )
    seed = click.option(
        "--seed", type=int, default=0, metavar="N", help=_("Decides between equal moves.")
    )
    return time(threads(seed(command)))


def book_option(command: F) -> F:
    """Give the command `--book` and `--no-book`."""
    text = _("Let master take moves from the opening book. [default: play.book]")
    return click.option("--book/--no-book", default=None, help=text)(command)


def with_book(limits: Limits, settings: Settings, book: bool | None) -> Limits:
    """Return the limits with the book on or off, as the option or else the settings have it."""
    return replace(limits, book=settings.switch("play.book") if book is None else book)


def limits_from(settings: Settings, time: str | None, threads: int) -> Limits:
    """Return the limits that the options give, with the settings' time if they give none."""
    if time is None:
        return Limits(settings.seconds("play.think_time"), threads)
    return Limits(read_time_option(time, "play.think_time"), threads)


def read_time_option(text: str, setting: str) -> float:
    """Read `--time` as the setting that it stands in for, or raise `UnreadableText`."""
    try:
        return float(find_key(setting).read(text))
    except UnreadableText as error:
        raise UnreadableText(BadUsage.OPTION(flag="--time", reason=reason_of(error))) from None


def _report_compiling(going_on: bool) -> None:
    if going_on:
        complain(word_compiling())


#: For a command that may have to wait for an engine.
REPORT_COMPILING = Waiting(compiling=_report_compiling)
