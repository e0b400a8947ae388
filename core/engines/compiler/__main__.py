"""The process that compiles: `python -m core.engines.compiler PACKAGE [PROGRESS_FILE]`.

It writes an object file to standard output, and exits at once if its standard input closes.
In PROGRESS_FILE it keeps the seconds of processor time that it has had, for those who wait for it.
"""

import sys
import threading
import time
from contextlib import suppress
from pathlib import Path

from core.files.processes import exit_when_input_ends

_REPORT_SECONDS = 0.2


def _report_progress(file: Path) -> None:
    while True:
        with suppress(OSError):
            file.write_text(f"{time.process_time():.3f}")
        time.sleep(_REPORT_SECONDS)


def main(package: str, progress_file: str = "") -> None:
    exit_when_input_ends()
    if progress_file:
        threading.Thread(target=_report_progress, args=(Path(progress_file),), daemon=True).start()
    from core.engines.compiler.build import build  # Only now, since Numba is slow to import.

    sys.stdout.buffer.write(build(package))


if __name__ == "__main__":
    main(*sys.argv[1:])
