"""Kill a hall at random moments of its tournaments, and check that nothing is lost or doubled.

    python -m tools.tournament_drill --kills 100 --aimed 80

The hall is a process of its own, as `stonehall serve` has it but without SSH. Its players are
`HallClient`s on sockets, who play Reversi at random. Besides the kills at random moments, the aimed
ones come right after a step of recording a result, of pairing a round, or of beginning a game.
"""

import argparse
import asyncio
import multiprocessing
import os
import signal
import socket
import sys
import tempfile
from collections import Counter, defaultdict
from contextlib import suppress
from itertools import cycle
from pathlib import Path
from random import Random
from typing import Any

from core.game.game import Entry, Game
from core.game.setup import Seat
from core.hall.client.client import HallClient
from core.hall.client.listener import HallListener
from core.hall.client.remote_table import RemoteTable
from core.hall.database import ClubFile
from core.hall.games import archive
from core.hall.games.conditions import Conditions
from core.hall.games.tables import Tables
from core.hall.games.terms import Terms
from core.hall.guest_connection import GuestConnection
from core.hall.hall import Hall
from core.hall.house_rules import HouseRules
from core.hall.link import Link
from core.hall.members.register import Register
from core.hall.ratings import results
from core.hall.ratings.glicko import Rating, after_games
from core.hall.tournaments import store
from core.hall.tournaments.tournament import Entrant, Plan, Stage, System, Tournament
from core.rules.games import rules_for
from core.storage.autosave import finished_folder
from core.storage.user_data import UserData

PLAYERS = ("ann", "bob", "cy", "di", "eve", "flo", "gus")
TIDY_SECONDS = 0.01
LONGEST_LIFE = 0.25  # Seconds, from when all the players are in.
PATIENCE = 60  # Seconds for a life that no kill at random cuts short.
#: A kill is aimed at the return of one of these functions, at a call whose arguments pass the test.
AIMS = (
    (archive, "write_atomically", lambda path, content: b'"resign"' in content),
    (results, "after_games", lambda *arguments: True),  # Within the result's transaction.
    (results.Results, "record", lambda *arguments: True),
    (archive, "write_atomically", lambda path, content: path.name.startswith("hall-")),
    (archive, "delete", lambda path: True),
    (store, "_write", lambda *arguments: True),  # Within the round's transaction.
    (store.TournamentStore, "add_round", lambda *arguments: True),
    (Tables, "begin", lambda *arguments, **options: True),
)
FAULTS = ("crashes", "lost_moves", "wrong_results", "wrong_ratings", "wrong_libraries")


def serve(folder: Path, ends: list[socket.socket], aim: int | None) -> None:
    """Run the hall until it is killed."""
    if aim is not None:
        _die_after(*AIMS[aim])

    async def run() -> None:
        hall = Hall(folder, HouseRules(engines=0))
        async with asyncio.TaskGroup() as visits:
            for name, end in zip(PLAYERS, ends, strict=True):
                connection = GuestConnection(name, await Link.over(end), key=name)
                visits.create_task(hall.receive(connection, is_new=False))
            while True:
                await asyncio.sleep(TIDY_SECONDS)
                await hall.tick()

    asyncio.run(run())


def _die_after(owner: object, name: str, is_meant: Any) -> None:
    step = getattr(owner, name)

    def last_step(*arguments: Any, **options: Any) -> Any:
        result = step(*arguments, **options)
        if is_meant(*arguments, **options):
            os.kill(os.getpid(), signal.SIGKILL)
        return result

    setattr(owner, name, last_step)


class Player(HallListener):
    """Plays at random, now and then resigns, and notes each history that the hall shows."""

    def __init__(self, client: HallClient, drill: "Drill") -> None:
        self._client, self._drill = client, drill
        self._answered: tuple[str, int] | None = None

    async def visit(self) -> None:
        for table in self._client.games:
            self._drill.note(table.id, table.state.game)
            self._client.sit(table.id)
        await self._client.listen(self)

    def come_to(self, table: RemoteTable) -> None:
        table.open(lambda event: self._answer(table))
        self._answer(table)

    def _answer(self, table: RemoteTable) -> None:
        game, status, random = table.state.game, table.state.remote_status, self._drill.random
        self._drill.note(table.id, game)
        turn = table.id, len(game.history)
        if game.outcome or not game.player_to_move.is_person or turn == self._answered:
            return
        if status and not status.paused:
            self._answered = turn
            if len(game.history) > 2 and random.random() < self._drill.resigning:
                table.resign(game.seat_to_move)
            else:
                table.play(random.choice(list(game.position.legal_actions)))


class Drill:
    """Keeps a tournament going in a hall's folder. `resigning` is the chance of that at a move."""

    def __init__(self, folder: Path, seed: int, resigning: float) -> None:
        self.random, self.resigning = Random(seed), resigning
        self.counts = Counter(dict.fromkeys(FAULTS, 0))
        self._folder, self._file = folder, ClubFile(folder)
        self._register = Register(folder / "guests", len(PLAYERS))
        self._store = store.TournamentStore(self._file)
        for name in PLAYERS:
            self._register.admit(name, name)
        self._user_data = UserData(self._register.folders_of(PLAYERS[0]))
        self._systems, self._number = cycle(System), 0
        #: The longest history that a player has been shown, by the game's id.
        self._seen: dict[str, tuple[Entry, ...]] = {}
        self._seen_in_this_life: set[str] = set()

    def note(self, id: str, game: Game) -> None:
        """Note what a player is shown, which must have all that was shown before the kill."""
        seen = self._seen.get(id, ())
        if id not in self._seen_in_this_life:
            self._seen_in_this_life.add(id)
            self.counts["lost_moves"] += _lacking(seen, game.history)
            seen = ()
        self._seen[id] = max(seen, game.history, key=len)

    def live(self, seconds: float | None = None, aim: int | None = None) -> bool:
        """Run the hall for so long, or else to the aim or to the tournament's end, and kill it.

        Return whether the kill has come while the tournament was running.
        """
        pairs = [socket.socketpair() for _ in PLAYERS]
        ends = [far for _, far in pairs]
        server = multiprocessing.get_context("fork").Process(
            target=serve, args=(self._folder, ends, aim)
        )
        server.start()
        for end in ends:
            end.close()
        self._seen_in_this_life.clear()
        try:
            asyncio.run(self._play([near for near, _ in pairs], seconds, server))
        finally:
            server.kill()
            server.join()
        self.counts["crashes"] += server.exitcode != -signal.SIGKILL
        return self.is_running

    @property
    def is_running(self) -> bool:
        return bool(self._number) and self._store.get(self._number).stage is Stage.RUNNING

    def begin_tournament(self) -> None:
        terms = Terms(rules_for("reversi", {}), None, conditions=Conditions(rated=True))
        plan = Plan("Drill", terms, next(self._systems), break_seconds=0)
        self._number = self._store.create(plan).number
        self._store.enter(self._number, [Entrant(name, 1500) for name in PLAYERS], by_host=True)
        self._store.start(self._number, lambda guest: 1500)
        self.counts["tournaments"] += 1

    def check_the_records(self) -> None:
        """Compare the club's file, once the last tournament is over, with what the players saw."""
        recorded = results.Results(self._file)
        ids = list(recorded.ids_after(0).values())
        saves = {id: recorded.save_of(id) for id in ids}
        games = {id: save.game for id, save in saves.items() if save}
        for id, seen in self._seen.items():
            self.counts["lost_moves"] += _lacking(seen, games[id].history if id in games else ())
        tournaments = list(map(self._store.get, self._store.versions()))
        paired = [pairing.id for each in tournaments for pairing in each.pairings if pairing.second]
        self.counts["wrong_results"] += len(set(paired) ^ set(ids)) + len(ids) - len(games)
        self.counts["wrong_results"] += sum(_wrong_totals(each, games) for each in tournaments)
        self.counts["wrong_results"] += len(list((self._folder / "games").glob("*.json")))
        self._check_ratings({id: games[id] for id in games if id in paired}, recorded)
        for name in PLAYERS:
            library = finished_folder(self._register.folders_of(name))
            own = {archive.library_file_name(id) for id in games if name in _names(games[id])}
            kept = {path.name for path in library.glob("*.json")}
            self.counts["wrong_libraries"] += len(own ^ kept)
        self.counts["games"] = len(games)
        self.counts["moves"] = sum(len(game.own_choices) for game in games.values())

    def _check_ratings(self, games: dict[str, Game], recorded: results.Results) -> None:
        """Work each rating out anew from the games, in the order of their ends."""
        ratings: dict[str, Rating] = defaultdict(Rating)
        for game in games.values():
            names = _names(game)
            before = [ratings[name] for name in names]
            for seat in Seat:
                played = before[seat.other], results.score_of(game, seat)
                ratings[names[seat]] = after_games(before[seat], [played])
        for name in PLAYERS:
            latest = recorded.latest(name, "reversi")
            played = sum(name in _names(game) for game in games.values())
            self.counts["wrong_ratings"] += (latest.rating, latest.games) != (ratings[name], played)

    async def _play(self, ends: list[socket.socket], seconds: float | None, server: Any) -> None:
        links, visits = [await Link.over(end) for end in ends], []
        with suppress(StopAsyncIteration):  # An aimed kill can come before the welcome.
            for link in links:
                player = Player(await HallClient.over(link, self._user_data), self)
                visits.append(asyncio.create_task(player.visit()))
        async with asyncio.timeout(PATIENCE):
            await asyncio.sleep(seconds or 0)
            while seconds is None and server.is_alive() and self.is_running:
                await asyncio.sleep(5 * TIDY_SECONDS)
        server.kill()
        await asyncio.gather(*visits)  # What the hall has sent before its death counts as seen.
        for link in links:
            link.close()


def _names(game: Game) -> list[str]:
    return [player.name for player in game.setup.players]


def _lacking(seen: tuple[Entry, ...], history: tuple[Entry, ...]) -> int:
    """Return how many entries that were seen are not in their place in a history."""
    return len(seen) - sum(old == new for old, new in zip(seen, history, strict=False))


def _wrong_totals(tournament: Tournament, games: dict[str, Game]) -> int:
    """Count the players who have missed a round, met someone twice, or have the wrong points."""
    wrong = 0
    for name, rounds in tournament.rounds_of.items():
        own = [games[each.id] for each in tournament.pairings if each.id in games]
        own = [game for game in own if name in _names(game)]
        points = sum(results.score_of(game, Seat(_names(game).index(name))) for game in own)
        if tournament.plan.system is System.SWISS:
            points += sum(not each.opponent for each in rounds)
        has_all_rounds = len({each.opponent for each in rounds}) == tournament.plan.rounds
        wrong += not (has_all_rounds and points == tournament.points[name])
    return wrong


def drill(folder: Path, kills: int, aimed: int, seed: int, resigning: float = 0.02) -> Counter[str]:
    """Return what has been played, and how many there are of each of the `FAULTS`."""
    run = Drill(folder, seed, resigning)
    aims: list[int | None] = [number % len(AIMS) for number in range(aimed)] + [None] * kills
    run.random.shuffle(aims)
    for aim in aims:
        while True:  # A kill that comes after the tournament's end does not count.
            if not run.is_running:
                run.begin_tournament()
            if run.live(run.random.uniform(0, LONGEST_LIFE) if aim is None else None, aim):
                break
    run.live()
    run.check_the_records()
    return run.counts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--kills", type=int, default=100, help="at random moments")
    parser.add_argument("--aimed", type=int, default=80, help="further kills, between two steps")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        counts = drill(Path(folder), arguments.kills, arguments.aimed, arguments.seed)
    print(f"{arguments.kills} kills at random and {arguments.aimed} aimed:")
    print(", ".join(f"{number} {name.replace('_', ' ')}" for name, number in counts.items()))
    sys.exit(any(counts[fault] for fault in FAULTS))


if __name__ == "__main__":
    main()
