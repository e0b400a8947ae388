"""Piskvork's `.psq`, and Gomotur's older `.rec`: a move a line, as `x,y,milliseconds`."""

import re
from collections.abc import Iterable, Sequence
from functools import partial
from itertools import takewhile

from core.errors import quoted
from core.records.decoding import lines_in
from core.records.draft import Draft, DraftMove, Drafts
from core.records.limits import check_length
from core.records.reasons import (
    BadGame,
    Unwritable,
)
from core.records.record import Details, Record, Result
from core.records.stones import stones_at_start, stones_of
from core.rules.actions import Action, UnreadableText
from core.rules.grid import Point
from core.rules.position import Colour

HEADER = re.compile(r"piskvorky +([0-9]{1,3})x([0-9]{1,3})(?:,[^,]*, *([01]))?", re.I)
MOVE = re.compile(r"([0-9]{1,3}) *, *([0-9]{1,3})(?: *, *(-?[0-9]{1,10}))?")
_VERDICT = re.compile(r"([012]), *((?:renju|freestyle|standard|caro).*)", re.I)


def drafts(pieces: Iterable[str]) -> Drafts:
    lines: list[str] = []
    size = 0
    for line in filter(None, lines_in(pieces)):
        if HEADER.match(line):
            if lines:
                yield partial(_parse, lines)
            lines, size = [line], 0
        elif lines:
            lines.append(line)
            check_length(size := size + len(line) + 1)
    if lines:
        yield partial(_parse, lines)


def rec_drafts(pieces: Iterable[str]) -> Drafts:
    """Two names and then the moves, from 0 on 20x20."""
    names: list[str] = []
    moves: list[str] = []
    for line in filter(None, lines_in(pieces)):
        if MOVE.fullmatch(line):
            moves.append(line)
            check_length(len(moves) * len("10,10,0"))
            continue
        if moves:
            yield partial(_parse_rec, names, moves)
            names, moves = [], []
        names = [*names[-1:], line]
    if moves:
        yield partial(_parse_rec, names, moves)


def _parse_rec(names: Sequence[str], moves: Sequence[str]) -> Draft:
    details = Details(*names) if len(names) == 2 else Details()
    return Draft(_moves(moves, 0), ("gomoku",), options={"size": "20"}, details=details)


def _parse(lines: Sequence[str]) -> Draft:
    header = HEADER.match(lines[0])
    assert header
    moves = _moves(list(takewhile(MOVE.fullmatch, lines[1:])), 1)
    size, rest = f"{header[1]}x{header[2]}", list(lines[1 + len(moves) :])
    if any(map(MOVE.fullmatch, rest)):
        reason = BadGame.NOT_COORDINATES(text=quoted(rest[0]))
        raise UnreadableText(BadGame.AT_MOVE(number=len(moves) + 1, reason=reason))
    draft = Draft(moves, ("gomoku", "renju"), size == "15x15", {"size": size})
    if rest and (verdict := _VERDICT.fullmatch(rest[-1])):
        if rest.pop().lower().count("caro"):
            raise UnreadableText(BadGame.OTHER_GAME(name="Caro"))
        draft.take_rules(verdict[2])
        if verdict[1] != "0":
            first = _first_seat([move.seconds for move in moves])
            draft.stated = Result(first if verdict[1] == "1" else first.opponent)
    if len(rest) >= 2:  # They are in the order of the seats, and the header says which began.
        draft.details = Details(*map(_unquoted, rest[1::-1] if header[3] == "1" else rest[:2]))
    return draft


def _moves(lines: Sequence[str], origin: int) -> list[DraftMove]:
    numbers = ([int(it) for it in f"{line},0".split(",")] for line in lines)
    return [
        DraftMove(Action.place(Point(x - origin, y - origin)), seconds=max(time, 0) / 1000)
        for x, y, time, *_ in numbers
    ]


def _first_seat(times: Sequence[float]) -> Colour:
    """Gomocup calls 1 whoever moves first after the opening, whose stones take no time."""
    given = next((number for number, seconds in enumerate(times) if seconds >= 0.001), 0)
    return Colour.WHITE if given % 2 else Colour.BLACK


def write(record: Record) -> str:
    """Raises `UnreadableText` for a game in which the colours do not simply take turns."""
    game, rules = record.game, record.game.rules
    start, played = stones_at_start(game), list(stones_of(game))
    black, white = ([at for at, it in start.items() if it is colour] for colour in Colour)
    if any(it.point is None for it in played):
        raise UnreadableText(Unwritable.PSQ_PASS())
    if len(black) - len(white) != (game.setup.start.next_stone is Colour.WHITE):
        raise UnreadableText(Unwritable.PSQ_START())
    given = [(white if n % 2 else black)[n // 2] for n in range(len(start))]
    moves = [(at, 0) for at in given]
    moves += [(it.point, round(it.seconds * 1000)) for it in played if it.point]
    winner = record.result and record.result.winner
    seat = 0 if not winner else 1 if winner is _first_seat([time for _, time in moves]) else 2
    lines = [
        f"Piskvorky {rules.grid.width}x{rules.grid.height}, 0:0, 0",
        *(f"{at.column + 1},{at.row + 1},{time}" for at, time in moves),
        *(_harmless(record.details.name_of(colour)) for colour in Colour),
        "-1",
        f"{seat},{rules.chosen.get('rule', rules.name).capitalize()}",
    ]
    return "\n".join(lines) + "\n"


def _unquoted(line: str) -> str:
    return line[1:-1] if _harmless(line[1:-1]) == line else line


def _harmless(name: str) -> str:
    return f'"{name}"' if MOVE.match(name) or HEADER.match(name) else name or "?"
