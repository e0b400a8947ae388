"""The process from which tests/command.py forks the `stonehall` command.

It reads a request from standard input, runs it in a child, and answers with the exit status.
"""

import gc
import importlib
import os
import pickle
import signal
import sys
from contextlib import suppress

from core.files.processes import take_standard_input

#: What many commands import. Nothing of `tui` is here, since its help is translated on import.
PRELOADED = (
    "asyncio",
    "click",
    "importlib.metadata",
    "core.engines.reversi.master",
    "core.engines.k_in_a_row.master",
    "core.explorer.collections",
    "core.records.reading",
    "core.records.tree_writing",
    "core.storage.importing.job",
    "core.storage.settings.file",
    "core.storage.user_data",
    "core.table.table",
)
#: A command that takes longer is killed.
TIMEOUT_SECONDS = 120


def become_the_command(request, stdin):
    """Give this child the request's arguments, environment and streams, and run the command."""
    os.dup2(stdin, 0)
    os.close(stdin)
    for descriptor, name in ((1, "stdout"), (2, "stderr")):
        with request[name].open("wb") as file:
            os.dup2(file.fileno(), descriptor)
    os.chdir(request["cwd"])
    os.environ.clear()
    os.environ.update(request["environment"])
    sys.argv = request["command"]
    signal.alarm(TIMEOUT_SECONDS)
    from tui.cli import main

    main()


def serve():
    for module in PRELOADED:
        importlib.import_module(module)
    gc.freeze()  # Or each child would copy all this memory as it exits.
    requests = take_standard_input()
    while requests.peek():
        request = pickle.load(requests)
        reader, writer = os.pipe()
        child = os.fork()
        if child == 0:
            requests.close()
            os.close(writer)
            become_the_command(request, reader)
        os.close(reader)
        with suppress(BrokenPipeError), os.fdopen(writer, "wb") as stdin:
            stdin.write(request["stdin"])
        status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        os.write(1, b"%d\n" % status)


if __name__ == "__main__":
    serve()
