"""The games on which the coach is measured, and their reviews, which are made once and kept."""

import json
import lzma
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from random import Random
from typing import NamedTuple

from core.files.folders import Folders
from core.game.document import read_game, write_game
from core.game.game import Game
from core.game.setup import PERSON, Player, Setup
from core.players.catalogue import OpponentGroup, opponents_for
from core.players.engine_client import EngineClient
from core.records.infer_rules import Hints
from core.records.reading import opened, read_records
from core.rules.games import GAMES, rules_for
from core.rules.rules import Rules
from core.storage.library.reviews import Reviews
from core.strategies.limits import Limits
from core.strategies.strategy import Turn
from core.study.analyst import Analyst
from core.study.review import Review

_STRONGEST_LEVEL = 7
_LONGEST_GAME = 120  # Moves. A game between levels is broken off there.
_WTHOR_GAMES = 1000
_GOMOCUP_FILES = ("freestyle-*", "standard-*", "online.psq")


class Sample(NamedTuple):
    """A reviewed game."""

    number: int
    #: `levels` or `real`.
    source: str
    review: Review

    @property
    def is_held_out(self) -> bool:
        """Whether it is in the half of the games that is not looked at to improve the coach."""
        return self.number % 2 == 1


async def review_games(folder: Path, data: Path, games: int, seconds: float) -> None:
    """Make and review those games of each kind that the folder does not have yet."""
    folders = Folders.under(folder)
    real = {name: _real_games(data, name) for name in GAMES}
    engine_client = EngineClient(folders.logs)
    try:
        for number in range(games):
            for name in GAMES:
                # Two real games follow two of the levels, so that each half has both.
                game = next(real[name], None) if number // 2 % 2 else None
                path = _path_of(folder, name, number)
                if path.exists():
                    continue
                source = "real" if game else "levels"
                game = game or _game_between_levels(rules_for(name), number)
                analyst = Analyst(game, engine_client, Reviews(folders), Limits(seconds))
                await analyst.run(lambda: None)
                path.write_text(json.dumps({"source": source, "game": write_game(game)}))
    finally:
        await engine_client.close()


def reviewed_games(folder: Path, name: str, games: int) -> Iterator[Sample]:
    """Yield the games of one kind that the folder has."""
    for number in range(games):
        path = _path_of(folder, name, number)
        if path.exists():
            stored = json.loads(path.read_text())
            review = Reviews(Folders.under(folder)).recall(read_game(stored["game"]))
            yield Sample(number, stored["source"], review)


def _path_of(folder: Path, name: str, number: int) -> Path:
    return folder / f"{name}-{number}.json"


def _game_between_levels(rules: Rules, seed: int) -> Game:
    """Play a game between two neighbouring levels. Tic-tac-toe has only classic opponents."""
    random, opponents = Random(f"{rules.name}/{seed}"), opponents_for(rules)
    levels = [opponent for opponent in opponents if opponent.group is OpponentGroup.LEVELS]
    if levels:
        weaker = random.randrange(_STRONGEST_LEVEL - 1)
        pair = levels[weaker : weaker + 2]
    else:
        pair = [opponents[0], random.choice(opponents)]  # The others seldom go wrong.
    random.shuffle(pair)
    strategies = {opponent.name: opponent.load() for opponent in pair}
    players = Player(pair[0].name), Player(pair[1].name)
    game = Game.replay(Setup(rules, rules.start, players, random.getrandbits(32)))
    while not game.outcome and len(game.history) < _LONGEST_GAME:
        game = game.play(strategies[game.player_to_move.name](Turn(game)).action)
    return game


def _real_games(data: Path, name: str) -> Iterator[Game]:
    """Yield a seeded choice of the public games of one kind."""
    random = Random(name)
    if name == "reversi":
        games = list(islice(_games_in(data / "reversi/wthor/WTH_2019.wtb", name), _WTHOR_GAMES))
        yield from random.sample(games, len(games))
    elif name == "gomoku":
        for pattern in _GOMOCUP_FILES:
            for path in sorted((data / "rows/records").glob(pattern)):
                yield from _games_in(path, name)
    elif name == "renju":
        rules = rules_for(name, {"opening": "free", "fouls": "lose"})
        lines = lzma.decompress((data / "rows/renju-games.txt.xz").read_bytes()).splitlines()
        for line in random.sample(lines, len(lines)):
            _winner, moves = line.decode().split(maxsplit=1)
            yield Game.from_moves(Setup(rules, rules.start, (PERSON, PERSON), seed=0), moves)


def _games_in(path: Path, name: str) -> Iterator[Game]:
    with opened(path) as source:
        yield from (read.record.game for read in read_records(source, Hints(name)) if read.record)
