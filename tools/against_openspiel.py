"""Play seeded random games under our rules and OpenSpiel's, and compare them at every move.

It needs `pip install open_spiel`, which nothing else does.
"""

import argparse
import sys
from random import Random

import pyspiel

from core import Action, Colour, rules_for
from core.rules.actions import PASS

PAIRS = [
    ("reversi", {}, "othello"),
    ("tictactoe", {}, "tic_tac_toe"),
    ("tictactoe", {"size": "4", "win": "3"}, "mnk(m=4,n=4,k=3)"),
    ("tictactoe", {"size": "7x5", "win": "5"}, "mnk(m=7,n=5,k=5)"),
    ("tictactoe", {"size": "12x3", "win": "6"}, "mnk(m=12,n=3,k=6)"),
    ("gomoku", {"size": "6"}, "gomoku(size=6)"),
    ("gomoku", {"size": "10"}, "gomoku(size=10)"),
    ("gomoku", {}, "gomoku"),
    ("gomoku", {"size": "20"}, "gomoku(size=20)"),
]


def disagreement(name: str, options: dict[str, str], theirs: str, random: Random) -> str | None:
    """Play one random game under both rules, and return the first difference, if any."""
    rules, state = rules_for(name, options), pyspiel.load_game(theirs).new_initial_state()
    # OpenSpiel numbers the points in reading order, and a pass after them.
    actions = [*map(Action.place, rules.grid.points), PASS]
    position = rules.start
    while True:
        if position.legal_actions != tuple(actions[n] for n in state.legal_actions()):
            return f"the legal moves differ after {state.history()}"
        if position.outcome:
            winner = {1: Colour.BLACK, -1: Colour.WHITE, 0: None}[state.returns()[0]]
            same = position.outcome.winner is winner
            return None if same else f"the result differs after {state.history()}"
        number = random.choice(state.legal_actions())
        state.apply_action(number)
        position = position.play(actions[number])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=200)
    games, random, failed = parser.parse_args().games, Random(1), False
    for name, options, theirs in PAIRS:
        results = (disagreement(name, options, theirs, random) for _ in range(games))
        found = [result for result in results if result]
        print(f"{theirs:22}{games} games, {len(found)} disagreements", *found[:1])
        failed |= bool(found)
    sys.exit(failed)


if __name__ == "__main__":
    main()
