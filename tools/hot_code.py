"""Renew tui/host/fork_server/hot_code.txt, the list of the functions that an ordinary visit runs.

Guests visit a hall as in `tools.hall_benchmark`, while their processes note each function.
"""

import asyncio
import os
import tempfile
from collections import defaultdict
from pathlib import Path

from tools.hall import Host
from tools.hall_benchmark import visit_briefly
from tui.host.fork_server.hot_code import HOT_CODE_FILE, source_spec

#: Runs at the start of each Python. Only a guest's is forked, and may write only in its home.
_SITECUSTOMIZE = """
import os, sys, threading

seen = set()

def note(frame, event, argument):
    if event == "call" and id(frame.f_code) not in seen and os.getcwd() != "/":
        seen.add(id(frame.f_code))
        with open("functions.txt", "a") as file:
            print(frame.f_globals.get("__name__"), frame.f_code.co_qualname, file=file)

def begin():
    sys.setprofile(note)
    threading.setprofile(note)

os.register_at_fork(after_in_child=begin)
"""


def functions_run(folder: Path) -> dict[str, set[str]]:
    """Return, by module, the functions that the guests of a hall in this folder have run."""
    (folder / "sitecustomize.py").write_text(_SITECUSTOMIZE)
    os.environ["PYTHONPATH"] = str(folder)
    with Host(folder / "host", "--max-per-address=1000", "--web", "127.0.0.1:0") as host:
        asyncio.run(visit_briefly(host))
    functions = defaultdict(set)
    for path in folder.rglob("functions.txt"):
        for line in path.read_text().splitlines():
            module, _, function = line.partition(" ")
            functions[module].add(function)
    return functions


def main() -> None:
    file = Path(HOT_CODE_FILE)
    before = file.read_text()
    file.write_text("")  # Or the guests would not show which modules they import.
    try:
        with tempfile.TemporaryDirectory() as folder:
            functions = functions_run(Path(folder))
    finally:
        file.write_text(before)
    lines = [
        " ".join([module, *sorted(names - {"<module>"})]) + "\n"
        for module, names in sorted(functions.items())
        if not module.endswith("__main__") and source_spec(module)
    ]
    file.write_text("".join(lines))
    print(f"{sum(line.count(' ') for line in lines)} functions of {len(lines)} modules")


if __name__ == "__main__":
    main()
