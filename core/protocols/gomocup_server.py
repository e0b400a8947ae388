"""Being a Gomoku and Renju engine in the Gomocup protocol."""

import time
from collections.abc import Callable, Container, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace

from core.errors import StonehallError, quoted
from core.game.game import Game
from core.protocols import gomocup
from core.protocols.gomocup import OPPONENTS, OWN, read_numbers, write_point
from core.protocols.gomocup_commands import Command, read_commands, split_first_word
from core.protocols.gomocup_limits import KEYS, LEAST_MEGABYTES, Info
from core.protocols.read_ahead import ReadAhead
from core.protocols.server import BadCommand, ProtocolServer
from core.rules.actions import ADD, STAY, Action
from core.rules.games import rules_for
from core.rules.grid import Grid, Point
from core.rules.k_in_a_row.position import RowsPosition
from core.rules.k_in_a_row.rules import Gomoku, Renju, RowsRules
from core.rules.position import Colour
from core.strategies.analysis import Analysis
from core.strategies.limits import Limits
from core.strategies.strategy import Stopped, Turn

_DECISION_SHARE = 0.5  # Of a turn, for choosing a colour, since a stone may have to follow.
#: An `END` that comes before a search is this old is a script's, which still wants the move.
_SCRIPT_SECONDS = 0.1
_SECONDS_BEFORE_A_SCRIPTS_END = 0.4

#: In the order given, each with its owner.
Stones = dict[Point, int]


class _Ended(Exception):
    """`END` has come during a search, after which nothing may be written."""


class _RenjuOfAnySize(Gomoku):
    """Renju on any board of Gomoku's, since referees play it on other sizes than 15."""

    variant = Renju({"size": "15", "fouls": "lose", "opening": "free"}).variant


class GomocupServer(ProtocolServer):
    """Answers each command by the method of its name, with an underscore before it."""

    COMMANDS: tuple[str, ...] = (
        *("START", "RECTSTART", "RESTART", "BEGIN", "TURN", "BOARD", "TAKEBACK", "PLAY"),
        *("SWAP2BOARD", "INFO", "ABOUT"),
    )
    #: The commands that lines follow, known or not: up to `DONE`, or a single one.
    UNTIL_DONE: tuple[str, ...] = ("BOARD", "SWAP2BOARD")
    WITH_ONE_LINE: tuple[str, ...] = ()
    #: Those that count as soon as they arrive, during a search.
    WATCHED: tuple[str, ...] = ("end",)

    def serve(self, lines: Iterable[str], write: Callable[[str], None]) -> None:
        self._write = write
        self._referee = Info()
        self._started_grid: Grid | None = None
        self._stones: Stones = {}
        self._last_move: Point | None = None
        self._has_warned_of_memory = False
        self._lines = ReadAhead(lines, self.WATCHED)
        with suppress(_Ended):
            for command in read_commands(self._lines, self.UNTIL_DONE, self.WITH_ONE_LINE):
                self._asked_at = time.perf_counter()
                try:
                    answer = self._answer(command)
                except StonehallError as error:
                    answer = f"ERROR {error}"
                if answer:
                    write(answer)

    def _answer(self, command: Command) -> str | None:
        if command.name not in self.COMMANDS:
            return f"UNKNOWN {quoted(command.name)} is not a command"
        obey: Callable[[Command], str | None] = getattr(self, f"_{command.name.lower()}")
        return obey(command)

    def _about(self, _: Command) -> str:
        return f'name="Stonehall", version="{self.version}"'

    def _info(self, command: Command) -> None:
        key, value = split_first_word(command.argument.lower())
        if not key:
            raise BadCommand("INFO needs a key and a value")
        if key in KEYS:
            (number,) = read_numbers(value, "a whole number")
            setattr(self._referee, key, number)
        if key == "rule":
            # The rule is kept even if it is refused, so that no move is made under the old one.
            self._rule()

    def _start(self, command: Command) -> str:
        (size,) = read_numbers(command.argument, "a size")
        self._set_board(size, size)
        return self._restart(command)

    def _rectstart(self, command: Command) -> str:
        self._set_board(*read_numbers(command.argument, "width,height"))
        return self._restart(command)

    def _set_board(self, width: int, height: int) -> None:
        grid = rules_for(Gomoku.name, {"size": f"{width}x{height}"}).grid
        self._strategy, self._started_grid = self.load(), grid
        self._stones = {}

    def _restart(self, _: Command) -> str:
        self._grid()  # It refuses a restart before any start.
        self._stones = {}
        self._referee.new_game()
        self._next_seed()
        return "OK"

    def _next_seed(self) -> None:
        self.setup = replace(self.setup, seed=self.setup.seed + 1)  # Or every opening is alike.

    def _begin(self, _: Command) -> str:
        return self._move(self._stones)

    def _turn(self, command: Command) -> str:
        point = self._empty_point(command.argument, self._stones)
        return self._move({**self._stones, point: OPPONENTS})

    def _play(self, command: Command) -> str:
        point = self._empty_point(command.argument, self._stones)
        self._stones[point] = OWN
        return write_point(point)

    def _takeback(self, command: Command) -> str:
        point = Point(*read_numbers(command.argument, "x,y"))
        if not self._stones.pop(point, None):
            raise BadCommand(f"there is no stone on {write_point(point)}")
        return "OK"

    def _board(self, command: Command) -> str:
        return self._move(self._read_stones(command.lines))

    def _read_stones(self, lines: Iterable[str]) -> Stones:
        stones: Stones = {}
        for line in lines:
            owner = read_numbers(line, "x,y,owner")[2]
            if owner not in (OWN, OPPONENTS):
                raise BadCommand(f"a stone's owner is {OWN} or {OPPONENTS}, not {owner}")
            stones[self._empty_point(line.rpartition(",")[0], stones)] = owner
        return stones

    def _read_points(self, lines: Iterable[str]) -> list[Point]:
        points: list[Point] = []
        for line in lines:
            points.append(self._empty_point(line, points))
        return points

    def _swap2board(self, command: Command) -> str:
        """Take a turn of the Swap2 opening, and answer with the stones placed, or with `SWAP`."""
        given = len(command.lines)
        if given not in (0, 3, 5):
            raise BadCommand(f"SWAP2BOARD takes 0, 3 or 5 stones, not {given}")
        game = self._opened("swap2", self._read_points(command.lines), ADD)
        seat = game.seat_to_move
        while game.seat_to_move is seat:
            game = game.play(self._choice(game, _DECISION_SHARE if game.position.decisions else 1))
        self._keep_stones(game, game.colour_of(seat))
        return " ".join(map(write_point, game.points_played[given:])) or "SWAP"

    def _opened(self, opening: str, points: Sequence[Point], decision: Action) -> Game:
        """Return the game in which these points have been played or offered under this rule.

        Where a decision is due before one of them, it is `decision` if that fits, or else to stay.
        """
        rules = self._rules(opening)
        game = self._game(rules, rules.start)
        for point in points:
            while game.position.in_opening and game.position.decisions:
                game = game.play(decision if decision in game.position.decisions else STAY)
            game = game.play(game.position.action_at(point))
        return game

    def _keep_stones(self, game: Game, own: Colour) -> None:
        self._stones = {
            point: OWN if game.position.stone_at(point) is own else OPPONENTS
            for point in game.points_played
        }

    def _move(self, stones: Stones, search: Callable[[Turn], Action] | None = None) -> str:
        """Move among these stones. They are kept only if it can, so a bad line changes nothing."""
        game = self._game_among(stones)
        if game.outcome:
            raise BadCommand(f"the game is over: {game.outcome.reason}")
        # There are no passes here, so with nothing but fouls left it must play one.
        point = self._choice(game, search=search).point or game.position.legal_points[0]
        self._stones, self._last_move = {**stones, point: OWN}, point
        return write_point(point)

    def _game_among(self, stones: Stones) -> Game:
        """Return the game in which we are to move among these stones."""
        rules, own = self._rules(), _own_colour(list(stones.values()))
        colours = {point: own if owner == OWN else own.opponent for point, owner in stones.items()}
        return self._game(rules, rules.arrange(colours, own))

    def _choice(
        self, game: Game, share: float = 1, search: Callable[[Turn], Action] | None = None
    ) -> Action:
        """Return the strategy's action, or that of `search`. If it is stopped, the best so far."""
        self._warn_of_memory()
        search = search or (lambda turn: self._strategy(turn).action)
        began, limits = time.perf_counter(), self._limits()
        seconds = max(limits.seconds - (began - self._asked_at), 0) * share
        best: Action | None = None

        def keep_best(analysis: Analysis) -> None:
            nonlocal best
            best = analysis.best.actions[0]
            self._report(analysis)

        turn = Turn(game, replace(limits, seconds=seconds), self._should_stop, reporting=keep_best)
        try:
            action = search(turn)
        except Stopped:
            action = best or search(Turn(game, replace(limits, seconds=0), reporting=self._report))
        self._referee.spend(time.perf_counter() - began)
        return action

    def _limits(self) -> Limits:
        return self._referee.limits(self.limits, self.time_is_set)

    def _report(self, analysis: Analysis) -> None:
        """Tell the referee of a search's progress. This protocol has no form for that."""

    def _should_stop(self) -> bool:
        """Return whether the move is wanted now. Raises `_Ended` if it is not wanted at all."""
        end = self._lines.waiting_since("end")
        if end is None:
            return False
        if end > self._asked_at + _SCRIPT_SECONDS:
            raise _Ended
        return time.perf_counter() > self._asked_at + _SECONDS_BEFORE_A_SCRIPTS_END

    def _warn_of_memory(self) -> None:
        """Say once that the memory limit is too low. The protocol has that wait for a move."""
        if self._referee.allows_too_little_memory and not self._has_warned_of_memory:
            self._has_warned_of_memory = True
            self._write(
                f"MESSAGE Stonehall cannot keep to max_memory {self._referee.max_memory}: "
                f"it needs {LEAST_MEGABYTES} MB"
            )

    def _game(self, rules: RowsRules, start: RowsPosition) -> Game:
        return Game.replay(replace(self.setup, rules=rules, start=start))

    def _grid(self) -> Grid:
        if not self._started_grid:
            raise BadCommand("there is no board yet: send START first")
        return self._started_grid

    def _rules(self, opening: str = "free") -> RowsRules:
        rule, grid = self._rule(), self._grid()
        # The size is spelt as `rules_for` spells it, since the opening book goes by the options.
        size = str(grid.width) if grid.width == grid.height else f"{grid.width}x{grid.height}"
        options = {"size": size, "opening": opening}
        if rule & gomocup.RENJU:
            return Renju(options | {"fouls": "lose"}) if size == "15" else _RenjuOfAnySize(options)
        return Gomoku(options | {"rule": "standard" if rule else "freestyle"})

    def _rule(self) -> int:
        """Return the bits of the rule in force. Raises `BadCommand` if it is not played here."""
        rule = self._default_rule() if self._referee.rule is None else self._referee.rule
        if rule & ~(gomocup.RENJU | gomocup.EXACTLY_FIVE):
            raise BadCommand(
                f"rule {rule} is not played here. Choices: 0, 1 (exactly five), 4 (Renju)."
            )
        return rule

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
