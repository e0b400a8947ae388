"""The Generic Game Format, for Reversi: `(;GM[Othello]BO[8 squares side]B[F5/eval/time];)`."""

import re
from contextlib import suppress

from core.errors import quoted
from core.game.clock import Clock
from core.game.game import Game
from core.game.setup import PERSON, Setup
from core.rules.actions import PASS, Action, IllegalAction, UnreadableText
from core.rules.games import rules_for
from core.rules.notation import read_action, read_position, write_action, write_position
from core.rules.position import Colour

_TAG = re.compile(r"([A-Z]+)\[([^\]]*)\]")
_MOVERS = {"B": Colour.BLACK, "W": Colour.WHITE}


def read_ggf(text: str) -> Game:
    """Raises `UnreadableText` or `IllegalAction`."""
    tags, rules = _TAG.findall(text), rules_for("reversi")
    size, _, board = dict(tags).get("BO", "").strip().partition(" ")
    if size != "8":
        raise UnreadableText(
            f"a board of size {quoted(size)} is not 8x8" if size else "BO is missing"
        )
    clock = _clock(dict(tags).get("TI", ""))
    game = Game.replay(Setup(rules, read_position(rules, board), (PERSON, PERSON), 0, clock))
    for number, (tag, move) in enumerate((it for it in tags if it[0] in _MOVERS), 1):
        try:
            game = with_move(game, move, _MOVERS[tag])
        except (UnreadableText, IllegalAction) as error:
            raise type(error)(f"move {number}: {error}") from None
    return game


def with_move(game: Game, move: str, mover: Colour | None = None) -> Game:
    """After `F5/eval/time`. A forced pass, which the game has made already, changes nothing."""
    word, *details = move.split("/")
    action = read_action(game.rules.grid, word)
    if action == PASS and (game.forced_to_pass or game.outcome):
        return game
    if mover not in (None, game.position.to_move):
        raise IllegalAction(f"it is {game.position.to_move}'s turn")
    return game.play(action, _seconds(details[1]) if details[1:] else 0)


def write_ggf(game: Game) -> str:
    grid = game.rules.grid
    board = write_position(grid, game.setup.start).replace("X", "*")
    moves = "".join(
        f"{str(before.to_move)[0]}[{write_move(game, entry.deed)}]"
        for entry, before in zip(game.history, game.positions, strict=False)
        if isinstance(entry.deed, Action)
    )
    return f"(;GM[Othello]PC[Stonehall]TY[8]BO[8 {board}]{moves};)"


def write_move(game: Game, action: Action) -> str:
    return "PA" if action == PASS else write_action(game.rules.grid, action).upper()


def _clock(text: str) -> Clock | None:
    """`TI` is the time, the increment and an extension, with slashes between."""
    whole, gained, *_ = (round(_seconds(part)) for part in f"{text}/".split("/"))
    return Clock(whole, gained) if whole else None


def _seconds(text: str) -> float:
    """Of `[[hours:]minutes:]seconds`. What cannot be read counts as none."""
    with suppress(ValueError):
        parts = reversed(text.partition(",")[0].split(":"))
        if 0 <= (seconds := sum(float(it) * 60.0**n for n, it in enumerate(parts))) < 1e9:
            return seconds
    return 0
