"""A game a line, as JSON. A save of Stonehall's own is read too."""

import json
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import asdict
from functools import partial
from itertools import chain, repeat

from core.errors import quoted
from core.game.clock import read_clock, write_clock
from core.game.document import Document, field, read_game, write_entry
from core.game.game import Ending, Game
from core.records.decoding import lines_in
from core.records.draft import Draft, Drafts, seconds_in
from core.records.reasons import BadGame
from core.records.record import Details, Record, Result
from core.records.steps import DraftMove
from core.rules.actions import UnreadableText
from core.rules.games import rules_for
from core.rules.notation import read_position, write_position
from core.rules.position import Colour

_WINNERS = {None: None} | {colour.value: colour for colour in Colour}
_ENDINGS = {None: None} | {ending.value: ending for ending in Ending}


def drafts(pieces: Iterable[str]) -> Drafts:
    return (partial(_parse, line) for line in lines_in(pieces) if line.startswith("{"))


def _parse(line: str) -> Draft:
    try:
        data = json.loads(line)
    except (ValueError, RecursionError):
        raise UnreadableText(BadGame.NOT_JSON()) from None
    if "history" in data:
        data = _line_data(_record_of_save(read_game(data), data))
    options = field(data, "options", dict) if "options" in data else {}
    stated = {name: field(options, name, str) for name in options}
    rules = rules_for(field(data, "game", str), stated)
    words = field(data, "actions" if "actions" in data else "moves", list)
    times = field(data, "seconds", list) if "seconds" in data else []
    moves = [
        DraftMove(str(word), seconds=seconds_in(str(time)))
        for word, time in zip(words, chain(times, repeat(0)), strict=False)
    ]
    draft = Draft(moves, (rules.name,), options=stated)
    if "start" in data:
        start = read_position(rules, field(data, "start", str))
        stones = ((point, start.stone_at(point)) for point in rules.grid.points)
        draft.stones = {point: colour for point, colour in stones if colour}
        draft.to_move = start.next_stone
    if "clock" in data:
        draft.clock = read_clock(field(data, "clock", str))
    if "given" in data:
        draft.given_moves = field(data, "given", int)
    if "coached" in data:
        draft.coached = field(data, "coached", bool)
    draft.details, draft.stated = read_details(data)
    return draft


def _record_of_save(game: Game, save: Document) -> Record:
    if "record" in save:
        return Record(game, *read_details(field(save, "record", dict)))
    return Record.as_played(game, str(save.get("played_at", "")))


def read_details(data: Document) -> tuple[Details, Result | None]:
    """Read what `write_details` has written. Raises `UnreadableText`."""
    names = asdict(Details())
    details = Details(**{name: field(data, name, str) for name in names if data.get(name)})
    if not data.get("result"):
        return details, None
    result = field(data, "result", dict)
    with suppress(KeyError, TypeError):
        margin = field(result, "margin", int) if result.get("margin") is not None else None
        if abs(margin or 0) < 1000:
            return details, Result(_WINNERS[result["winner"]], margin, _ENDINGS[result.get("by")])
    raise UnreadableText(BadGame.NOT_A_RESULT(text=quoted(result)))


def write_details(details: Details, result: Result | None) -> Document:
    """Return the names, the event, the date and the result as JSON data."""
    data: Document = {name: value or None for name, value in vars(details).items()}
    data["result"] = None
    if result:
        data["result"] = {
            "winner": result.winner.value if result.winner else None,
            "margin": result.margin,
            "by": result.ending.value if result.ending else None,
        }
    return data


def as_data(record: Record) -> Document:
    """Return a record as JSON data. Imported games are told apart by a digest of it."""
    game = record.game
    grid, setup = game.rules.grid, game.setup
    data: Document = {
        "game": game.rules.name,
        "options": dict(game.rules.chosen),
        "moves": list(map(grid.name, game.points_played)),
    }
    entries = [entry for entry in game.history if not isinstance(entry.action, Ending)]
    if len(data["moves"]) < len(entries) or game.setup.start.in_opening:
        data["actions"] = [
            grid.name(entry.point) if entry.point else write_entry(grid, entry) for entry in entries
        ]
    if any(entry.seconds for entry in entries):
        data["seconds"] = [entry.seconds for entry in entries]
    if setup.start != game.rules.start:
        data["start"] = write_position(grid, setup.start)
    if setup.clock:
        data["clock"] = write_clock(setup.clock)
    data |= write_details(record.details, record.result)
    if data["result"]:
        data["result"]["reason"] = game.outcome.reason if game.outcome else "as the file says"
    return data


def write(record: Record) -> str:
    return json.dumps(_line_data(record)) + "\n"


def _line_data(record: Record) -> Document:
    """Return `as_data` with the given moves and the coach, which do not make it another game."""
    marks = {"given": record.game.setup.given_entries, "coached": record.game.setup.coached}
    return as_data(record) | {name: value for name, value in marks.items() if value}
