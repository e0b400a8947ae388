"""What the two trainers and the tuner have in common: options, messages, and writing files."""

import argparse
import io
import sys
from collections.abc import Callable
from pathlib import Path

from core.errors import StonehallError
from core.files.atomic import make_folder, write_atomically

_INTERRUPTED = 130


def positive(text: str) -> int:
    """Read an option's number, which must be at least 1."""
    if int(text) < 1:
        raise argparse.ArgumentTypeError("it must be at least 1")
    return int(text)


def self_play_parser(module: str, description: str | None) -> argparse.ArgumentParser:
    """Return a parser with the options that say where the games are played."""
    parser = argparse.ArgumentParser(prog=f"python -m {module}", description=description)
    parser.add_argument("--seed", type=int, default=0, help="Decides all the games. Default: 0.")
    parser.add_argument(
        "--jobs",
        type=positive,
        default=1,
        help="Processes that play. Their number does not change the result. Default: 1.",
    )
    parser.add_argument("--cluster", metavar="ADDRESS", help="Play on this Dask cluster instead.")
    return parser


def training_options(module: str, description: str | None, rounds: int) -> argparse.Namespace:
    """Parse a trainer's command line, and make the run's folder."""
    parser = self_play_parser(module, description)
    parser.add_argument(
        "folder",
        type=lambda name: Path(name).absolute(),
        metavar="FOLDER",
        help="For the games and the weights. Keep it outside the checkout.",
    )
    parser.add_argument(
        "--rounds",
        type=positive,
        default=rounds,
        help=f"Stop after so many. Default: all {rounds}.",
    )
    options = parser.parse_args()
    options.rounds = min(options.rounds, rounds)
    make_folder(options.folder)
    return options


def run_tool(main: Callable[[], None], after_ctrl_c: str) -> None:
    """Call `main`, and end with one line in place of a traceback if it fails or is stopped."""
    try:
        main()
    except (StonehallError, OSError) as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        print(after_ctrl_c, file=sys.stderr)
        sys.exit(_INTERRUPTED)


def save(path: Path, write: Callable[[io.BytesIO], None]) -> None:
    """Store what `write` produces, atomically, so that a run cut off leaves no half file."""
    content = io.BytesIO()
    write(content)
    write_atomically(path, content.getvalue())
