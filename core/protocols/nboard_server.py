"""Being a Reversi engine in the NBoard protocol, version 2."""

import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace

from core.errors import StonehallError
from core.game.clock import Clock
from core.game.game import Game
from core.protocols.read_ahead import ReadAhead
from core.protocols.server import BadCommand, ProtocolServer
from core.records.ggf import read_clocks, read_ggf, with_move, write_move
from core.rules.position import Colour
from core.strategies.analysis import Analysis, Line
from core.strategies.limits import Limits
from core.strategies.strategy import Stopped, Turn

_ENDING_A_SEARCH = ("ping", "quit")
#: A ping ends a search, but not sooner than this: a script may send it only to wait for the answer.
_GRACE_SECONDS = 0.5
_LONGEST_SEARCH = 60.0  # Seconds, for a depth that cannot be reached.


class NBoardServer(ProtocolServer):
    def serve(self, lines: Iterable[str], write: Callable[[str], None]) -> None:
        self._write, self._game = write, Game.replay(self.setup)
        self._strategy = self.load()
        self._depth: int | None = None
        self._clocks: dict[Colour, Clock | None] = {}
        #: After a game that could not be read, a move would be for the wrong position.
        self._has_game = True
        #: Whether the board has yet to send a pass that the game has already made by itself.
        self._must_pass = False
        self._lines = ReadAhead(lines, watched=_ENDING_A_SEARCH)
        for words in map(str.split, self._lines):
            if words == ["quit"]:
                return
            try:
                self._obey(words)
            except StonehallError as error:
                write(f"status {words[0]}: {error}")

    def _obey(self, words: list[str]) -> None:
        """Obey a line. As the protocol asks, one that is not understood is passed over."""
        match words:
            case ["nboard", *_]:
                self._write("set myname Stonehall")
            case ["set", "depth", depth] if _is_count(depth):
                self._depth = int(depth)
            case ["set", "game", *record]:
                self._has_game = False
                text = " ".join(record)
                self._set_game(read_ggf(text), last_move=text.rpartition("[")[2])
                self._clocks = read_clocks(text)
                self._has_game = True
            case ["move" | "go" | "hint", *_] if not self._has_game:
                raise BadCommand("the last game that was set could not be read")
            case ["move", move, *_]:
                self._set_game(with_move(self._game, move), last_move=move)
            case ["ping", *number]:
                self._write(" ".join(["pong", *number[:1]]))
            case ["learn"]:
                self._write("learned")
            case ["go"]:
                self._go()
            case ["hint", wanted] if _is_count(wanted):
                self._hint(int(wanted))

    def _set_game(self, game: Game, last_move: str) -> None:
        self._game = game
        self._must_pass = bool(game.forced_to_pass) and not last_move.upper().startswith("PA")

    def _go(self) -> None:
        game, began = self._game, time.monotonic()
        if self._must_pass or game.outcome:
            self._write("=== PA")
            return
        seen: list[Analysis] = []
        movers_clock = self._clocks.get(game.position.to_move)
        timed = replace(game, setup=replace(game.setup, clock=movers_clock))
        limits = self._limits().under_clock(timed)
        turn = Turn(game, limits, self._stop_check(), reporting=seen.append)
        try:
            action = self._strategy(turn).action
        except Stopped:
            if not seen:
                return
            action = seen[-1].best.actions[0]
        seconds = time.monotonic() - began
        value = ""
        if seen:
            value = f"{seen[-1].best.value:.2f}"
            self._write(f"nodestats {seen[-1].nodes} {seconds:.3f}")
        self._write(f"=== {write_move(game, action)}/{value}/{seconds:.3f}")

    def _hint(self, wanted: int) -> None:
        reported: set[Line] = set()

        def report(analysis: Analysis) -> None:
            for line in analysis.lines:
                if line not in reported:
                    self._write_search(line)
            reported.update(analysis.lines)

        if not self._game.outcome:
            self._write("status Thinking")
            with suppress(Stopped):
                turn = Turn(self._game, self._limits(), self._stop_check(), reporting=report)
                self.analyse(turn, 1 if self._must_pass else wanted)
        self._write("status")

    def _write_search(self, line: Line) -> None:
        moves = "".join(write_move(self._game, action) for action in line.actions)
        value = line.value
        if self._must_pass:
            moves, value = f"PA{moves}", -value
        depth = "100%" if line.exact else line.depth
        self._write(f"search {moves} {value + 0:.2f} 0 {depth}")  # Adding 0 makes -0.0 into 0.0.

    def _limits(self) -> Limits:
        seconds = _LONGEST_SEARCH if self._depth and not self.time_is_set else self.limits.seconds
        return replace(self.limits, seconds=seconds, depth=self._depth)

    def _stop_check(self) -> Callable[[], bool]:
        """Return a test for whether a search that begins now should stop."""
        earliest = time.monotonic() + _GRACE_SECONDS
        return lambda: (
            time.monotonic() > earliest and any(map(self._lines.waiting_since, _ENDING_A_SEARCH))
        )


def _is_count(word: str) -> bool:
    return word.isascii() and word.isdecimal() and len(word) < 9 and int(word) > 0
