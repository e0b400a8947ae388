"""What plain mode can be doing, and how a command leaves one activity for the next.

An activity takes lines until it raises `SwitchTo` or `Quit`. `main_loop.py` handles both.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from core.game.game import Game

if TYPE_CHECKING:
    from core.storage.database.query import GameFilter
    from core.study.document import StudyDocument, StudyStore


@dataclass(frozen=True)
class PlayGame:
    """Play a new game."""

    game: Game
    #: If given, the latest unfinished game that it accepts is offered instead.
    may_resume: Callable[[Game], bool] | None = None


@dataclass(frozen=True)
class StudyGame:
    """Go through a game that was being played."""

    game: Game


@dataclass(frozen=True)
class OpenStudy:
    """Study a document. Without `store` the study is a new one."""

    document: "StudyDocument"
    store: "StudyStore | None" = None
    #: Carried out before any line is read.
    first_command: str = ""
    from_editor: bool = False
    explorer_filter: "GameFilter | None" = None
    #: The study in whose explorer this game was opened.
    way_back: "OpenStudy | None" = None


@dataclass(frozen=True)
class Learn:
    """Take lessons and puzzles. If Learn was left for a study, it goes on where it was."""

    game_name: str
    #: Carried out before any line is read.
    first_command: str = ""


@dataclass(frozen=True)
class OpenLibrary:
    """Browse the library. Without a `filter`, it lists what it did when it was left."""

    game_name: str
    filter: "GameFilter | None" = None
    #: The study that is being left for it.
    study: OpenStudy | None = None


@dataclass(frozen=True)
class EnterHall:
    """Go to the lobby or a table of the hall. Only a guest can."""

    #: Carried out before any line is read.
    first_command: str = "lobby"


Activity = PlayGame | StudyGame | OpenStudy | Learn | OpenLibrary | EnterHall


class SwitchTo(Exception):
    """Raised to leave the present activity for another."""

    def __init__(self, activity: Activity) -> None:
        super().__init__()
        self.activity = activity


class Quit(Exception):
    """Raised to end plain mode."""


class GameEnded(Quit):
    """Raised when a game is over, and the user is not asked what is to follow."""
