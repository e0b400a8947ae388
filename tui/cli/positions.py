"""The options that name a position, and answering for one or for a stream of them."""

import sys
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import TypeVar

import click

from core.errors import StonehallError
from core.game.game import Game
from core.game.setup import Setup
from core.rules.notation import read_position
from tui.cli.output import BAD_INPUT, complain, say, say_json
from tui.terminal.lines import lines_of

FROM_INPUT = "-"
F = TypeVar("F", bound=Callable[..., object])


@dataclass(frozen=True)
class Answer:
    text: str
    data: dict[str, object]


def position_options(command: F) -> F:
    moves = click.option("--moves", metavar="MOVES", help='Moves played, such as "f5 d6".')
    position = click.option(
        "--position",
        metavar='"BOARD SIDE"',
        help="Rows from the top in X (black), O and -, then X or O to move.",
    )
    return moves(position(command))


def game_at(setup: Setup, position: str | None, moves: str | None) -> Game:
    """With both, the moves are played from the position."""
    if position is not None:
        setup = replace(setup, start=read_position(setup.rules, position))
    return Game.from_moves(setup, moves or "")


def answer_each(
    setup: Setup,
    position: str | None,
    moves: str | None,
    answer: Callable[[Game], Answer],
    as_json: bool,
) -> None:
    """A bad line of standard input is named, and the lines after it are still answered."""

    def give(position: str | None, moves: str | None) -> None:
        result = answer(game_at(setup, position, moves))
        say_json(result.data) if as_json else say(result.text)

    if FROM_INPUT not in (position, moves):
        give(position, moves)
        return
    if position == moves:
        raise StonehallError("only one of --position and --moves can read standard input.")
    if sys.stdin is None:
        raise StonehallError("standard input is closed.")
    failed = False
    for number, line in enumerate(lines_of(sys.stdin.buffer), 1):
        try:
            if moves == FROM_INPUT:
                give(position, line)
            elif line.strip():
                give(line, moves)
        except StonehallError as error:
            failed = True
            complain(f"line {number}: {error}")
            if as_json:
                say_json({"line": number, "error": str(error)})
    if failed:
        sys.exit(BAD_INPUT)
