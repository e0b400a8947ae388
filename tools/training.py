"""What the trainers have in common."""

import argparse
import io
from collections.abc import Callable
from pathlib import Path

from core.files.atomic import make_folder, write_atomically


def training_options(description: str | None, rounds: int) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("folder", type=lambda name: Path(name).absolute())
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--jobs", type=int, default=1, help="Processes. The result is the same.")
    parser.add_argument("--rounds", type=int, default=rounds)
    options = parser.parse_args()
    make_folder(options.folder)
    return options


def save(path: Path, write: Callable[[io.BytesIO], None]) -> None:
    write(content := io.BytesIO())
    write_atomically(path, content.getvalue())
