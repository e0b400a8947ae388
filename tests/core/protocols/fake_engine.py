"""A GTP engine that misbehaves in the way that its argument names, or in the file so named."""

import sys
import time
from pathlib import Path

time.sleep(float(sys.argv[2]) if sys.argv[2:] else 0)  # Loading.
print("A banner, and a byte that is no UTF-8:", flush=True)
sys.stdout.buffer.write(b"\xff\n")
for line in sys.stdin:
    how = Path(sys.argv[1]).read_text() if Path(sys.argv[1]).exists() else sys.argv[1]
    if not line.startswith("genmove"):
        print(
            "? no" if how == "refuse" and line.startswith("play") else "=", end="\n\n", flush=True
        )
    elif how == "hang":
        time.sleep(600)
    elif how == "die":
        sys.exit(3)
    elif how == "complain":
        sys.exit("cannot open eval.dat")
    else:
        print(f"= {how}\r\n", flush=True)
