"""A game as a file has it, before its rules are settled and its moves are checked."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

from core.errors import Reason
from core.game.clock import Clock, read_clock
from core.records.record import Details, Result
from core.rules.actions import Action, UnreadableText
from core.rules.grid import Point
from core.rules.names import fold
from core.rules.position import Colour
from core.rules.rules import Rules

_GAMES = {
    "reversi": "reversi|othello",
    "tictactoe": "tictactoe",
    "gomoku": "gomoku|freestyle|standard",
    "renju": "renju",
}
_OPENINGS = {
    "swap2": "swap2",
    "soosorv-8": "soos[oyõ]rv",
    "taraguchi-10": "taraguchi10",
    "rif": "^rif$",
}


class DraftMove(NamedTuple):
    #: A word is read once the board is known: on 15x15 and 19x19, h8 is not the same point.
    what: Action | str
    by: Colour | None = None
    seconds: float = 0.0


@dataclass
class Draft:
    moves: list[DraftMove] = field(default_factory=list)
    #: What it may be, the likeliest first. A file that names the game leaves only one.
    games: tuple[str, ...] = ("reversi",)
    #: Whether `--game` may overrule `games`.
    is_guessed: bool = False
    #: Those that the file states.
    options: dict[str, str] = field(default_factory=dict)
    #: The start, where it is not the usual one.
    stones: dict[Point, Colour] | None = None
    to_move: Colour = Colour.BLACK
    clock: Clock | None = None
    details: Details = field(default_factory=Details)
    stated: Result | None = None
    #: On how the file was read.
    notes: list[Reason] = field(default_factory=list)
    #: Why the stated result need not be the one on the board.
    allowance: Reason | None = None
    made_by: str = ""
    #: Only `--game` can make anything else of it.
    is_go: bool = False

    def take_rules(self, text: str) -> None:
        """From words such as `Renju`, `Freestyle1`, or what `rules_in_words` gives."""
        name = fold(text)
        if game := next((it for it, word in _GAMES.items() if re.search(word, name)), None):
            self.games, self.is_guessed = (game,), False
            self.is_go = False
        if game == "gomoku" and (rule := re.search("freestyle|standard", name)):
            self.options["rule"] = rule[0]
        if opening := next((it for it, word in _OPENINGS.items() if re.search(word, name)), None):
            self.options["opening"] = opening
        self.options |= dict(re.findall(r"\b(size|win|opening|fouls) ([\w-]+)", text.lower()))


#: Each game of a file is parsed by a call of its own, so one that fails leaves the others.
Drafts = Iterator[Callable[[], Draft]]


def rules_in_words(rules: Rules, *without: str) -> str:
    options = (f"{name} {value}" for name, value in rules.chosen.items() if name not in without)
    return ", ".join((rules.title, *options))


def seconds_in(text: str) -> float:
    """Of `[[hours:]minutes:]seconds`. What cannot be read counts as none."""
    with suppress(ValueError):
        parts = reversed(text.partition(",")[0].split(":")[-3:])
        if 0 <= (seconds := sum(float(it) * 60.0**n for n, it in enumerate(parts))) < 1e9:
            return round(seconds, 3)
    return 0


def clock_of(whole: str, gained: str = "") -> Clock | None:
    """One that no game of ours could have counts as none."""
    with suppress(UnreadableText):
        return read_clock(f"{round(seconds_in(whole))}s+{round(seconds_in(gained))}s")
    return None
