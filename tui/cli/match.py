"""`stonehall match`."""

import re
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict
from pathlib import Path

import click

from core.errors import StonehallError, reason_of
from core.files.reasons import os_reason
from core.files.text import decode, read_bytes
from core.players.balanced_start import balanced_openings
from core.players.catalogue import find_opponent
from core.players.match import MatchGame, play_match
from core.players.tally import Tally
from core.rules.grid import Grid, Point
from core.rules.notation import play_moves
from core.rules.rules import Rules
from core.storage.settings.lineup import Lineup
from core.storage.settings.settings import Settings
from tui.cli.game_options import game_options
from tui.cli.help import help_text
from tui.cli.limits import REPORT_COMPILING, book_option, limit_options, limits_from, with_book
from tui.cli.output import json_option, say, say_json
from tui.cli.reasons import BadOpenings, BadUsage
from tui.i18n import _, ngettext
from tui.wording.errors import word_error
from tui.wording.players import word_versus
from tui.wording.text import join_sentences


@click.command(
    short_help=_("Play two strategies against each other."),
    help=help_text(
        _("Play strategy A against B. Each opening is played twice, with the colours exchanged."),
        examples=[
            "stonehall match reversi search-3 search-1",
            "stonehall match reversi hybrid random --games 1000 --json",
            "stonehall match reversi master master --book-for a --from-start --clock 10s",
        ],
    ),
)
@game_options
@click.argument("a")
@click.argument("b")
@click.option("--games", type=click.IntRange(1), default=20, metavar="N", help=_("[default: 20]"))
@click.option(
    "--openings",
    type=click.Path(path_type=Path, readable=False),
    metavar="FILE",
    help=_("A transcript a line, used in order. [default: a few random moves]"),
)
@click.option("--balanced", is_flag=True, help=_("Open with even positions from the book."))
@click.option("--from-start", is_flag=True, help=_("Begin every game from the usual start."))
@limit_options
@book_option
@click.option(
    "--book-for",
    type=click.Choice(["a", "b"], case_sensitive=False),
    help=_("Let only this one of the two use the book."),
)
@json_option
def match(
    lineup: Lineup,
    settings: Settings,
    a: str,
    b: str,
    games: int,
    openings: Path | None,
    balanced: bool,
    from_start: bool,
    time: str | None,
    threads: int,
    seed: int,
    book: bool | None,
    book_for: str | None,
    as_json: bool,
) -> None:
    rules = lineup.rules
    pair = find_opponent(rules, a, settings.engines), find_opponent(rules, b, settings.engines)
    _refuse_together(
        {"--openings": bool(openings), "--balanced": balanced, "--from-start": from_start}
    )
    _refuse_together({"--no-book": book is False, "--book-for": bool(book_for)})
    lines: Sequence[str] = ()
    if openings:
        lines = _read_openings(rules, openings)
    elif balanced:
        lines = balanced_openings(rules, (games + 1) // 2, seed)
    elif from_start:
        lines = [""]
    limits = limits_from(settings, time, threads)
    first_limits, second_limits = (
        with_book(limits, settings, side == book_for if book_for else book) for side in "ab"
    )
    series = play_match(
        rules,
        pair,
        games,
        seed=seed,
        limits=first_limits,
        second_limits=second_limits,
        openings=lines,
        clock=lineup.clock,
        waiting=REPORT_COMPILING,
    )
    names = [opponent.name for opponent in pair]
    with click.progressbar(
        series, games, word_versus(*names), not sys.stderr.isatty(), show_pos=True, file=sys.stderr
    ) as played:
        tally = _tally_of(played, names[0])
    if as_json:
        say_json(_data_of(tally, names))
    else:
        say("\n".join(_report(tally, _told_apart(names, book_for))))


def _refuse_together(flags: Mapping[str, bool]) -> None:
    """Raise `StonehallError` if more than one of these flags is given."""
    given = [flag for flag, is_given in flags.items() if is_given]
    if len(given) > 1:
        raise StonehallError(BadUsage.NOT_TOGETHER(first=given[0], second=given[1]))


def _told_apart(names: list[str], book_for: str | None) -> list[str]:
    """Return the two names, with a remark on the one that alone has the book."""
    return [
        _("{name} with the book").format(name=name) if side == book_for else name
        for side, name in zip("ab", names, strict=True)
    ]


def _data_of(tally: Tally, names: list[str]) -> dict[str, object]:
    return {
        "a": names[0],
        "b": names[1],
        "wins": tally.wins,
        "draws": tally.draws,
        "losses": tally.losses,
        "distinct": tally.distinct,
        "elo": tally.elo,
        "elo_interval": list(tally.elo_interval),
        "move_seconds": [
            {key: round(seconds, 4) for key, seconds in asdict(timing).items()}
            for timing in tally.timings
        ],
    }


def _report(tally: Tally, names: list[str]) -> Iterator[str]:
    yield ngettext(
        "{a} against {b}, {games} game: {wins} won, {draws} drawn, {losses} lost ({share})",
        "{a} against {b}, {games} games: {wins} won, {draws} drawn, {losses} lost ({share})",
        tally.games,
    ).format(
        a=names[0],
        b=names[1],
        games=tally.games,
        wins=tally.wins,
        draws=tally.draws,
        losses=tally.losses,
        share=f"{tally.share:.0%}",
    )
    low, high = tally.elo_interval
    text = _("Elo {elo:+} (95% interval {low:+} to {high:+})")
    yield text.format(elo=tally.elo, low=low, high=high)
    if tally.distinct < tally.games:
        yield ngettext(
            "Only {count} game was distinct, so the interval is too narrow.",
            "Only {count} games were distinct, so the interval is too narrow.",
            tally.distinct,
        ).format(count=tally.distinct)
    for name, timing in zip(names, tally.timings, strict=True):
        yield _(
            "{name}: {mean:.2f} s a game; 95% of moves within {p95:.3f} s, "
            "the longest {longest:.3f} s"
        ).format(name=name, mean=timing.total / tally.games, p95=timing.p95, longest=timing.longest)


def _tally_of(series: Iterable[MatchGame], first: str) -> Tally:
    """Play the games. If the match breaks off, the error also gives the score so far."""
    played: list[MatchGame] = []
    try:
        for game in series:
            played.append(game)
    except StonehallError as error:
        if not played:
            raise
        so_far = ngettext(
            "Until then, {name} had {points:g} points from {count} game.",
            "Until then, {name} had {points:g} points from {count} games.",
            len(played),
        ).format(name=first, points=sum(game.points for game in played), count=len(played))
        raise StonehallError(join_sentences(word_error(error), so_far)) from None
    return Tally.of(played)


def _read_openings(rules: Rules, path: Path) -> list[str]:
    try:
        lines = decode(read_bytes(path)).split("\n")
    except OSError as error:
        raise StonehallError(BadOpenings.UNREADABLE(path=path, reason=os_reason(error))) from None
    openings = []
    for number, line in enumerate(lines, 1):
        moves = line.partition("#")[0].strip()
        if not moves:
            continue
        try:
            moves = _named_points(rules.grid, moves)
            if play_moves(rules, moves).outcome:
                raise StonehallError(BadOpenings.GAME_OVER())
        except StonehallError as error:
            reason = BadOpenings.AT_LINE(path=path, number=number, reason=reason_of(error))
            raise StonehallError(reason) from None
        openings.append(moves)
    if not openings:
        raise StonehallError(BadOpenings.EMPTY(path=path))
    return openings


def _named_points(grid: Grid, line: str) -> str:
    """Convert a line of Gomocup's `x,y` from the centre. Any other line stays as it is."""
    numbers = re.split(r"[\s,]+", line)
    if "," not in line or len(numbers) % 2 or len(grid.points) <= 9:
        return line
    if not all(re.fullmatch("[+-]?[0-9]{1,3}", number) for number in numbers):
        return line
    offsets = zip(map(int, numbers[::2]), map(int, numbers[1::2]), strict=True)
    points = [Point(grid.width // 2 + x, (grid.height - 1) // 2 + y) for x, y in offsets]
    if not all(point in grid for point in points):
        raise StonehallError(BadOpenings.OFF_BOARD())
    return " ".join(map(grid.name, points))
