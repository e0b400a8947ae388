"""An exercise is a start, a goal and a judge. A puzzle is one, and so is a lesson's task."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from enum import Enum, auto
from typing import TYPE_CHECKING, NamedTuple

from core.coach.explanation import Explanation
from core.coach.theme import Theme
from core.game.game import Game
from core.game.setup import PERSON, Setup
from core.game.tree import Shape
from core.rules.actions import Action
from core.rules.grid import Point
from core.rules.position import Position
from core.rules.rules import Rules

if TYPE_CHECKING:
    from core.learn.practice.repertoire import AskedLine


class Goal(Enum):
    """What the side to move is to achieve. A value is the word that JSON uses."""

    WIN = "win"
    DRAW = "draw"
    BEST_SCORE = "best-score"
    WIN_BY_FOURS = "win-by-fours"
    WIN_BY_THREATS = "win-by-threats"
    DEFEND = "defend"
    FORCE_FOUL = "force-foul"
    #: Nothing is proved, and any move will do that a review would not mark.
    GOOD_MOVE = "good-move"


class Failure(Enum):
    """What is known to be wrong with a move."""

    #: The opponent wins by force.
    LOSES = auto()
    ONLY_DRAWS = auto()
    #: A better final score was to be had.
    SCORES_LESS = auto()
    #: The goal was to win by fours, and this is none.
    NO_FOUR = auto()
    #: The goal was to win by threats, and this makes neither a four nor an open three.
    NO_THREAT = auto()
    #: After the right defence, the goal can no longer be reached.
    ATTACK_ENDS = auto()
    #: The engine rates it lower, without a proof.
    WEAKER = auto()


class Commentary(NamedTuple):
    """What a teacher says of a position, and marks on its board."""

    text: str = ""
    marks: Mapping[Point, Shape] = {}
    labels: Mapping[Point, str] = {}


class CoachNote(NamedTuple):
    """What the coach says of a move."""

    move: Action
    explanation: Explanation


class MoveComment(NamedTuple):
    """What a study says of a move, or of its start."""

    move: Action | None
    text: str
    #: Whether the board is a mirror image of the study's, so that the text names other points.
    is_turned: bool


class Ruling(NamedTuple):
    """A judge's answer to a move."""

    is_right: bool
    #: What follows the move: the defence to a right one, or the refutation of a wrong one.
    #: Forced passes are left out.
    replies: tuple[Action, ...] = ()
    #: For a right move: whether nothing more is asked. `replies` may then play the game out.
    is_last: bool = False
    remark: Commentary = Commentary()
    failure: Failure | None = None
    #: The mover's exact final margin after this move, in a game that keeps a score.
    margin: int | None = None
    #: Why a wrong move is wrong. After the last right one, the point of the first.
    note: CoachNote | None = None
    #: For a move that leaves a line of opening practice, right or not: the line's own move.
    #: The move is taken back at once, and this one is shown.
    instead: Action | None = None
    comments: tuple[MoveComment, ...] = ()


class Judge(ABC):
    """Rules on moves. A `game` is the exercise's start, with the right moves and their replies."""

    @abstractmethod
    def known_ruling(self, game: Game, action: Action) -> Ruling | None:
        """Return the ruling on a legal move at once, or None if that takes a search."""

    async def search_ruling(self, game: Game, action: Action) -> Ruling:
        """Return the ruling on a move that has no known one. Raises `StonehallError`."""
        raise NotImplementedError

    @abstractmethod
    def right_move(self, game: Game) -> Action:
        """Return the best of the right moves."""


class Exercise(NamedTuple):
    #: The same in every release, since stored progress goes by it.
    id: str
    rules: Rules
    start: Position
    judge: Judge
    #: None in a lesson, whose `remark` says what to do, and in a line.
    goal: Goal | None = None
    theme: Theme | None = None
    #: An estimate of its difficulty, on the scale of the player's rating.
    rating: int | None = None
    remark: Commentary = Commentary()
    #: The first hint, where a teacher has written one.
    hint: str = ""
    #: For a mistake from the player's own game: the move that was made then.
    played: Action | None = None
    #: The other side's moves before the first that is asked for.
    lead: tuple[Action, ...] = ()
    #: Only in opening practice.
    line: "AskedLine | None" = None

    def new_game(self) -> Game:
        game = Game.replay(Setup(self.rules, self.start, (PERSON, PERSON), seed=0))
        for action in self.lead:
            game = game.play(action)
        return game
