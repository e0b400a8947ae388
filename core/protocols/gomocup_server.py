"""Being a Gomoku and Renju engine in the Gomocup protocol."""

import time
from collections.abc import Callable, Container, Iterable, Iterator
from dataclasses import replace
from itertools import takewhile

from core.errors import StonehallError, quoted
from core.game.game import Game
from core.protocols import gomocup
from core.protocols.gomocup import OPPONENTS, OWN, read_numbers, write_point
from core.protocols.gomocup_limits import KEYS, Info
from core.protocols.server import BadCommand, ProtocolServer
from core.rules.actions import ADD, Action
from core.rules.games import rules_for
from core.rules.grid import Grid, Point
from core.rules.k_in_a_row.position import RowsPosition
from core.rules.k_in_a_row.rules import Gomoku, Renju, RowsRules
from core.rules.position import Colour
from core.strategies.strategy import Turn

_COMMANDS = (
    *("START", "RECTSTART", "RESTART", "BEGIN", "TURN", "BOARD", "TAKEBACK", "PLAY"),
    *("SWAP2BOARD", "INFO", "ABOUT"),
)
_WITH_LINES = ("BOARD", "SWAP2BOARD")
_DECISION_SHARE = 0.5  # Of a turn, for choosing a colour, since a stone may have to follow.


class _RenjuOfAnySize(Gomoku):
    """Renju on any board of Gomoku's, since referees play it on other sizes than 15."""

    variant = Renju({"size": "15", "fouls": "lose", "opening": "free"}).variant


class GomocupServer(ProtocolServer):
    """Answers each command by the method of its name, with an underscore before it."""

    def serve(self, lines: Iterable[str], write: Callable[[str], None]) -> None:
        self._referee = Info()
        self._started_grid: Grid | None = None
        #: In the order given, each with its owner.
        self._stones: dict[Point, int] = {}
        for name, argument in _commands(lines):
            self._asked_at = time.perf_counter()
            if name not in _COMMANDS:
                write(f"UNKNOWN {quoted(name)} is not a command")
                continue
            try:
                answer = getattr(self, f"_{name.lower()}")(argument)
                if answer:
                    write(answer)
            except StonehallError as error:
                write(f"ERROR {error}")

    def _about(self, _: str) -> str:
        return f'name="Stonehall", version="{self.version}"'

    def _info(self, text: str) -> None:
        key, value = _split_first_word(text.lower())
        if not key:
            raise BadCommand("INFO needs a key and a value")
        if key in KEYS:
            (number,) = read_numbers(value, "a whole number")
            setattr(self._referee, key, number)

    def _start(self, text: str) -> str:
        (size,) = read_numbers(text, "a size")
        return self._rectstart(f"{size},{size}")

    def _rectstart(self, text: str) -> str:
        width, height = read_numbers(text, "width,height")
        grid = rules_for(Gomoku.name, {"size": f"{width}x{height}"}).grid
        self._strategy, self._started_grid = self.load(), grid
        return self._restart("")

    def _restart(self, _: str) -> str:
        self._grid()  # It refuses a restart before any start.
        self._stones = {}
        self._referee.new_game()
        self.setup = replace(self.setup, seed=self.setup.seed + 1)  # Or every opening is alike.
        return "OK"

    def _begin(self, _: str) -> str:
        return self._move(self._stones)

    def _turn(self, text: str) -> str:
        return self._move({**self._stones, self._empty_point(text, self._stones): OPPONENTS})

    def _play(self, text: str) -> str:
        point = self._empty_point(text, self._stones)
        self._stones[point] = OWN
        return write_point(point)

    def _takeback(self, text: str) -> str:
        point = Point(*read_numbers(text, "x,y"))
        if not self._stones.pop(point, None):
            raise BadCommand(f"there is no stone on {write_point(point)}")
        return "OK"

    def _board(self, lines: str) -> str:
        stones: dict[Point, int] = {}
        for line in lines.splitlines():
            owner = read_numbers(line, "x,y,owner")[2]
            if owner not in (OWN, OPPONENTS):
                raise BadCommand(f"a stone's owner is {OWN} or {OPPONENTS}, not {owner}")
            stones[self._empty_point(line.rpartition(",")[0], stones)] = owner
        return self._move(stones)

    def _swap2board(self, lines: str) -> str:
        """Take a turn of the Swap2 opening, and answer with the stones placed, or with `SWAP`."""
        rules = self._rules("swap2")
        game, given = self._game(rules, rules.start), lines.splitlines()
        if len(given) not in (0, 3, 5):
            raise BadCommand(f"SWAP2BOARD takes 0, 3 or 5 stones, not {len(given)}")
        for number, line in enumerate(given):
            point = self._empty_point(line, game.points_played)
            if number == 3:
                game = game.play(ADD)
            game = game.play(Action.place(point))
        seat = game.seat_to_move
        while game.seat_to_move is seat:
            game = game.play(self._choice(game, _DECISION_SHARE if game.position.decisions else 1))
        own = game.colour_of(seat)
        self._stones = {
            point: OWN if game.position.stone_at(point) is own else OPPONENTS
            for point in game.points_played
        }
        return " ".join(map(write_point, game.points_played[len(given) :])) or "SWAP"

    def _move(self, stones: dict[Point, int]) -> str:
        """Move among these stones. They are kept only if it can, so a bad line changes nothing."""
        rules, own = self._rules(), _own_colour(list(stones.values()))
        colours = {point: own if owner == OWN else own.opponent for point, owner in stones.items()}
        game = self._game(rules, rules.arrange(colours, own))
        if game.outcome:
            raise BadCommand(f"the game is over: {game.outcome.reason}")
        # There are no passes here, so with nothing but fouls left it must play one.
        point = self._choice(game).point or game.position.legal_points[0]
        self._stones = {**stones, point: OWN}
        return write_point(point)

    def _choice(self, game: Game, share: float = 1) -> Action:
        began, limits = time.perf_counter(), self._referee.limits(self.limits, self.time_is_set)
        seconds = max(limits.seconds - (began - self._asked_at), 0) * share
        action = self._strategy(Turn(game, replace(limits, seconds=seconds))).action
        self._referee.spend(time.perf_counter() - began)
        return action

    def _game(self, rules: RowsRules, start: RowsPosition) -> Game:
        return Game.replay(replace(self.setup, rules=rules, start=start))

    def _grid(self) -> Grid:
        if not self._started_grid:
            raise BadCommand("there is no board yet: send START first")
        return self._started_grid

    def _rules(self, opening: str = "free") -> RowsRules:
        rule = self._default_rule() if self._referee.rule is None else self._referee.rule
        if rule & ~(gomocup.RENJU | gomocup.EXACTLY_FIVE):
            raise BadCommand(
                f"rule {rule} is not played here. Choices: 0, 1 (exactly five), 4 (Renju)."
            )
        grid = self._grid()
        options = {"size": f"{grid.width}x{grid.height}", "opening": opening}
        if rule & gomocup.RENJU:
            return _RenjuOfAnySize(options)
        return Gomoku(options | {"rule": "standard" if rule else "freestyle"})

    def _default_rule(self) -> int:
        """Return the `INFO rule` that matches the command line."""
        if isinstance(self.setup.rules, Renju):
            return gomocup.RENJU
        return gomocup.EXACTLY_FIVE if self.setup.rules.chosen.get("rule") == "standard" else 0

    def _empty_point(self, text: str, taken: Container[Point]) -> Point:
        grid = self._grid()
        point = Point(*read_numbers(text, "x,y"))
        if point not in grid:
            raise BadCommand(f"{write_point(point)} is not on the board")
        if point in taken:
            raise BadCommand(f"{write_point(point)} is already occupied")
        return point


def _own_colour(owners: list[int]) -> Colour:
    """Tell our colour by the numbers of stones, or if no game leads to those, by the first."""
    behind = owners.count(OPPONENTS) - owners.count(OWN)
    if behind == 0:
        return Colour.BLACK
    if behind == 1:
        return Colour.WHITE
    return Colour.BLACK if owners[0] == OWN else Colour.WHITE


def _commands(lines: Iterable[str]) -> Iterator[tuple[str, str]]:
    """Yield each command with its argument, which may be the lines up to `DONE`.

    `END` ends them anywhere.
    """
    given = takewhile(lambda line: line.upper() != "END", filter(None, map(str.strip, lines)))
    for line in given:
        name, argument = _split_first_word(line)
        if name.upper() in _WITH_LINES:
            stones = _lines_until_done(given)
            if stones is None:
                return
            argument = "\n".join(stones)
        yield name.upper(), argument


def _lines_until_done(lines: Iterator[str]) -> list[str] | None:
    """Return the lines before `DONE`, or None if they end without it."""
    taken: list[str] = []
    for line in lines:
        if line.upper() == "DONE":
            return taken
        taken.append(line)
    return None


def _split_first_word(text: str) -> tuple[str, str]:
    first, *rest = text.split(maxsplit=1) or [""]
    return first, "".join(rest)
