"""Reading a match's file of openings."""

import re
from pathlib import Path

from core.errors import StonehallError, reason_of
from core.files.reasons import os_reason
from core.files.text import decode, read_bytes
from core.rules.grid import Grid, Point
from core.rules.notation import play_moves
from core.rules.rules import Rules
from tui.cli.reasons import BadOpenings


def read_openings(rules: Rules, path: Path) -> list[str]:
    """Return the file's openings as transcripts, or raise `StonehallError`."""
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
