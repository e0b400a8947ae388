"""A Gomocup engine that logs what it is told, and gives the answers in its arguments in turn."""

import sys
from pathlib import Path

log, *answers = sys.argv[1:]
for line in sys.stdin:
    with Path(log).open("a") as file:
        file.write(line)
    command = line.split()[0]
    if command in ("ABOUT", "RESTART"):
        print("UNKNOWN", flush=True)
    elif command.endswith("START"):
        print("MESSAGE Hello\r\nOK" if "9" not in line else "ERROR too small", flush=True)
    elif command in ("BEGIN", "TURN", "DONE", "PLAY"):
        print(f"DEBUG thinking\r\n\r\n{answers.pop(0)}", flush=True)
