"""What `convert` and `review` share: a file of games, and the options for what it does not say."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any

import click

from core.errors import StonehallError
from core.records.decoding import PIECE
from core.records.infer_rules import Hints
from core.records.limits import LARGEST_FILE, UnreadableFile
from core.records.reading import RecordSource, opened
from core.rules.games import GAMES, game_named
from tui.cli.game_options import FLAGS
from tui.cli.positions import FROM_INPUT

_OPTIONS = {name: flag for name, flag in FLAGS.items() if name != "clock"}


def file_options(command: Callable[..., None]) -> Callable[..., None]:
    """Gives the command its `file`, and the flags as `hints`."""

    @wraps(command)
    def with_hints(game: str | None, encoding: str | None, **others: Any) -> None:
        given = {name: value for name in _OPTIONS if (value := others.pop(name)) is not None}
        options = {name: _read_option(name, value) for name, value in given.items()}
        command(hints=Hints(game and game_named(game).name, options, encoding), **others)

    flags = {
        "game": ("GAME", "Where the file does not say. So are the next five."),
        **_OPTIONS,
        "encoding": ("NAME", "Of the file's text, such as gbk, latin-1 or shift_jis."),
    }
    decorated: Callable[..., None] = with_hints
    for name, (metavar, text) in reversed(flags.items()):
        decorated = click.option(f"--{name}", metavar=metavar, help=text)(decorated)
    return click.argument("file")(decorated)


def _read_option(name: str, text: str) -> str:
    """As the first game reads it that has the option, and takes the value."""
    reasons = []
    for option in (it for game in GAMES.values() for it in game.options if it.name == name):
        try:
            return option.read(text)
        except StonehallError as error:
            reasons.append(error)
    raise StonehallError(f"--{name}: {reasons[0]}")


@contextmanager
def source_of(file: str) -> Iterator[RecordSource]:
    """A pipe is copied to a temporary file, since a format is told by looking ahead."""
    try:
        if file == FROM_INPUT or Path(file).is_fifo():
            with click.open_file(file, "rb") as pipe, TemporaryFile() as copy:
                while copy.tell() <= LARGEST_FILE and (block := pipe.read(PIECE)):
                    copy.write(block)
                size = copy.tell()
                copy.seek(0)
                yield RecordSource(copy, size)
        else:
            with opened(Path(file)) as source:
                yield source
    except UnreadableFile as error:
        raise StonehallError(f"cannot read {name_of(file)}: {error}.") from None


def name_of(file: str) -> str:
    return "standard input" if file == FROM_INPUT else file
