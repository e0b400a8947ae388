"""What the two trainers have in common: their options, and how they write files."""

import argparse
import io
from collections.abc import Callable
from pathlib import Path

from core.files.atomic import make_folder, write_atomically


def training_options(description: str | None, rounds: int) -> argparse.Namespace:
    """Parse the command line, and make the run's folder."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("folder", type=lambda name: Path(name).absolute())
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--jobs", type=int, default=1, help="Processes. The result is the same.")
    parser.add_argument("--cluster", metavar="ADDRESS", help="Play on this Dask cluster instead.")
    parser.add_argument("--rounds", type=int, default=rounds)
    options = parser.parse_args()
    make_folder(options.folder)
    return options


def save(path: Path, write: Callable[[io.BytesIO], None]) -> None:
    """Store what `write` produces, atomically, so that a run cut off leaves no half file."""
    content = io.BytesIO()
    write(content)
    write_atomically(path, content.getvalue())
