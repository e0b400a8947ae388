"""Count a review's false marks, and the true ones that it misses, against a much longer search.

The long search gives every position of a game `--seconds`, and as much again to compare its best
move with the one played. Its findings are kept in `--reference`, so that other times and other
versions are held to the same ones.
"""

import argparse
import json
import os
import subprocess
import tempfile
from collections import Counter
from itertools import islice
from pathlib import Path
from typing import Any

from core.game.game import Game
from core.players.catalogue import analysis_function_for, comparison_function_for
from core.records import json_lines
from core.records.infer_rules import Hints
from core.records.reading import opened, read_records
from core.records.record import Record
from core.rules.actions import Action
from core.strategies.limits import Limits
from core.strategies.strategy import Turn
from core.study.review import Review
from core.study.verdict import Mark, Verdict
from tools.terminal import STONEHALL

#: The mark of each move that a player chose, or None where it is not judged.
Marks = list[int | None]


def long_search(game: Game, seconds: float) -> Marks:
    """Return the marks that a long search of every move gives."""
    analyse, compare = analysis_function_for(game.rules), comparison_function_for(game.rules)
    marks = {}
    for at in reversed(Review(game).to_search):
        played = game.history[at].action if at < len(game.history) else None
        if isinstance(played, Action):
            turn = Turn(game.rewound_to(at), Limits(seconds))
            best = analyse(turn, 1).best.actions[0]
            is_best = played == best
            marks[at] = 0 if is_best else int(Verdict.of(*compare(turn, (played, best)).lines).mark)
    return [marks.get(at) for at in game.choices]


def reviewed_moves(program: Path, record: Record, seconds: float) -> list[dict[str, Any]]:
    """Return what `stonehall review --json` says of each move in this time, with nothing stored."""
    with tempfile.TemporaryDirectory() as home:
        file = Path(home, "game.json")
        file.write_text(json_lines.write(record))
        output = subprocess.check_output(
            [program, "review", file, "--json", f"--time={seconds}"],
            env=os.environ | {"STONEHALL_HOME": home},
        )
    return [json.loads(line) for line in output.splitlines()]


def review(program: Path, record: Record, seconds: float) -> Marks:
    moves = reviewed_moves(program, record, seconds)
    return [Mark[(move["mark"] or "none").upper()] for move in moves]


def first_records(path: Path, count: int) -> list[Record]:
    with opened(path) as source:
        readable = (result.record for result in read_records(source, Hints()) if result.record)
        return list(islice(readable, count))


def count(given: Marks, reference: Marks) -> Counter[str]:
    counts: Counter[str] = Counter()
    for mark, true_mark in zip(given, reference, strict=True):
        if mark is None or true_mark is None:
            continue
        counts["moves"] += 1
        for kind, least in (("marks", Mark.INACCURACY), ("mistakes or worse", Mark.MISTAKE)):
            counts[f"{kind}: given"] += mark >= least
            counts[f"{kind}: given to a move that deserves no mark"] += (
                mark >= least and not true_mark
            )
            counts[f"{kind}: deserved"] += true_mark >= least
            counts[f"{kind}: deserved, and no mark given"] += true_mark >= least and not mark
    return counts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path, help="Records, of which the first games are taken.")
    parser.add_argument("--reference", type=Path, required=True, help="Made if it is not there.")
    parser.add_argument("--games", type=int, default=12)
    parser.add_argument("--seconds", type=float, default=1, help="For each long search.")
    parser.add_argument("--times", type=float, nargs="*", default=[0.5, 2, 12], help="For a game.")
    parser.add_argument("--program", type=Path, default=STONEHALL, help="The version to measure.")
    arguments = parser.parse_args()

    records = first_records(arguments.file, arguments.games)
    if not arguments.reference.exists():
        found = [long_search(record.game, arguments.seconds) for record in records]
        arguments.reference.write_text(json.dumps(found))
    reference = json.loads(arguments.reference.read_text())[: len(records)]
    for seconds in arguments.times:
        counts: Counter[str] = Counter()
        for record, true_marks in zip(records, reference, strict=True):
            counts.update(count(review(arguments.program, record, seconds), true_marks))
        print(f"{len(records)} games, {seconds:g} s each")
        for name, number in counts.items():
            print(f"{number:7}  {name}", flush=True)


if __name__ == "__main__":
    main()
