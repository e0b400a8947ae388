"""What a game supplies for its puzzles to be made and checked."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from random import Random

from core.learn.puzzle import Puzzle


class Maker(ABC):
    """Its engines are limited by depth, never by time, so that a seed always gives the same set."""

    def __init__(self, game: str, count: int) -> None:
        self.game = game
        #: How many puzzles the whole set is to have.
        self.count = count

    @abstractmethod
    def puzzles_from(self, random: Random, kept: Sequence[Puzzle]) -> Iterator[Puzzle]:
        """Play one game, and yield the puzzles in it that the set still needs.

        They may depend only on the arguments, since a run may be resumed at any game.
        `kept` grows as they are taken. One with the id of a kept puzzle is dropped.
        """

    def is_kept(self, puzzle: Puzzle) -> bool:
        """Return whether a puzzle of the finished set passes a last test, too slow for earlier."""
        return True

    @abstractmethod
    def faults(self, puzzle: Puzzle) -> Iterator[str]:
        """Prove a puzzle again, and yield a sentence for each thing that is wrong with it."""

    def figures(self, puzzles: Sequence[Puzzle]) -> Iterator[str]:
        """Yield lines about a set that only this game can give."""
        yield from ()
