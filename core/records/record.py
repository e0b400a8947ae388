"""A game, with what a file says about it."""

import re
from dataclasses import dataclass, field
from datetime import date

from core.errors import Reason
from core.game.game import Ending, Game
from core.records.limits import LONGEST_NAME
from core.records.reasons import (
    ResultPhrase,
)
from core.rules.position import Colour

TWO_PEOPLE = ("Player 1", "Player 2")
_BLANKS = ("?", "??", "???", "-")


@dataclass(frozen=True)
class Result:
    #: None for a draw.
    winner: Colour | None
    #: Black's discs less White's.
    margin: int | None = None
    #: Why it ended, if not on the board.
    ending: Ending | None = None

    @classmethod
    def by(cls, margin: int, ending: Ending | None = None) -> "Result":
        winner = Colour.BLACK if margin > 0 else Colour.WHITE if margin < 0 else None
        return cls(winner, margin, ending)

    @classmethod
    def of(cls, game: Game) -> "Result | None":
        if not game.outcome:
            return None
        if game.history and isinstance(ending := game.history[-1].action, Ending):
            return cls(game.outcome.winner, ending=ending)
        if game.position.score(Colour.BLACK) is None:
            return cls(game.outcome.winner)
        return cls.by(game.position.final_margin(Colour.BLACK))

    @property
    def phrase(self) -> Reason:
        """The result as it is named inside a sentence: `a win for Black by 12`."""
        if not self.winner:
            return ResultPhrase.DRAW()
        if self.margin:
            return ResultPhrase.WIN_BY(winner=self.winner, margin=abs(self.margin))
        return ResultPhrase.WIN(winner=self.winner)

    def __str__(self) -> str:
        return str(self.phrase)


@dataclass(frozen=True)
class Details:
    """Each is empty where it is not known, and holds nothing that a terminal would obey."""

    #: Those who had the colours at the end.
    black: str = ""
    white: str = ""
    event: str = ""
    #: `2026-12-25`, or less of it.
    date: str = ""

    def __post_init__(self) -> None:
        for name in ("black", "white", "event"):
            object.__setattr__(self, name, _tidied(getattr(self, name)))
        object.__setattr__(self, "date", _date_in(self.date))

    def name_of(self, colour: Colour) -> str:
        return self.black if colour is Colour.BLACK else self.white


@dataclass(frozen=True)
class Record:
    game: Game
    details: Details = field(default_factory=Details)
    #: What the file says, which the moves need not bear out.
    stated: Result | None = None

    @classmethod
    def as_played(cls, game: Game, when: str) -> "Record":
        """Here, with its players for names."""
        two = all(player.is_person for player in game.setup.players)
        black, white = (
            TWO_PEOPLE[game.seat_of(it)] if two else game.player_of(it).name for it in Colour
        )
        return cls(game, Details(black, white, date=when))

    @property
    def result(self) -> Result | None:
        return Result.of(self.game) or self.stated


def _tidied(text: str) -> str:
    text = " ".join(text.split())[:LONGEST_NAME].rstrip()
    text = text if text.isprintable() else "".join(it if it.isprintable() else "?" for it in text)
    return "" if text in _BLANKS else text


def _date_in(text: str) -> str:
    found = re.match(r"\s*([0-9]{4})(?![0-9])(?:[-./]([0-9]{1,2})(?:[-./]([0-9]{1,2}))?)?", text)
    parts = [int(it) for it in found.groups() if it] if found else []
    while parts:
        try:
            return date(*[*parts, 1, 1][:3]).isoformat()[: 1 + 3 * len(parts)]
        except ValueError:
            parts.pop()
    return ""
