"""A game as a file has it, before its rules are settled and its moves are checked."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field

from core.errors import Reason
from core.game.clock import Clock, read_clock
from core.records.dates import is_ambiguous
from core.records.decoding import Encoding
from core.records.reasons import Note
from core.records.record import Details, Result
from core.records.steps import DraftMove, Step
from core.rules.actions import UnreadableText
from core.rules.grid import Point
from core.rules.names import fold
from core.rules.position import Colour
from core.rules.rules import Rules

_GAME_PATTERNS = {
    "reversi": "reversi|othello",
    "tictactoe": "tictactoe",
    "gomoku": "gomoku|freestyle|standard",
    "renju": "renju",
}
_OPENING_PATTERNS = {
    "swap2": "swap2",
    "soosorv-8": "soos[oyõ]rv",
    "taraguchi-10": "taraguchi10",
    "yamaguchi": "yamaguchi",
    "rif": "^rif$",
}


@dataclass
class Draft:
    """What a parser has made of one game."""

    moves: list[DraftMove] = field(default_factory=list)
    #: What it may be, the likeliest first. A file that names the game leaves only one.
    games: tuple[str, ...] = ("reversi",)
    #: Whether `--game` may overrule `games`.
    is_guessed: bool = False
    #: The rules' options that the file states.
    options: dict[str, str] = field(default_factory=dict)
    #: The start, where it is not the usual one.
    stones: dict[Point, Colour] | None = None
    to_move: Colour = Colour.BLACK
    clock: Clock | None = None
    details: Details = field(default_factory=Details)
    stated: Result | None = None
    #: What was assumed or passed over in reading it.
    notes: list[Reason] = field(default_factory=list)
    #: Why the stated result need not be the one on the board.
    allowance: Reason | None = None
    #: The program or site that wrote the file.
    made_by: str = ""
    #: Why it seems to be a game that we do not play. Only `--game` can make one of ours of it.
    other_game: Reason | None = None
    #: The moves with the swaps and offers of the stated opening rule, if `moves` lacks those.
    moves_with_steps: list[DraftMove] | None = None
    #: How many of the first moves were given, and not chosen by the players.
    given_moves: int = 0
    #: Whether it was played with a coach, who let blunders be taken back.
    coached: bool = False
    #: The number of a line that looks like a position, and was taken for a remark.
    skipped_position: int = 0
    #: Why the main line cannot be played beyond `moves`.
    cut_by: Reason | None = None
    title: str = ""
    #: That of its texts, where a binary format has decoded them.
    encoding: Encoding | None = None
    has_variations: bool = False
    #: Whether it has a title, comments, judgements or marks.
    has_remarks: bool = False
    #: Reads the whole tree, and adds to the draft's notes. None for a line without any remark.
    read_steps: "Callable[[Draft], list[Step]] | None" = None

    def take_details(self, black: str, white: str, event: str, date: str) -> None:
        self.details = Details(black, white, event, date)
        if is_ambiguous(date):
            self.notes.append(Note.DATE_AMBIGUOUS())
        elif re.search("[1-9]", date) and not self.details.date:
            self.notes.append(Note.DATE_UNREADABLE())

    def take_rules(self, text: str) -> None:
        """Take the game and its options from `Renju`, `Freestyle1` or a `rules_in_words`."""
        folded = fold(text)
        game = _first_matching(_GAME_PATTERNS, folded)
        if game:
            self.games = (game,)
            self.is_guessed, self.other_game = False, None
        rule = re.search("freestyle|standard", folded)
        if game == "gomoku" and rule:
            self.options["rule"] = rule[0]
        opening = _first_matching(_OPENING_PATTERNS, folded)
        if opening:
            self.options["opening"] = opening
        self.options |= dict(re.findall(r"\b(size|win|opening|fouls) ([\w-]+)", text.lower()))


#: Each game of a file is parsed by a call of its own, so one that fails leaves the others.
Drafts = Iterator[Callable[[], Draft]]


def rules_in_words(rules: Rules, *without: str) -> str:
    """Return the rules as a file states them: `Gomoku, size 15, rule standard`."""
    options = (f"{name} {value}" for name, value in rules.chosen.items() if name not in without)
    return ", ".join((rules.title, *options))


def seconds_in(text: str) -> float:
    """Read `[[hours:]minutes:]seconds`. What cannot be read counts as 0."""
    with suppress(ValueError):
        parts = reversed(text.partition(",")[0].split(":")[-3:])
        seconds = sum(float(part) * 60.0**place for place, part in enumerate(parts))
        if 0 <= seconds < 1e9:
            return round(seconds, 3)
    return 0


def clock_of(total: str, increment: str = "") -> Clock | None:
    """Read a clock from its two times. Return None for one that no game of ours could have."""
    with suppress(UnreadableText):
        return read_clock(f"{round(seconds_in(total))}s+{round(seconds_in(increment))}s")
    return None


def _first_matching(patterns: dict[str, str], text: str) -> str | None:
    return next((name for name, pattern in patterns.items() if re.search(pattern, text)), None)
