"""A file of all searches so far. A run that is started again repeats its steps from that file."""

import json
import time
from collections.abc import Callable, Collection, Sequence
from hashlib import blake2b
from pathlib import Path

from core.book.key import book_key, standard_position
from core.rules.position import Position
from core.rules.rules import Rules
from tools.build_book.quick_master import QuickTurn, quick_master
from tools.build_book.search import WON, Iteration, search


class Checkpoint:
    """Searches positions of one game, each at most once. The file has a line of JSON for each."""

    def __init__(self, path: Path, rules: Rules) -> None:
        self.rules, self._path = rules, path
        self._stored: dict[str, tuple[list[Iteration], float]] = {}
        #: The processor time of each search that this run has asked for, whenever it was made.
        self._seconds: dict[str, float] = {}
        with path.open("a+b") as file:
            file.seek(0)
            whole_lines = file.read().split(b"\n")[:-1]  # A kill may have cut off the last.
            file.truncate(sum(len(line) + 1 for line in whole_lines))
        for line in whole_lines:
            name, iterations, seconds = json.loads(line)
            self._stored[name] = [Iteration(*fields) for fields in iterations], seconds

    @property
    def effort(self) -> str:
        return f"{len(self._seconds)} searches in {sum(self._seconds.values()):.0f} s"

    def search(
        self, position: Position, nodes: int, excluded: Collection[int] = (), floor: int = -WON
    ) -> list[Iteration]:
        """Return the iterations of a search. Its points are those of the standard orientation."""
        key = book_key(self.rules.grid, position).number
        name = f"{key:016x} {nodes} {floor} {sorted(excluded)}"
        return self._once(
            name, lambda: search(standard_position(self.rules, position), excluded, nodes, floor)
        )

    def quick_move(self, turns: Sequence[QuickTurn]) -> int:
        """Return what `master` plays on a quick clock, in the last of its turns of a game."""
        game = [(position.board.cells, nodes) for position, nodes in turns]
        name = f"quick {blake2b(repr(game).encode(), digest_size=8).hexdigest()}"
        return self._once(name, lambda: [Iteration(0, quick_master().move(turns), 0, 0)])[0].point

    def _once(self, name: str, work: Callable[[], list[Iteration]]) -> list[Iteration]:
        if name not in self._stored:
            started = time.process_time()
            self._stored[name] = work(), round(time.process_time() - started, 4)
            with self._path.open("a", encoding="utf-8", newline="\n") as file:
                file.write(json.dumps([name, *self._stored[name]]) + "\n")
        iterations, self._seconds[name] = self._stored[name]
        return iterations
