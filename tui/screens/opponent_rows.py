"""The opponents in their groups, and the row that shows one."""

import math
from collections.abc import Iterable

from textual.content import Content

from core.players.catalogue import Opponent, OpponentGroup
from core.rules.rules import Rules
from tui.widgets.text import fitted, plain, two_columns
from tui.wording.opponents import NAME_CELLS, describe_opponent, word_opponent

_STRONGEST = 10
_RANK_CELLS = 3
_SHORTEST_DESCRIPTION = 16


def by_group(opponents: Iterable[Opponent]) -> dict[OpponentGroup, list[Opponent]]:
    """Return the groups that have opponents. The numbered classic ones come first in theirs."""
    ordered = sorted(opponents, key=lambda opponent: opponent.classic_rank or math.inf)
    groups = {
        group: [opponent for opponent in ordered if opponent.group is group]
        for group in OpponentGroup
    }
    return {group: members for group, members in groups.items() if members}


def strength_bar(opponent: Opponent) -> str:
    """Return a bar with a square for each level of strength. An outside engine's is blank."""
    if opponent.strength is None:
        return " " * _STRONGEST
    filled = int(opponent.strength + 0.5)
    return "■" * filled + "·" * (_STRONGEST - filled)


def opponent_row(opponent: Opponent, rules: Rules, width: int) -> Content:
    """Return an opponent's name, and as far as there is room, its strength and how it plays."""
    name, bar = plain(word_opponent(opponent)), plain(strength_bar(opponent))
    number = opponent.classic_rank
    rank = fitted(plain(f"{number}." if number else "", "$text-muted"), _RANK_CELLS)
    left = rank + fitted(name, max(NAME_CELLS, name.cell_length + 1)) + bar
    if width >= left.cell_length + _SHORTEST_DESCRIPTION:
        return two_columns(
            [(left, plain(describe_opponent(opponent, rules), "$text-muted"))], width
        )
    room = width - name.cell_length - 1
    if room < len(bar.plain.rstrip("· ")):
        return name
    bar = bar[:room]  # At most its empty end is cut off.
    return fitted(name, width - bar.cell_length) + bar
