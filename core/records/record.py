"""A game, with what a file says about it."""

from dataclasses import dataclass, field

from core.errors import Reason
from core.files.text import without_controls
from core.game.game import Ending, Game
from core.records.dates import read_date
from core.records.limits import LONGEST_NAME
from core.records.reasons import ResultPhrase
from core.rules.position import Colour

TWO_PEOPLE = ("Player 1", "Player 2")
_BLANKS = ("?", "??", "???", "-")
#: A soft hyphen, a zero-width space and the marks of direction, which come along with pasted names.
_INVISIBLE = dict.fromkeys(map(ord, "\u00ad\u200b\u200e\u200f\u2060"))


@dataclass(frozen=True)
class Result:
    """How a game ended, as far as files say."""

    #: None for a draw.
    winner: Colour | None
    #: Black's discs less White's.
    margin: int | None = None
    #: Why it ended, if not on the board.
    ending: Ending | None = None

    @classmethod
    def by(cls, margin: int, ending: Ending | None = None) -> "Result":
        """Return the result with this margin for Black."""
        if margin == 0:
            return cls(None, margin, ending)
        return cls(Colour.BLACK if margin > 0 else Colour.WHITE, margin, ending)

    @classmethod
    def of(cls, game: Game) -> "Result | None":
        """Return a game's result, or None if it is not over."""
        if not game.outcome:
            return None
        last_action = game.history[-1].action if game.history else None
        if isinstance(last_action, Ending):
            return cls(game.outcome.winner, ending=last_action)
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
    """Who played, where and when. None has a control character, and what is not known is empty."""

    #: Those who had the colours at the end.
    black: str = ""
    white: str = ""
    event: str = ""
    #: `2026-12-25`, or less of it.
    date: str = ""

    def __post_init__(self) -> None:
        for name in ("black", "white", "event"):
            object.__setattr__(self, name, _tidied(getattr(self, name)))
        object.__setattr__(self, "date", read_date(self.date))

    def name_of(self, colour: Colour) -> str:
        return self.black if colour is Colour.BLACK else self.white


@dataclass(frozen=True)
class Record:
    """A game, with its details and the result that its file states."""

    game: Game
    details: Details = field(default_factory=Details)
    #: What the file says, which the moves need not bear out.
    stated: Result | None = None
    #: Its round in a tournament, from 1. Only PGN writes it, and it is not read.
    round: int | None = None

    @classmethod
    def as_played(cls, game: Game, when: str) -> "Record":
        """Return the record of a game that was played here, with its players for names."""
        if all(player.is_person for player in game.setup.players):
            black, white = (TWO_PEOPLE[game.seat_of(colour)] for colour in Colour)
        else:
            black, white = (game.player_of(colour).name for colour in Colour)
        return cls(game, Details(black, white, date=when))

    @property
    def result(self) -> Result | None:
        """The result on the board, or else the stated one."""
        return Result.of(self.game) or self.stated


def _tidied(text: str) -> str:
    text = " ".join(text.translate(_INVISIBLE).split())[:LONGEST_NAME].rstrip()
    text = without_controls(text)
    return "" if text in _BLANKS else text
