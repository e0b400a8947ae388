"""The process in which the computer thinks. It speaks one JSON object a line.

A request has an `id`, and stops the one before it. With a `game` and `limits`, it has a `task`:

    choose    the move of the side to move, which may be one of `engines`
    analyse   the `wanted` best moves, by the first of `engines` if there is one
    hint      the same from the opening book, if `limits` allow it and it knows the position
    win       a forced win of the `attacker`, `by` fours or threats
    defend    the moves that stop the opponent's win `by` the same, whose line is `moves`
    compare   the values of `moves`, in their order, at equal depth
    prepare   only have the game's engine ready, for the players that use it and for a coach
    ponder    search in silence while the person is to move, to fill the transposition table

Replies have the same `id`. Any number of `loading` and `compiling` (true, then false), `thinking`
(as a strategy begins), `examining` (a move) and `analysis` come first. The last has `result` (what
the task asks for, or null) or `error` (a reason), with `final` true if trying again is of no use.
The process ends with its input, even during a search.

Twice a second, the thread that does the work also replies `alive`, as it checks for a request to
stop. So a worker that hangs falls silent, and the client can replace it.
"""

import json
import os
import sys
import threading
import time
import traceback
from dataclasses import replace
from queue import SimpleQueue
from typing import IO, TYPE_CHECKING

from core.engines.book_moves import book_hint, book_move
from core.errors import StonehallError, Verbatim, reason_of
from core.files.priority import lower_priority
from core.files.processes import take_standard_input
from core.game.document import Document, read_game
from core.game.game import Ending
from core.players import messages
from core.players.catalogue import (
    Opponent,
    analysis_function_for,
    comparison_function_for,
    engine_opponents,
    external_analyst,
    find_opponent,
    prover_for,
)
from core.protocols.external_engine import ExternalEngineConfig
from core.rules.notation import read_action, write_action
from core.rules.position import Colour
from core.strategies.forced_win import WinBy
from core.strategies.limits import Limits, Waiting
from core.strategies.strategy import Resigned, Stopped, Strategy, Turn

if TYPE_CHECKING:
    from core.protocols.analyst import ExternalAnalyst

_HEARTBEAT_SECONDS = 0.5
#: How many of the person's best moves are pondered in full. The others are only refuted.
_PONDERED_MOVES = 3


class Worker:
    def __init__(self, replies: IO[bytes]) -> None:
        self._replies = replies
        self._requests: SimpleQueue[Document] = SimpleQueue()
        #: Kept, since an outside engine is a process that should last from move to move.
        self._strategies: dict[Opponent, Strategy] = {}
        self._analyst: ExternalAnalyst | None = None
        self._heartbeat_due = 0.0

    def serve(self, requests: IO[bytes]) -> None:
        """Answer requests until the input ends. Of several that wait, only the last counts."""
        threading.Thread(target=self._listen, args=(requests,), daemon=True).start()
        while True:
            request = self._requests.get()
            if "game" in request and self._requests.empty():
                self._answer(request)

    def _listen(self, requests: IO[bytes]) -> None:
        try:
            for line in requests:
                self._requests.put(json.loads(line))
        finally:
            os._exit(0)

    def _answer(self, request: Document) -> None:
        self._id = request["id"]
        self._heartbeat_due = time.monotonic() + _HEARTBEAT_SECONDS
        try:
            self._reply(result=self._work(request))
        except Stopped:
            pass
        except BrokenPipeError:
            os._exit(0)
        except StonehallError as error:
            traceback.print_exc()
            self._reply(error=messages.write_reason(reason_of(error)), final=True)
        except Exception as error:
            traceback.print_exc()
            reason = Verbatim.TEXT(text=f"{type(error).__name__}: {error}")
            self._reply(error=messages.write_reason(reason), final=False)

    def _work(self, request: Document) -> str | Document | None:
        game = read_game(request["game"])
        grid = game.rules.grid
        turn = Turn(
            game,
            Limits(**request["limits"]),
            should_stop=self._should_stop,
            examining=lambda action: self._reply(examining=write_action(grid, action)),
            loading=lambda going_on: self._reply(loading=going_on),
            reporting=lambda analysis: self._reply(
                analysis=messages.write_analysis(grid, analysis)
            ),
        )
        waiting = Waiting(turn.check_stop, lambda on: self._reply(compiling=on), turn.limits.memory)
        if request["task"] == "choose":
            engines = [messages.read_outside(engine) for engine in request["engines"]]
            opponent = find_opponent(game.rules, game.player_to_move.name, engines)
            return self._choice_of(opponent, turn, waiting)
        if request["task"] == "hint":
            known = book_hint(turn, request["wanted"])  # It needs no engine to be compiled.
            if known:
                turn.reporting(known)
                return messages.write_analysis(grid, known)
        if request["task"] in ("analyse", "hint"):
            outside = [messages.read_outside(engine) for engine in request.get("engines", ())]
            analyse = (
                self._analyst_of(outside[0])
                if outside
                else analysis_function_for(game.rules, waiting)
            )
            return messages.write_analysis(grid, analyse(turn, request["wanted"]))
        if request["task"] in ("win", "defend"):
            return _answer_about_a_win(request, turn, waiting)
        if request["task"] == "compare":
            actions = [read_action(grid, word) for word in request["moves"]]
            analysis = comparison_function_for(game.rules, waiting)(turn, actions)
            return messages.write_analysis(grid, analysis)
        if request["task"] == "ponder":
            silent_turn = Turn(game, turn.limits, should_stop=self._should_stop)
            analysis_function_for(game.rules, waiting)(silent_turn, _PONDERED_MOVES)
            return None
        for opponent in engine_opponents(game.setup):
            self._strategies[opponent] = opponent.load(waiting)
        if game.setup.coached:
            analysis_function_for(game.rules, waiting)
        return None

    def _analyst_of(self, engine: ExternalEngineConfig) -> "ExternalAnalyst":
        """Return an outside engine's analyst. Only the latest keeps its process."""
        if self._analyst and self._analyst.engine == engine:
            return self._analyst
        if self._analyst:
            self._analyst.close()
        self._analyst = external_analyst(engine)
        return self._analyst

    def _choice_of(self, opponent: Opponent, turn: Turn, waiting: Waiting) -> str:
        """Return an opponent's move as a word.

        A strategy is kept only if it finishes, since an outside engine that is cut short is ended.
        """
        strategy = self._strategies.pop(opponent, None)
        if not strategy:
            self._reply(loading=True)
            # A book move need not wait for the compiler. A copy of the turn has its own random
            # generator, so looking in the book does not change what the strategy chooses.
            known = book_move(replace(turn)) if opponent.is_master else None
            if known:
                self._reply(loading=False)
                turn.reporting(known)
                return write_action(turn.game.rules.grid, known.best.actions[0])
            strategy = opponent.load(waiting)
            self._reply(loading=False)
        self._reply(thinking=True)
        try:
            word = write_action(turn.game.rules.grid, strategy(turn).action)
        except Resigned:
            word = Ending.RESIGN.value
        self._strategies[opponent] = strategy
        return word

    def _should_stop(self) -> bool:
        """Return whether a newer request waits, and send a heartbeat if one is due."""
        now = time.monotonic()
        if now >= self._heartbeat_due:
            self._heartbeat_due = now + _HEARTBEAT_SECONDS
            self._reply(alive=True)
        return not self._requests.empty()

    def _reply(self, **fields: object) -> None:
        self._replies.write(json.dumps({"id": self._id, **fields}).encode() + b"\n")
        self._replies.flush()


def _answer_about_a_win(request: Document, turn: Turn, waiting: Waiting) -> Document:
    from core.strategies.k_in_a_row import wins  # Most workers never need it.

    rules, by_fours = turn.game.rules, WinBy(request["by"]) is WinBy.FOURS
    if request["task"] == "win":
        attacker = Colour(request["attacker"])
        if by_fours:
            search = wins.win_by_fours(turn, attacker)
        else:
            search = wins.win_by_threats(turn, attacker, analysis_function_for(rules, waiting))
        return messages.write_win_search(rules.grid, search)
    win = [read_action(rules.grid, word) for word in request["moves"]]
    if by_fours:
        defences = wins.defences_against_fours(turn, win)
    else:
        defences = wins.defences_against_threats(turn, win, prover_for(rules, waiting))
    return messages.write_defences(rules.grid, defences)


if __name__ == "__main__":
    if sys.argv[1:]:
        lower_priority(only_when_idle=True)
    Worker(sys.stdout.buffer).serve(take_standard_input())
