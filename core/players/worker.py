"""The process in which the computer thinks. It speaks one JSON object a line.

    in   {"id": 7, "game": {...}, "seconds": 1.0, "threads": 1}   choose for the side to move
         {"id": 8}                                                only stop
    out  {"id": 7, "examining": "f5"}                             any number of these, then
         {"id": 7, "action": "d3"}  or  {"id": 7, "error": "..."}

Every request stops the one before it. The process ends with its input, even during a search.
"""

import json
import os
import sys
import threading
import traceback
from queue import SimpleQueue
from typing import IO

from core.game.document import Document, read_game
from core.players.catalogue import find_opponent
from core.rules.notation import write_action
from core.strategies.strategy import Limits, Stopped, Turn


def serve(requests: IO[bytes], replies: IO[bytes]) -> None:
    waiting: SimpleQueue[Document] = SimpleQueue()

    def listen() -> None:
        try:
            for line in requests:
                waiting.put(json.loads(line))
        finally:
            os._exit(0)

    threading.Thread(target=listen, daemon=True).start()
    while True:
        request = waiting.get()
        if "game" in request and waiting.empty():
            _answer(request, waiting, replies)


def _answer(request: Document, waiting: SimpleQueue[Document], replies: IO[bytes]) -> None:
    def reply(**fields: str) -> None:
        replies.write(json.dumps({"id": request["id"], **fields}).encode() + b"\n")
        replies.flush()

    try:
        game = read_game(request["game"])
        grid = game.rules.grid
        strategy = find_opponent(game.rules, game.player_to_move.name).load()
        turn = Turn(
            game,
            Limits(request["seconds"], request["threads"]),
            should_stop=lambda: not waiting.empty(),
            examining=lambda action: reply(examining=write_action(grid, action)),
        )
        reply(action=write_action(grid, strategy(turn).action))
    except Stopped:
        pass
    except BrokenPipeError:
        os._exit(0)
    except Exception as error:
        traceback.print_exc()
        reply(error=f"{type(error).__name__}: {error}")


if __name__ == "__main__":
    serve(sys.stdin.buffer, sys.stdout.buffer)
