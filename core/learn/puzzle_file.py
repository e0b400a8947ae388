"""The file that holds a game's puzzles.

It is a zip archive of text, with a line a puzzle in each of two places. The member `index` has
`ID THEME GOAL RATING`, in order of rating. The members `0`, `1` and so on have the rest, in the
same order and `BLOCK` to a member, so that reading one puzzle unpacks little:

    OPTIONS <tab> POSITION <tab> STEP | STEP | ...

The last step is the solver's first turn. A step is a list of rulings, such as `+a1b2=4>1`: a sign
for the verdict, the move and its replies, any margin, and how many steps before this one the next
turn is written. A step that is reached in several ways is written once.
"""

import hashlib
import io
import re
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from core.coach.theme import Theme
from core.errors import N_, ReasonCode, StonehallError, quoted
from core.learn.exercise import Failure, Goal, Ruling
from core.learn.puzzle import Puzzle, Step
from core.rules.actions import Action
from core.rules.games import rules_for
from core.rules.grid import Grid
from core.rules.notation import read_action, read_position, write_action, write_position
from core.rules.position import Position
from core.rules.rules import Rules
from core.rules.symmetry import position_key

BLOCK = 50
_INDEX = "index"
_ID_LENGTH = 8
_RIGHT = "+"
_FAILURES = {
    "-": None,
    "L": Failure.LOSES,
    "D": Failure.ONLY_DRAWS,
    "S": Failure.SCORES_LESS,
    "F": Failure.NO_FOUR,
    "T": Failure.NO_THREAT,
    "A": Failure.ATTACK_ENDS,
    "W": Failure.WEAKER,
}
_SIGNS = {failure: sign for sign, failure in _FAILURES.items()}
_ACTION = re.compile("[a-z][0-9]+|pass|claim")
_RULING = re.compile(rf"(.)((?:{_ACTION.pattern})+)(?:=(-?[0-9]+))?(?:>([1-9][0-9]*))?")
#: What `zipfile` raises for a damaged archive.
_ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, KeyError, RuntimeError, OSError)


class PuzzleProblem(ReasonCode):
    DAMAGED = N_("the puzzles are damaged: install Stonehall again")
    NO_SUCH_PUZZLE = N_("there is no puzzle {id}")


class PuzzleEntry(NamedTuple):
    """What is known of a puzzle without reading its position and solution."""

    id: str
    theme: Theme
    goal: Goal
    rating: int


def puzzle_id(rules: Rules, start: Position) -> str:
    """Return the id of the puzzle that starts here. Mirror images have the same one."""
    text = f"{rules.name} {position_key(rules.grid, start).text}"
    return hashlib.sha256(text.encode()).hexdigest()[:_ID_LENGTH]


class PuzzleSet:
    """The puzzles in a file's bytes, each read when it is asked for. Raises `StonehallError`."""

    def __init__(self, game: str, data: bytes) -> None:
        self._game = game
        self._blocks: dict[int, list[str]] = {}
        try:
            self._archive = zipfile.ZipFile(io.BytesIO(data))
            #: In order of rating.
            self.entries = tuple(map(read_entry, self._lines(_INDEX)))
        except (*_ZIP_ERRORS, ValueError) as error:
            raise StonehallError(PuzzleProblem.DAMAGED()) from error
        self._numbers = {entry.id: number for number, entry in enumerate(self.entries)}

    def __contains__(self, id: str) -> bool:
        return id in self._numbers

    def __iter__(self) -> Iterator[Puzzle]:
        return (self.puzzle(entry.id) for entry in self.entries)

    def puzzle(self, id: str) -> Puzzle:
        if id not in self:
            raise StonehallError(PuzzleProblem.NO_SUCH_PUZZLE(id=quoted(id)))
        number = self._numbers[id]
        block, line = divmod(number, BLOCK)
        try:
            if block not in self._blocks:
                self._blocks[block] = self._lines(str(block))
            return read_puzzle(self._game, self.entries[number], self._blocks[block][line])
        except (*_ZIP_ERRORS, ValueError, IndexError, StonehallError) as error:
            raise StonehallError(PuzzleProblem.DAMAGED()) from error

    def _lines(self, member: str) -> list[str]:
        return self._archive.read(member).decode("ascii").splitlines()


def write_puzzles(puzzles: Iterable[Puzzle]) -> bytes:
    """Return the file of these puzzles. It does not depend on their order, or on the time."""
    ordered = sorted(puzzles, key=lambda puzzle: (puzzle.rating, puzzle.id))
    members = {_INDEX: list(map(write_entry, ordered))}
    for first in range(0, len(ordered), BLOCK):
        members[str(first // BLOCK)] = list(map(write_puzzle, ordered[first : first + BLOCK]))
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, lines in members.items():
            text = "".join(f"{line}\n" for line in lines)
            archive.writestr(zipfile.ZipInfo(name), text, zipfile.ZIP_DEFLATED, compresslevel=9)
    return data.getvalue()


def write_entry(puzzle: Puzzle) -> str:
    return f"{puzzle.id} {puzzle.theme.value} {puzzle.goal.value} {puzzle.rating}"


def read_entry(line: str) -> PuzzleEntry:
    """Read a line of the index, or raise `ValueError`."""
    id, theme, goal, rating = line.split()
    return PuzzleEntry(id, Theme(theme), Goal(goal), int(rating))


def write_puzzle(puzzle: Puzzle) -> str:
    """Return a puzzle's options, start and solution as one line. Remarks are not kept."""
    grid = puzzle.rules.grid
    #: Each step as its rulings, with the numbers of the steps that follow them.
    numbers: dict[tuple[tuple[str, int | None], ...], int] = {}

    def number_of(step: Step) -> int:
        following = {action: number_of(later) for action, later in step.next_steps.items()}
        rulings = tuple(
            (_write_ruling(grid, action, ruling), following.get(action))
            for action, ruling in step.rulings.items()
        )
        return numbers.setdefault(rulings, len(numbers))

    number_of(puzzle.solution)
    steps = (
        " ".join(text if later is None else f"{text}>{number - later}" for text, later in rulings)
        for rulings, number in numbers.items()
    )
    options = ",".join(f"{name}={value}" for name, value in puzzle.rules.chosen.items())
    return f"{options}\t{write_position(grid, puzzle.start)}\t{'|'.join(steps)}"


def read_puzzle(game: str, entry: PuzzleEntry, line: str) -> Puzzle:
    """Read what `write_puzzle` wrote, or raise `ValueError` or `UnreadableText`."""
    options, position, solution = line.split("\t")
    rules = rules_for(game, dict(pair.split("=") for pair in options.split(",") if pair))
    steps: list[Step] = []
    for text in solution.split("|"):
        steps.append(_read_step(rules.grid, text, steps))
    start = read_position(rules, position)
    return Puzzle(entry.id, rules, start, entry.goal, entry.theme, entry.rating, steps[-1])


def _write_ruling(grid: Grid, action: Action, ruling: Ruling) -> str:
    sign = _RIGHT if ruling.is_right else _SIGNS[ruling.failure]
    line = "".join(write_action(grid, each) for each in (action, *ruling.replies))
    return f"{sign}{line}" if ruling.margin is None else f"{sign}{line}={ruling.margin}"


def _read_step(grid: Grid, text: str, earlier: list[Step]) -> Step:
    rulings, next_steps = {}, {}
    for word in text.split():
        match = _RULING.fullmatch(word)
        if not match or match[1] not in (_RIGHT, *_FAILURES):
            raise ValueError(f"not a ruling: {word}")
        sign, line, margin, distance = match.groups()
        action, *replies = (read_action(grid, name) for name in _ACTION.findall(line))
        is_right = sign == _RIGHT
        if distance:
            if not is_right or int(distance) > len(earlier):
                raise ValueError(f"no step follows: {word}")
            next_steps[action] = earlier[-int(distance)]
        rulings[action] = Ruling(
            is_right,
            tuple(replies),
            is_last=is_right and not distance,
            failure=_FAILURES.get(sign),
            margin=int(margin) if margin else None,
        )
    step = Step(rulings, next_steps)
    if not step.right_moves:
        raise ValueError(f"no move is right: {text}")
    return step
