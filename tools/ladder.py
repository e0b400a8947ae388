"""Play each strategy against the one below it, and print the tables of docs/opponents.md.

Further options, such as --jobs or --cluster, go to `stonehall match`.
"""

import argparse
import json
import re
import subprocess
from collections import defaultdict
from itertools import pairwise

from core.players.catalogue import LADDERS, opponents_for
from core.rules.games import rules_for
from tools.terminal import STONEHALL


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=LADDERS)
    parser.add_argument("--games", default="100")
    parser.add_argument("--only", default="", metavar="REGEX", help="Whose names to keep.")
    options, match_options = parser.parse_known_args()

    variant = {
        flag[2:]: value for flag, value in pairwise(match_options) if flag in ("--size", "--win")
    }
    names = [opponent.name for opponent in opponents_for(rules_for(options.game, variant))]
    names = [name for name in names if re.match(options.only, name)]
    timings = defaultdict(list)
    print("| A | B | Won | Drawn | Lost | A's score | Elo (95% interval) |")
    print("|---|---|--:|--:|--:|--:|---|")
    for weaker, stronger in pairwise(names):
        command = [STONEHALL, "match", options.game, stronger, weaker, "--games", options.games]
        result = json.loads(
            subprocess.check_output([*command, "--no-book", *match_options, "--json"])
        )
        wins, draws, losses = (result[key] for key in ("wins", "draws", "losses"))
        low, high = result["elo_interval"]
        print(
            f"| `{stronger}` | `{weaker}` | {wins} | {draws} | {losses} "
            f"| {(wins + draws / 2) / (wins + draws + losses):.1%} "
            f"| {result['elo']:+} ({low:+} to {high:+}) |",
            flush=True,
        )
        for name, timing in zip((stronger, weaker), result["move_seconds"], strict=True):
            timings[name].append(timing)

    print("\n| Strategy | 95% of moves within | Longest move |\n|---|--:|--:|")
    for name in names:
        usual = max(timing["p95"] for timing in timings[name])
        longest = max(timing["longest"] for timing in timings[name])
        print(f"| `{name}` | {usual:.3f} s | {longest:.3f} s |")


if __name__ == "__main__":
    main()
