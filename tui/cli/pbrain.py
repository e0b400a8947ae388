"""`pbrain-stonehall`: the name by which Gomocup referees know an engine."""

import sys

from tui.cli import main as stonehall


def main() -> None:
    sys.argv[1:1] = ["engine", "gomoku", "--protocol", "gomocup", "--rule", "freestyle"]
    stonehall()
