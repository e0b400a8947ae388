"""What the worker and the app tell each other besides games, as JSON data."""

import math
import pkgutil
from dataclasses import asdict

from core.errors import Phrase, Reason, StonehallError, reason_of
from core.game.document import Document, field
from core.protocols.external_engine import ExternalEngineConfig
from core.rules.grid import Grid
from core.rules.notation import read_action, write_action
from core.rules.position import Colour
from core.strategies.analysis import Analysis, Line
from core.strategies.forced_win import Defences, WinSearch


def write_analysis(grid: Grid, analysis: Analysis) -> Document:
    lines = [
        {**vars(line), "actions": [write_action(grid, action) for action in line.actions]}
        for line in analysis.lines
    ]
    source = {"from_book": True} if analysis.from_book else {}
    return {"lines": lines, "nodes": analysis.nodes, **source}


def read_analysis(grid: Grid, document: Document) -> Analysis:
    lines = (
        Line(**{**line, "actions": tuple(read_action(grid, word) for word in line["actions"])})
        for line in document["lines"]
    )
    return Analysis(tuple(lines), document["nodes"], document.get("from_book", False))


def read_stored_line(grid: Grid, data: Document) -> Line:
    """Read a line from a file, with checks. Raises `ValueError` or `UnreadableText`."""
    actions = tuple(read_action(grid, str(word)) for word in field(data, "actions", list))
    value = field(data, "value", float)
    if not actions or not math.fabs(value) <= 100:
        raise ValueError("not a line")
    return Line(
        actions,
        value,
        field(data, "depth", int),
        field(data, "exact", bool),
        field(data, "is_chance", bool),
        field(data, "ends_in", int),
        field({"confidence": 0} | data, "confidence", int),
    )


def write_win_search(grid: Grid, search: WinSearch) -> Document:
    lines = (search.line,) if search.line else ()
    return write_analysis(grid, Analysis(lines, search.nodes)) | {"timed_out": search.timed_out}


def read_win_search(grid: Grid, document: Document) -> WinSearch:
    found = read_analysis(grid, document)
    return WinSearch(found.best if found.lines else None, document["timed_out"], found.nodes)


def write_defences(grid: Grid, defences: Defences) -> Document:
    return {
        kind: [write_action(grid, action) for action in actions]
        for kind, actions in defences._asdict().items()
    }


def read_defences(grid: Grid, document: Document) -> Defences:
    return Defences(
        **{
            kind: tuple(read_action(grid, word) for word in words)
            for kind, words in document.items()
        }
    )


def write_outside(engine: ExternalEngineConfig) -> Document:
    return asdict(engine)


def read_outside(document: Document) -> ExternalEngineConfig:
    return ExternalEngineConfig(**{**document, "command": tuple(document["command"])})


def write_reason(reason: Reason) -> Document:
    """Return a reason as JSON data, so that another process can word it in its own language."""
    codes = type(reason.code)
    return {
        "code": f"{codes.__module__}:{codes.__qualname__}.{reason.code.name}",
        "arguments": {name: _write_argument(value) for name, value in reason.arguments.items()},
    }


def read_reason(document: Document) -> Reason:
    """Return the reason that `write_reason` wrote.

    This imports the code's module, so it is only for data from the worker or from the hall, and
    never for data from a guest.
    """
    arguments = {name: _read_argument(value) for name, value in document["arguments"].items()}
    return Reason(pkgutil.resolve_name(document["code"]), arguments)


def _write_argument(value: object) -> object:
    match value:
        case Reason():
            return {"reason": write_reason(value)}
        case StonehallError():
            return {"reason": write_reason(reason_of(value))}
        case Colour():
            return {"colour": value.value}
        case Phrase():
            return {"phrase": value}
        case int() | float():
            return value
    return str(value)


def _read_argument(data: object) -> object:
    match data:
        case {"reason": dict(reason)}:
            return read_reason(reason)
        case {"colour": colour}:
            return Colour(colour)
        case {"phrase": phrase}:
            return Phrase(phrase)
    return data
