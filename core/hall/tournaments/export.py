"""A tournament's standings and pairings as data and as CSV, and its games as records."""

import csv
import io
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace

from core.game.document import Document
from core.game.setup import Player
from core.hall.ratings.results import Results
from core.hall.tournaments.standings import Standing
from core.hall.tournaments.tournament import Pairing
from core.records.record import Record
from core.records.writing import FORMATS, Format, Part
from core.storage.save import Save

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
STANDING_KEYS = (
    *("rank", "name", "rating", "points"),
    *("buchholz", "sonneborn_berger", "direct_encounter", "wins", "withdrawn"),
)
PAIRING_KEYS = ("round", "black", "white", "black_points", "white_points", "played")


def standing_data(row: Standing) -> Document:
    return dict(zip(STANDING_KEYS, row, strict=True))


def pairing_data(pairing: Pairing) -> Document:
    values = pairing.round, pairing.first, pairing.second, *(pairing.score or [None] * 3)
    return dict(zip(PAIRING_KEYS, values, strict=True))


def write_csv(keys: Sequence[str], rows: Iterable[Document]) -> str:
    """Return a heading and the rows, in which a spreadsheet finds no formula."""
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(keys)
    writer.writerows([_cell(row[key]) for key in keys] for row in rows)
    return text.getvalue()


def _cell(value: object) -> object:
    match value:
        case bool():
            return int(value)
        case float():
            return f"{value:g}"
        case str() if value.startswith(_FORMULA_STARTS):
            return f"'{value}"
    return value


def formats_for(game: str | None) -> list[Format]:
    """Return the formats that hold many games with their event: of this game, or else of any."""
    with_event = (each for each in FORMATS.values() if Part.OCCASION not in each.lacks)
    return [each for each in with_event if game is None or game in each.games]


def recorded_games(
    pairings: Iterable[Pairing], results: Results, name_of: Callable[[str], str]
) -> Iterator[tuple[Pairing, Save]]:
    """Yield each of these pairings whose game has a move, with that game under players' names."""
    for pairing in pairings:
        save = results.save_of(pairing.id) if pairing.has_record else None
        if save and save.game.own_choices:
            first, second = (Player(name_of(guest), remote=True) for guest in pairing.players)
            setup = replace(save.game.setup, players=(first, second))
            yield pairing, replace(save, game=replace(save.game, setup=setup))


def as_record(tournament: str, round: int, save: Save) -> Record:
    """Return a game's record. Only PGN has the round in a field, so the event names it too."""
    record = Record.as_played(save.game, save.played_at.astimezone().isoformat())
    details = replace(record.details, event=f"{tournament}, round {round}")
    return replace(record, details=details, round=round)
