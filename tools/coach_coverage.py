"""Count the blunders that the coach gives a reason for, and check each reason by the tests' code.

The games and their reviews are kept in `--folder`, so that a change to the coach can be measured
without searching again. Improve the coach on the games with even numbers, and hold the others out.
"""

import argparse
import asyncio
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random
from typing import NamedTuple

from core.coach.explain import explain, recommend
from core.coach.explanation import Explanation
from core.game.game import Game
from core.rules.games import GAMES
from core.rules.notation import write_action
from core.rules.position import Colour
from core.strategies.analysis import Line
from core.study.verdict import Mark, Verdict
from tests.core.coach.checks import check
from tools.coach_games import Sample, review_games, reviewed_games
from tui.wording.coach import word_explanation

_STONES = {Colour.BLACK: "X", Colour.WHITE: "O", None: "."}
_PLIES_PRINTED = 14
_GAMES_FOR_HINTS = 16


class MarkedMove(NamedTuple):
    sample: Sample
    #: The game up to the move.
    game: Game
    verdict: Verdict
    explanation: Explanation | None
    #: The processor's time that the coach took.
    seconds: float

    @property
    def passes_its_check(self) -> bool:
        try:
            check(self.explanation, self.game.rules, self.game.position, *self._lines)
        except AssertionError:
            return False
        return True

    def __str__(self) -> str:
        """Return the board, with `?` for the move and `!` for the better one, and the reason."""
        grid, position = self.game.rules.grid, self.game.position
        signs = {line.actions[0].point: sign for line, sign in zip(self._lines, "?!", strict=True)}
        rows = [
            f"{self.game.rules.name} {self.sample.number}, {self.sample.source}, "
            f"move {self.game.move_count + 1}, {_STONES[position.to_move]} to move",
            "   " + " ".join(map(grid.column_label, range(grid.width))),
        ]
        for row in range(grid.height):
            points = grid.points[row * grid.width : (row + 1) * grid.width]
            marks = (signs.get(point, _STONES[position.stone_at(point)]) for point in points)
            rows.append(f"{grid.row_label(row):>2} {' '.join(marks)}")
        for sign, line in zip("?!", self._lines, strict=True):
            moves = " ".join(write_action(grid, move) for move in line.actions[:_PLIES_PRINTED])
            rows.append(f"{sign} {moves} = {round(line.value)}{' exact' if line.exact else ''}")
        if self.explanation:
            text = word_explanation(self.explanation, self.game, addressed=False)
            rows.append(f"{self.explanation.why.value}: {text}")
        return "\n".join(rows) + "\n"

    @property
    def _lines(self) -> tuple[Line, Line]:
        return self.verdict.played, self.verdict.best


def marked_moves(samples: Sequence[Sample]) -> Iterator[MarkedMove]:
    for sample in samples:
        for at in sample.review.marked():
            game, verdict = sample.review.game.rewound_to(at), sample.review.verdicts[at]
            began = time.process_time()
            explanation = explain(game.rules, game.position, verdict.played, verdict.best)
            yield MarkedMove(sample, game, verdict, explanation, time.process_time() - began)


def coverage(moves: Sequence[MarkedMove]) -> str:
    return _share(sum(move.explanation is not None for move in moves), len(moves))


def _share(part: int, whole: int) -> str:
    percentage = f" ({1000 * part // whole / 10}%)" if whole else ""  # Rounded down.
    return f"{part} of {whole}{percentage}"


def report(name: str, samples: Sequence[Sample], moves: Sequence[MarkedMove]) -> None:
    blunders = [move for move in moves if move.verdict.mark is Mark.BLUNDER]
    real = sum(sample.source == "real" for sample in samples)
    print(f"{name}: {len(samples)} games, {real} of them real")
    groups = {
        "blunders": blunders,
        "  between levels": [move for move in blunders if move.sample.source == "levels"],
        "  in real games": [move for move in blunders if move.sample.source == "real"],
        "  in the even games": [move for move in blunders if not move.sample.is_held_out],
        "  in the held-out games": [move for move in blunders if move.sample.is_held_out],
        "all marked moves": moves,
    }
    for title, group in groups.items():
        print(f"  {title:25}{coverage(group)}")
    reasons = Counter(move.explanation.why.value for move in blunders if move.explanation)
    print("  " + ", ".join(f"{code} {count}" for code, count in reasons.most_common()))
    times = [1000 * move.seconds for move in moves] or [0.0]
    print(f"  processor time: {sum(times) / len(times):.1f} ms a move, at most {max(times):.1f}")


def report_hints(samples: Sequence[Sample]) -> None:
    """Print how often the best move of a position has a reason, and check each reason."""
    positions = explained = 0
    for sample in samples:
        game = sample.review.game
        for at, verdict in sample.review.verdicts.items():
            explanation = recommend(game.rules, game.positions[at], verdict.best, None)
            positions += 1
            if explanation:
                check(explanation, game.rules, game.positions[at], verdict.best, verdict.best)
                explained += 1
    print(f"  {f'hints in {len(samples)} games':25}{_share(explained, positions)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="The public games: see docs/coach.md.")
    parser.add_argument("--folder", type=Path, required=True, help="Made if it is not there.")
    parser.add_argument("--games", type=int, default=100, help="Of each kind.")
    parser.add_argument("--seconds", type=float, default=2, help="For the review of a game.")
    parser.add_argument("--sample", type=int, default=0, help="Held-out blunders to print.")
    parser.add_argument("--seed", type=int, default=1, help="For the sample.")
    arguments = parser.parse_args()

    arguments.folder.mkdir(parents=True, exist_ok=True)
    asyncio.run(review_games(arguments.folder, arguments.data, arguments.games, arguments.seconds))
    explained: list[MarkedMove] = []
    for name in GAMES:
        samples = list(reviewed_games(arguments.folder, name, arguments.games))
        moves = list(marked_moves(samples))
        report(name, samples, moves)
        report_hints(samples[:_GAMES_FOR_HINTS])
        explained += [move for move in moves if move.explanation]
    failed = [move for move in explained if not move.passes_its_check]
    print(f"{len(failed)} of {len(explained)} reasons fail their check\n", *failed, sep="\n")
    held_out = [
        move for move in explained if move.sample.is_held_out and move.verdict.mark is Mark.BLUNDER
    ]
    print(*Random(arguments.seed).sample(held_out, min(arguments.sample, len(held_out))), sep="\n")
    raise SystemExit(bool(failed))


if __name__ == "__main__":
    main()
