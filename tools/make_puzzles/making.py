"""Collects a set of puzzles game by game, with a scratch file from which a run is resumed."""

import json
import sys
import time
from pathlib import Path
from random import Random

from core.learn.puzzle import Puzzle
from core.learn.puzzle_file import read_entry, read_puzzle, write_entry, write_puzzle
from tools.make_puzzles.maker import Maker

_GAMES_BETWEEN_REPORTS = 25


def make_set(maker: Maker, seed: int, scratch: Path) -> list[Puzzle]:
    """Return `maker.count` puzzles, of which no two are mirror images of each other."""
    games = _read_scratch(scratch, maker.game, f"{maker.game} seed {seed} count {maker.count}")
    kept = [puzzle for puzzles in games for puzzle in puzzles]
    ids, number = {puzzle.id for puzzle in kept}, len(games)
    with scratch.open("a") as file:
        while len(kept) < maker.count:
            before = len(kept)
            for puzzle in maker.puzzles_from(Random(f"{maker.game}/{seed}/{number}"), kept):
                if puzzle.id not in ids:
                    ids.add(puzzle.id)
                    kept.append(puzzle)
            found = [[write_entry(puzzle), write_puzzle(puzzle)] for puzzle in kept[before:]]
            print(json.dumps(found), file=file, flush=True)
            number += 1
            if number % _GAMES_BETWEEN_REPORTS == 0:
                seconds = time.process_time()
                print(f"{number} games, {len(kept)} puzzles, {seconds:.0f} s", file=sys.stderr)
    return kept[: maker.count]


def _read_scratch(scratch: Path, game: str, heading: str) -> list[list[Puzzle]]:
    """Return the puzzles of each game that an earlier run has finished."""
    if not scratch.exists():
        scratch.parent.mkdir(parents=True, exist_ok=True)
        scratch.write_text(f"{heading}\n")
    text = scratch.read_text()
    if not text.startswith(f"{heading}\n"):
        sys.exit(f"{scratch} is not the scratch file of a run with {heading}")
    _heading, *lines, unfinished = text.split("\n")
    if unfinished:
        scratch.write_text(text.removesuffix(unfinished))
    return [
        [read_puzzle(game, read_entry(entry), rest) for entry, rest in json.loads(line)]
        for line in lines
    ]
