"""`stonehall match`."""

import re
import sys
from collections.abc import Iterable
from dataclasses import asdict
from pathlib import Path

import click

from core.errors import StonehallError
from core.files import text
from core.files.folders import cause
from core.players.catalogue import find_opponent
from core.players.match import MatchGame, play_match
from core.players.tally import Tally
from core.rules.grid import Grid, Point
from core.rules.notation import play_moves
from core.rules.rules import Rules
from core.storage.settings.lineup import Lineup
from core.storage.settings.settings import Settings
from tui import wording
from tui.cli.game_options import game_options
from tui.cli.limits import REPORT_COMPILING, limit_options, limits_from
from tui.cli.output import json_option, say, say_json


@click.command(short_help="Play two strategies against each other.")
@game_options
@click.argument("a")
@click.argument("b")
@click.option("--games", type=click.IntRange(1), default=20, metavar="N", help="[default: 20]")
@click.option(
    "--openings",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="A transcript a line, used in order. [default: a few random moves]",
)
@limit_options
@json_option
def match(
    lineup: Lineup,
    settings: Settings,
    a: str,
    b: str,
    games: int,
    openings: Path | None,
    time: str | None,
    threads: int,
    seed: int,
    as_json: bool,
) -> None:
    """Play strategy A against B. Each opening is played twice, with the colours exchanged.

    \b
    Examples:
      stonehall match reversi search-3 search-1
      stonehall match reversi hybrid random --games 1000 --json
    """
    rules = lineup.rules
    pair = find_opponent(rules, a, settings.engines), find_opponent(rules, b, settings.engines)
    lines = _read_openings(rules, openings) if openings else ()
    limits = limits_from(settings, time, threads)
    series = play_match(
        rules,
        pair,
        games,
        seed=seed,
        limits=limits,
        openings=lines,
        clock=lineup.clock,
        waiting=REPORT_COMPILING,
    )
    names = [opponent.name for opponent in pair]
    with click.progressbar(
        series, games, " vs ".join(names), not sys.stderr.isatty(), show_pos=True, file=sys.stderr
    ) as played:
        tally = _tally_of(played, names[0])
    low, high = tally.elo_interval
    if as_json:
        times = [{key: round(it, 4) for key, it in asdict(t).items()} for t in tally.timings]
        result = {"wins": tally.wins, "draws": tally.draws, "losses": tally.losses}
        rating = {"elo": tally.elo, "elo_interval": [low, high]}
        say_json({"a": names[0], "b": names[1], **result, **rating, "move_seconds": times})
        return
    say(
        f"{names[0]} against {names[1]}, {wording.count(tally.games, 'game')}: {tally.wins} won, "
        f"{tally.draws} drawn, {tally.losses} lost ({tally.share:.0%})\n"
        f"Elo {tally.elo:+} (95% interval {low:+} to {high:+})"
    )
    for name, timing in zip(names, tally.timings, strict=True):
        usual = f"95% of moves within {timing.p95:.3f} s, the longest {timing.longest:.3f} s"
        say(f"{name}: {timing.total / tally.games:.2f} s a game; {usual}")


def _tally_of(series: Iterable[MatchGame], first: str) -> Tally:
    played: list[MatchGame] = []
    try:
        for game in series:
            played.append(game)
    except StonehallError as error:
        points = sum(game.points for game in played)
        so_far = (
            f" Until then, {first} had {points:g} points from {wording.count(len(played), 'game')}."
        )
        raise StonehallError(f"{error}{so_far * bool(played)}") from None
    return Tally.of(played)


def _read_openings(rules: Rules, path: Path) -> list[str]:
    try:
        lines = text.decode(text.read_bytes(path)).split("\n")
    except OSError as error:
        raise StonehallError(f"cannot read {path}: {cause(error)}.") from None
    openings = []
    for number, line in enumerate(lines, 1):
        if moves := line.partition("#")[0].strip():
            try:
                moves = _named_points(rules.grid, moves)
                if play_moves(rules, moves).outcome:
                    raise StonehallError("the game is already over")
            except StonehallError as error:
                raise StonehallError(f"{path}, line {number}: {error}") from None
            openings.append(moves)
    if not openings:
        raise StonehallError(f"{path} holds no openings.")
    return openings


def _named_points(grid: Grid, line: str) -> str:
    """Gomocup's lists give each move as `x,y` from the centre. Any other line stays as it is."""
    numbers = re.split(r"[\s,]+", line)
    if "," not in line or len(numbers) % 2 or len(grid.points) <= 9:
        return line
    if not all(re.fullmatch("[+-]?[0-9]{1,3}", number) for number in numbers):
        return line
    offsets = zip(map(int, numbers[::2]), map(int, numbers[1::2]), strict=True)
    points = [Point(grid.width // 2 + x, (grid.height - 1) // 2 + y) for x, y in offsets]
    if not all(point in grid for point in points):
        raise StonehallError("a move lies off the board")
    return " ".join(map(grid.name, points))
