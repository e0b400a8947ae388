"""`pbrain-stonehall`: the name by which Gomocup referees know an engine."""

import sys

from core.game.setup import new_seed
from tui.cli import main as stonehall


def main() -> None:
    sys.argv[1:1] = ["engine", "gomoku", "--protocol", "gomocup", "--rule", "freestyle"]
    sys.argv[2:2] = ["--seed", str(new_seed())]
    stonehall()
