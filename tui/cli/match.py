"""`stonehall match`."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

import click

from core.errors import StonehallError
from core.players.balanced_start import balanced_openings
from core.players.catalogue import Opponent, find_opponent
from core.players.executor import open_executor
from core.players.match import play_match
from core.players.match_game import MatchGame
from core.players.sprt import Sprt
from core.players.tally import Tally
from core.players.tasks import TaskExecutor
from core.storage.match_file import MatchFile
from core.storage.settings.lineup import Lineup
from core.storage.settings.settings import Settings
from tui.cli.game_options import game_options
from tui.cli.help import help_text
from tui.cli.limits import REPORT_COMPILING, book_option, limit_options, limits_from, with_book
from tui.cli.match_openings import read_openings
from tui.cli.match_report import RunningScore, data_of, report
from tui.cli.output import complain, json_option, say, say_json
from tui.cli.reasons import BadUsage
from tui.i18n import _, ngettext
from tui.wording.errors import word_error
from tui.wording.text import join_sentences

_GAMES, _GAMES_WITH_SPRT = 20, 10_000
_LARGEST_ELO = 1000


@click.command(
    short_help=_("Play two strategies against each other."),
    help=help_text(
        _("Play strategy A against B. Each opening is played twice, with the colours exchanged."),
        examples=[
            "stonehall match reversi search-3 search-1",
            "stonehall match reversi hybrid random --games 1000 --json",
            "stonehall match renju level-6 level-5 --jobs 4 --sprt 0 50 --save games.pgn",
            "stonehall match reversi master master --book-for a --from-start --clock 10s",
        ],
    ),
)
@game_options
@click.argument("a")
@click.argument("b")
@click.option(
    "--games",
    type=click.IntRange(1),
    metavar="N",
    help=_("[default: 20; with --sprt, at most 10,000]"),
)
@click.option(
    "--sprt",
    "elos",
    type=float,
    nargs=2,
    metavar="ELO0 ELO1",
    help=_("Stop once it is clear whether A is stronger by ELO0 or by ELO1."),
)
@click.option(
    "--jobs",
    type=click.IntRange(1, 256),
    metavar="N",
    help=_("Play so many games side by side. Each needs a core. [default: 1]"),
)
@click.option("--cluster", metavar="ADDRESS", help=_("Play on the workers of this Dask scheduler."))
@click.option(
    "--save",
    type=click.Path(path_type=Path, readable=False),
    metavar="FILE",
    help=_("Write the games to a new file, such as games.pgn."),
)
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
    games: int | None,
    elos: tuple[float, float] | None,
    jobs: int | None,
    cluster: str | None,
    save: Path | None,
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
    _refuse_together({"--jobs": bool(jobs), "--cluster": cluster is not None})
    sprt = read_sprt(*elos) if elos else None
    games = games or (_GAMES_WITH_SPRT if sprt else _GAMES)
    lines: Sequence[str] = ()
    if openings:
        lines = read_openings(rules, openings)
    elif balanced:
        lines = balanced_openings(rules, (games + 1) // 2, seed)
    elif from_start:
        lines = [""]
    limits = limits_from(settings, time, threads)
    first_limits, second_limits = (
        with_book(limits, settings, side == book_for if book_for else book) for side in "ab"
    )
    names = [opponent.name for opponent in pair]
    with ExitStack() as stack:
        file = stack.enter_context(closing(MatchFile(save, rules))) if save else None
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
            executor=stack.enter_context(_executor_for(pair, jobs or 1, cluster)),
            sprt=sprt,
        )
        stack.enter_context(closing(series))
        tally, was_interrupted = follow_match(series, names[0], RunningScore(games, sprt), file)
    if as_json:
        say_json(data_of(tally, names, sprt))
    else:
        say("\n".join(report(tally, _told_apart(names, book_for), sprt)))
    if was_interrupted:
        raise KeyboardInterrupt


def read_sprt(elo0: float, elo1: float) -> Sprt:
    """Return the test that `--sprt` asks for, or raise `StonehallError`."""
    if not -_LARGEST_ELO <= elo0 < elo1 <= _LARGEST_ELO:
        raise StonehallError(BadUsage.SPRT_BOUNDS(largest=_LARGEST_ELO))
    return Sprt(elo0, elo1)


def follow_match(
    series: Iterable[MatchGame], first: str, score: RunningScore, file: MatchFile | None
) -> tuple[Tally, bool]:
    """Save, count and show the games. Return their tally, and whether Ctrl+C has ended them.

    If the match breaks off, the error also gives the score so far.
    """
    tally = Tally()
    try:
        with score:
            for game in series:
                if file:
                    file.add(game)
                tally.add(game)
                score.show(tally)
    except KeyboardInterrupt:
        if not tally.games:
            raise
        return tally, True
    except StonehallError as error:
        if not tally.games:
            raise
        so_far = ngettext(
            "Until then, {name} had {points:g} points from {count} game.",
            "Until then, {name} had {points:g} points from {count} games.",
            tally.games,
        ).format(name=first, points=tally.points, count=tally.games)
        raise StonehallError(join_sentences(word_error(error), so_far)) from None
    return tally, False


@contextmanager
def _executor_for(
    pair: Sequence[Opponent], jobs: int, cluster: str | None
) -> Iterator[TaskExecutor | None]:
    """Yield the executor that the flags ask for, or None if this process is to play alone."""
    if cluster is None:
        if jobs == 1:
            yield None
            return
        for opponent in pair:
            if opponent.engine:  # The jobs then find it compiled.
                opponent.load(REPORT_COMPILING)
    with open_executor(jobs, cluster) as executor:
        if executor.idle_threads:
            complain(
                _(
                    "a worker plays one game at a time, so its other threads stay idle. "
                    "Start the workers with --nworkers N --nthreads 1."
                )
            )
        yield executor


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
