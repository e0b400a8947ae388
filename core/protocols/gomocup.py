"""What both ends of the Gomocup protocol write alike."""

import re

from core.errors import quoted
from core.rules.actions import UnreadableText
from core.rules.grid import Point

#: The bits of `INFO rule`.
EXACTLY_FIVE, RENJU = 1, 4
#: Who owns a stone, in `BOARD`.
OWN, OPPONENTS = 1, 2


def read_numbers(text: str, form: str) -> list[int]:
    """Read whole numbers with commas between them. `form` names them, as in `x,y`."""
    parts = [part.strip() for part in text.split(",")]
    are_numbers = all(re.fullmatch("-?[0-9]{1,20}", part) for part in parts)
    if not are_numbers or len(parts) != len(form.split(",")):
        raise UnreadableText(f"{quoted(text.strip())} is not {form}")
    return [int(part) for part in parts]


def write_point(point: Point) -> str:
    return f"{point.column},{point.row}"
