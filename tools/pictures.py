"""Make the pictures of the README and the docs, in real terminal emulators.

    python -m tools.pictures             # all of docs/*.png
    python -m tools.pictures --compare DIR   # the boards in each emulator and font, side by side

`tools/emulator.py` lists the programs and fonts that this needs.
"""

import argparse
import shlex
import subprocess
import tempfile
from itertools import product
from pathlib import Path
from typing import NamedTuple

from core.files.folders import Folders
from tools.emulator import EMULATORS, Window, run_in_emulator
from tools.terminal import STONEHALL

DOCS = Path(__file__).parent.parent / "docs"
CJK_FONT = "Noto Sans Mono CJK SC"
FONTS = ("DejaVu Sans Mono", "JetBrains Mono", CJK_FONT)
REVERSI = 'play reversi --white search-3 --moves "f5 d6 c3 d3 c4 f4 f6 f3 e6 e7 d7 g6 g5 c5 c6 c7"'
ROW_MOVES = "h8 h9 i9 g7 i8 i10 j8 g8 g10 j7 f7 k8 h10 j11 k12 g9"
GOMOKU = f'play gomoku --white pattern --moves "{ROW_MOVES}"'


class Picture(NamedTuple):
    #: For `stonehall`, as in a shell.
    arguments: str
    keys: str = ""
    window: Window = Window(points=12)
    language: str = "en"


PICTURES = {
    "board": Picture(REVERSI, "Tab"),
    "front-door": Picture(""),
    "learn": Picture("learn reversi"),
    "lesson": Picture("learn gomoku", "Return"),
    "gomoku": Picture(GOMOKU, "Left Left"),
    "result": Picture(f'play gomoku --white human --moves "{ROW_MOVES} f11 g6 e12 g5"'),
    "chinese": Picture(GOMOKU.replace("gomoku", "renju"), "Left Left", language="zh"),
    "study": Picture(
        'study renju --moves "h8 h9 i9 g7 i8 i10"',
        "j 8 Return Left g 1 0 Return apostrophe 1 j 7 Return Left ampersand 4 j 8 Return Escape "
        "semicolon B l a c k space k e e p s space t h e space l e a d period Escape",
    ),
    "renju": Picture(
        'play renju --opening rif --white human --moves "h8 h9 i9 stay i8 g7"',
        "j 9",
        Window(points=10, size=(120, 40)),
    ),
}


def take(picture: Picture, path: Path) -> None:
    with tempfile.TemporaryDirectory() as home:
        settings = Folders.under(Path(home)).settings
        settings.write_text(f'[display]\nlanguage = "{picture.language}"\nanimation = false\n')
        command = [STONEHALL, *shlex.split(picture.arguments)]
        with run_in_emulator(command, Path(home), picture.window) as emulator:
            emulator.press(picture.keys)
            emulator.save_picture(path)


def compare(folder: Path) -> None:
    """Write a sheet for each board, with a row for each emulator and a column for each font."""
    folder.mkdir(parents=True, exist_ok=True)
    for name in ("board", "gomoku"):
        labelled = []
        for emulator, font in product(EMULATORS, FONTS):
            window = Window(emulator, font)
            if (emulator, font) == ("xterm", CJK_FONT):  # As it is set up for Chinese.
                window = Window(emulator, ambiguous_wide=True, wide_font=font)
            path = folder / f"{name}-{emulator}-{font.split()[0]}.png"
            take(PICTURES[name]._replace(window=window), path)
            labelled += ["-label", f"{emulator}, {font}", str(path)]
        layout = ["-tile", f"{len(FONTS)}x", "-geometry", "+4+4"]
        sheet = str(folder / f"{name}.png")
        subprocess.run(["montage", "-font", "DejaVu-Sans", *labelled, *layout, sheet], check=True)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--compare", type=Path, metavar="DIR")
    folder = parser.parse_args().compare
    if folder:
        compare(folder)
        return
    for name, picture in PICTURES.items():
        take(picture, DOCS / f"{name}.png")


if __name__ == "__main__":
    main()
