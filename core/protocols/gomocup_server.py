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
from core.protocols.server import Server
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
_DECIDING = 0.5  # The share of a turn for choosing a colour, since a stone may have to follow.


class _Failure(StonehallError):
    pass


class _RenjuOfAnySize(Gomoku):
    """Referees play it on other boards too."""

    variant = Renju({"size": "15", "fouls": "lose", "opening": "free"}).variant


class GomocupServer(Server):
    """Each command is the method of its name, with an underscore before it."""

    def serve(self, lines: Iterable[str], write: Callable[[str], None]) -> None:
        self._told = Info()
        self._started: Grid | None = None
        #: In the order given, each with its owner.
        self._stones: dict[Point, int] = {}
        for name, argument in _commands(lines):
            self._asked = time.perf_counter()
            if name not in _COMMANDS:
                write(f"UNKNOWN {quoted(name)} is not a command")
                continue
            try:
                if answer := getattr(self, f"_{name.lower()}")(argument):
                    write(answer)
            except StonehallError as error:
                write(f"ERROR {error}")

    def _about(self, _: str) -> str:
        return f'name="Stonehall", version="{self.version}"'

    def _info(self, text: str) -> None:
        key, value = [*text.lower().split(maxsplit=1), "", ""][:2]
        if not key:
            raise _Failure("INFO needs a key and a value")
        if key in KEYS:
            setattr(self._told, key, *read_numbers(value, "a whole number"))

    def _start(self, size: str) -> str:
        return self._rectstart("{0},{0}".format(*read_numbers(size, "a size")))

    def _rectstart(self, size: str) -> str:
        size = "{}x{}".format(*read_numbers(size, "width,height"))
        grid = rules_for(Gomoku.name, {"size": size}).grid
        self._strategy, self._started = self.load(), grid
        return self._restart("")

    def _restart(self, _: str) -> str:
        self._grid()
        self._stones = {}
        self._told.new_game()
        self.setup = replace(self.setup, seed=self.setup.seed + 1)  # Or every opening is alike.
        return "OK"

    def _begin(self, _: str) -> str:
        return self._move(self._stones)

    def _turn(self, text: str) -> str:
        return self._move({**self._stones, self._empty_point(text, self._stones): OPPONENTS})

    def _play(self, text: str) -> str:
        self._stones[point := self._empty_point(text, self._stones)] = OWN
        return write_point(point)

    def _takeback(self, text: str) -> str:
        if not self._stones.pop(point := Point(*read_numbers(text, "x,y")), None):
            raise _Failure(f"there is no stone on {write_point(point)}")
        return "OK"

    def _board(self, lines: str) -> str:
        stones: dict[Point, int] = {}
        for line in lines.splitlines():
            if (owner := read_numbers(line, "x,y,owner")[2]) not in (OWN, OPPONENTS):
                raise _Failure(f"a stone's owner is {OWN} or {OPPONENTS}, not {owner}")
            stones[self._empty_point(line.rpartition(",")[0], stones)] = owner
        return self._move(stones)

    def _swap2board(self, lines: str) -> str:
        """It answers with the stones that it places. To place none is to swap."""
        rules = self._rules("swap2")
        game, given = self._game(rules, rules.start), lines.splitlines()
        if len(given) not in (0, 3, 5):
            raise _Failure(f"SWAP2BOARD takes 0, 3 or 5 stones, not {len(given)}")
        for number, line in enumerate(given):
            point = self._empty_point(line, game.points_played)
            game = (game.play(ADD) if number == 3 else game).play(Action.place(point))
        seat = game.seat_to_move
        while game.seat_to_move is seat:
            game = game.play(self._choice(game, _DECIDING if game.position.decisions else 1))
        own = game.colour_of(seat)
        self._stones = {
            point: OWN if game.position.stone_at(point) is own else OPPONENTS
            for point in game.points_played
        }
        return " ".join(map(write_point, game.points_played[len(given) :])) or "SWAP"

    def _move(self, stones: dict[Point, int]) -> str:
        """The stones are taken over only if there is an answer, so a bad line changes nothing."""
        rules, own = self._rules(), _own_colour(list(stones.values()))
        colours = {point: own if it == OWN else own.opponent for point, it in stones.items()}
        game = self._game(rules, rules.arrange(colours, own))
        if game.outcome:
            raise _Failure(f"the game is over: {game.outcome.reason}")
        # There are no passes here, so with nothing but fouls left it must play one.
        point = self._choice(game).point or game.position.legal_points[0]
        self._stones = {**stones, point: OWN}
        return write_point(point)

    def _choice(self, game: Game, share: float = 1) -> Action:
        began, limits = time.perf_counter(), self._told.limits(self.limits, self.time_is_set)
        seconds = max(limits.seconds - (began - self._asked), 0) * share
        action = self._strategy(Turn(game, replace(limits, seconds=seconds))).action
        self._told.spend(time.perf_counter() - began)
        return action

    def _game(self, rules: RowsRules, start: RowsPosition) -> Game:
        return Game.replay(replace(self.setup, rules=rules, start=start))

    def _grid(self) -> Grid:
        if not self._started:
            raise _Failure("there is no board yet: send START first")
        return self._started

    def _rules(self, opening: str = "free") -> RowsRules:
        rule = self._told.rule
        if rule is None:
            is_exact = self.setup.rules.chosen.get("rule") == "standard"
            rule = gomocup.RENJU if isinstance(self.setup.rules, Renju) else int(is_exact)
        if rule & ~(gomocup.RENJU | gomocup.EXACTLY_FIVE):
            raise _Failure(
                f"rule {rule} is not played here. Choices: 0, 1 (exactly five), 4 (Renju)."
            )
        grid = self._grid()
        options = {"size": f"{grid.width}x{grid.height}", "opening": opening}
        if rule & gomocup.RENJU:
            return _RenjuOfAnySize(options)
        return Gomoku(options | {"rule": "standard" if rule else "freestyle"})

    def _empty_point(self, text: str, taken: Container[Point]) -> Point:
        grid = self._grid()
        if (point := Point(*read_numbers(text, "x,y"))) not in grid:
            raise _Failure(f"{write_point(point)} is not on the board")
        if point in taken:
            raise _Failure(f"{write_point(point)} is already occupied")
        return point


def _own_colour(owners: list[int]) -> Colour:
    """By the numbers of stones, or if no game leads to those, by whose stone came first."""
    behind = owners.count(OPPONENTS) - owners.count(OWN)
    is_white = behind == 1 if behind in (0, 1) else owners[0] == OPPONENTS
    return Colour.WHITE if is_white else Colour.BLACK


def _commands(lines: Iterable[str]) -> Iterator[tuple[str, str]]:
    """Each with its argument, which may be the lines up to `DONE`. `END` ends them anywhere."""
    given = takewhile(lambda line: line.upper() != "END", filter(None, map(str.strip, lines)))
    for line in given:
        name, argument = [*line.split(maxsplit=1), ""][:2]
        if (name := name.upper()) in _WITH_LINES:
            stones = []
            while (line := next(given, "")).upper() not in ("DONE", ""):
                stones.append(line)
            if not line:
                return
            argument = "\n".join(stones)
        yield name, argument
