"""Games and positions for the tests."""

import asyncio
import time
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from random import Random

from hypothesis import strategies as st

from core.game.document import write_entry
from core.game.game import Game
from core.game.setup import Player, Setup
from core.learn.service import LearnService
from core.players.engine_client import EngineClient
from core.rules.games import rules_for
from core.rules.grid import Point
from core.rules.notation import read_action, read_position
from core.storage.autosave import Autosave
from core.storage.save import Save
from core.storage.settings.settings import Settings
from core.storage.unfinished import UnfinishedGames

DATA = Path(__file__).with_name("data")
REVERSI = rules_for("reversi")
#: White's c1 then leaves Black without a move.
BEFORE_A_PASS = "d3 c3 b3 b2 f5 a3 a1"
#: Black's c5 then takes every disc.
BEFORE_A_WIPE_OUT = "e6 f4 e3 f6 g5 d6 e7 f5"
#: Renju. Black's only block, g7, is a double three.
ONLY_BLOCK_IS_A_FOUL = "h8 g6 f6 g5 f7 g4 h7 g3 g2 a1"
BLACK_MUST_PASS = "X-O------O------OOXX-------XX------XXX-------------------------- X"
MIDGAME = "f5 d6 c3 d3 c4 f4 f6 f3 e6 e7 d7 g6 g5 c5 c6 c7 c8 b6"
#: For `drawn`. Black wins by the double three at g12.
DOUBLE_THREE = """
    - - - - - - -
    - - X X - - -
    - - - - X - -
    - - - - X - -
    - - - - - - -
    O - - - - - O
    - - - - - - -
    O - - - - - O
"""


def game_of(moves="", black="human", white="human", diagram=None, seed=1):
    start = read_position(REVERSI, diagram) if diagram else REVERSI.start
    return Game.from_moves(Setup(REVERSI, start, (Player(black), Player(white)), seed), moves)


def coached(game):
    return replace(game, setup=replace(game.setup, coached=True))


def with_balanced_start(game):
    """Return the game in which all that has been played is a balanced start."""
    return replace(game, setup=replace(game.setup, balanced=True, given_entries=len(game.history)))


def endings():
    """Each a game, its exact score for the mover, and one best move."""
    lines = (line.rsplit(maxsplit=2) for line in (DATA / "endgames.txt").read_text().splitlines())
    return [(game_of(diagram=board), int(score), best) for board, score, best in lines]


def rows_game(name, moves="", black="human", white="human", seed=1, clock=None, **options):
    rules = rules_for(name, options)
    players = (Player(black), Player(white))
    return Game.from_moves(Setup(rules, rules.start, players, seed, clock), moves)


def wins():
    """Each a game that the side to move can win, and in how many plies at most."""
    lines = (line.split(" | ") for line in (DATA / "wins.txt").read_text().splitlines())
    names = {"freestyle": "gomoku", "renju": "renju"}
    return [
        (rows_game(names[rule], moves, opening="free"), int(plies))
        for rule, moves, plies, *_rest in lines
    ]


def drawn(name, diagram, to_move="X", seed=1, **options):
    """A game from a diagram, laid on 15x15 with its top left at c13. Also gives its `?` point."""
    rules, rows = rules_for(name, options), [row.split() for row in diagram.strip().splitlines()]
    marks = {Point(x, y): mark for y, row in enumerate(rows, 2) for x, mark in enumerate(row, 2)}
    board = "".join(marks.get(point, "-") for point in rules.grid.points).replace("?", "-")
    start = read_position(rules, f"{board} {to_move}")
    game = Game.replay(Setup(rules, start, (Player(), Player()), seed))
    return game, next((point for point, mark in marks.items() if mark == "?"), None)


def move(word):
    return read_action(REVERSI.grid, word)


def names(points):
    return " ".join(map(REVERSI.grid.name, points))


def words(game):
    return " ".join(write_entry(game.rules.grid, entry) for entry in game.history)


def random_game(seed, length, players=("human", "human")):
    random, game = Random(seed), game_of("", *players, seed=seed)
    while len(game.choices) < length and not game.outcome:
        game = game.play(random.choice(game.position.legal_actions), random.randrange(999) / 100)
    return game


def games(longest=60):
    player = st.sampled_from(["human", "random"])
    return st.builds(
        random_game, st.integers(0, 2**32), st.integers(0, longest), st.tuples(player, player)
    )


def leave_unfinished(folders, game, **details):
    """As a process that has ended leaves it. Gives the game's file."""
    autosave = Autosave(folders)
    autosave.record(Save(game, **details))
    autosave.release()
    return autosave.folder / "game.json"


def saved(folders):
    return [
        words(unfinished_game.save.game).split()
        for unfinished_game in UnfinishedGames(folders).listing().games
    ]


def kept_mistakes(folders, name):
    """How many exercises are due for repetition in a game."""
    engine_client = EngineClient(folders.logs)
    with closing(LearnService(folders, Settings(), engine_client, "en")) as learn_service:
        return learn_service.overview(name).due.today


async def eventually(condition, explain=lambda: "", seconds=20):
    """Wait until a condition holds. The slower it is to check, the less often it is checked."""
    while seconds > 0:
        started = time.thread_time()
        if condition():
            return
        pause = min(max(0.005, 8 * (time.thread_time() - started)), 0.05)
        await asyncio.sleep(pause)
        seconds -= pause
    raise AssertionError(f"it never happened\n{explain()}")


def full_width(text):
    """Return a text as an input method in its full-width mode types it."""
    wide = {code: code + 0xFEE0 for code in range(0x21, 0x7F)}
    return text.translate(wide | str.maketrans(" ./[]<>", "\u3000。、【】《》"))
