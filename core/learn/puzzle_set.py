"""The puzzles that come with each game."""

from functools import cache
from pathlib import Path

from core.errors import StonehallError
from core.learn.puzzle_file import PuzzleEntry, PuzzleProblem, PuzzleSet, write_puzzles

__all__ = ["PuzzleEntry", "PuzzleSet", "path_of", "puzzles_of"]


def path_of(game: str) -> Path:
    return Path(__file__).with_name("puzzles") / f"{game}.zip"


@cache
def puzzles_of(game: str) -> PuzzleSet:
    """Return a game's puzzles, or raise `StonehallError`. A game without a file has none."""
    try:
        return PuzzleSet(game, path_of(game).read_bytes())
    except FileNotFoundError:
        return PuzzleSet(game, write_puzzles([]))
    except OSError as error:
        raise StonehallError(PuzzleProblem.DAMAGED()) from error
