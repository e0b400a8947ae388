"""The library's rows: its games, the chosen one, and the player's record."""

from collections import Counter
from collections.abc import Callable, Sequence
from datetime import date
from functools import partial

from rich.cells import cell_len
from rich.style import Style

from core.players.catalogue import LADDERS
from core.records.record import Record
from core.rules.games import GAMES
from core.storage.library.standing import standings, suggestion
from core.storage.library.summary import DRAWN, LOST, UNFINISHED, WON, GameSummary
from tui.screens.library.view import View
from tui.terminal import palette
from tui.widgets.rows import Row, Span, fitted, restyled, wrapped
from tui.wording.games import word_move_count
from tui.wording.library import suggestion_sentence
from tui.wording.options import word_variant
from tui.wording.review import word_ending, word_record_matchup

_RESULTS = {
    WON: Span("won   ", palette.GOOD),
    LOST: Span("lost  ", palette.BAD),
    DRAWN: Span("draw  "),
    UNFINISHED: Span("–     ", palette.QUIET),
    "black": Span("1–0   "),
    "white": Span("0–1   "),
}
_ROOM_FOR_GAME, _ROOM_FOR_YEAR = 40, 60  # Columns.
_EMPTY = (
    "Every game that you finish is kept here.\n\nTo study somebody else's, import it (i), or "
    "paste its moves or a position."
)


def game_rows(view: View, shown: range, width: int, choose: Callable[[int], None]) -> list[Row]:
    if not view.listed:
        text = "No game passes these filters." if view.summaries else _EMPTY
        return [(), *([Span(" "), *row] for row in wrapped(text, width - 2, palette.QUIET))]
    rows = []
    for index in shown:
        summary, is_chosen = view.listed[index], index == view.index
        lead = f"{'▸' if is_chosen else ' '} {_day(summary, width >= _ROOM_FOR_YEAR)} "
        game = f"{GAMES[summary.game].title:7} " * (width >= _ROOM_FOR_GAME)
        result = _RESULTS.get(summary.result, _RESULTS[UNFINISHED])
        room = width - len(lead + game + result.text) - 1
        players = fitted(_players(summary, room), room)
        row = [Span(lead + game, palette.QUIET), Span(f"{players} "), result]
        style = palette.ON_SELECTED if is_chosen else Style()
        rows.append(restyled(row, style, partial(choose, index)))
    return rows


def _day(summary: GameSummary, in_full: bool) -> str:
    if in_full:
        return summary.date.ljust(10)
    if summary.date[:4] != str(date.today().year) or len(summary.date) < 10:
        return summary.date[:4].ljust(6)
    return f"{int(summary.date[8:]):2} {date(2000, int(summary.date[5:7]), 1):%b}"


def _players(summary: GameSummary, room: int) -> str:
    if summary.own_colour:
        return f"vs {summary.opponent}"
    if summary.is_of_two_people:
        return "Two people"
    if not (summary.black or summary.white):
        return "Imported"
    black, white = summary.black or "?", summary.white or "?"
    return f"{fitted(black, max((room - 3) // 2, room - 3 - cell_len(white))).rstrip()} – {white}"


def detail_rows(record: Record, width: int) -> list[Row]:
    game, details = record.game, record.details
    clock = str(game.setup.clock or "")
    about = (
        word_move_count(game.move_count),
        word_variant(game.rules, game.opening_name),
        clock,
    )
    return [
        [Span(fitted(word_record_matchup(record), width), palette.STRONG)],
        *wrapped(word_ending(record), width, palette.PLAIN),
        *wrapped(", ".join(filter(None, (*about, details.event))), width, palette.QUIET),
    ]


def tally(results: Counter[str]) -> str:
    return f"{results[WON]} won, {results[DRAWN]} drawn, {results[LOST]} lost"


def record_rows(summaries: Sequence[GameSummary], width: int) -> list[Row]:
    """Against every opponent that has been played, weakest first."""
    tallies = standings(summaries)
    rows: list[Row] = []
    for game, rules in GAMES.items():
        ladder = [it.name for it in LADDERS[game].opponents]
        played = sorted(name for of, name in tallies if of == game)
        if not played:
            continue
        rows.append(
            [Span(f"{rules.title:14}", palette.ACCENT), Span("  won drawn  lost", palette.QUIET)]
        )
        for name in sorted(played, key=lambda it: [*ladder, it].index(it)):
            counts = "".join(f"{tallies[game, name][it]:5} " for it in (WON, DRAWN, LOST))
            rows.append([Span(fitted(f" {name}", 14)), Span(counts, palette.STRONG)])
        next_up = suggestion(summaries, game)
        rows += [*wrapped(suggestion_sentence(next_up), width, palette.FOCUS), ()]
    note = "It counts your finished games against the computer, played from their first move."
    return [*rows, *wrapped(note, width, palette.QUIET)]
