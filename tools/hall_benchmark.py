"""Load a hall of one's own, on loopback, and hold it to its targets. Run nothing else meanwhile.

The guests' clients are in this process. It shares the cores, and its memory is not counted.
"""

import argparse
import asyncio
import statistics
import subprocess
import tempfile
import time
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from itertools import chain
from pathlib import Path
from random import Random

import psutil

from core import rules_for
from core.hall.database import ClubFile
from core.hall.tournaments.store import TournamentStore
from core.storage.save import read_save
from tools.benchmark import Figure, report
from tools.hall import Host
from tools.hall_guests import Guest, SshGuest, connect_guest
from tools.terminal import DOWN, END, ENTER, HOME, RIGHT, STONEHALL, control

GUESTS, PACE = 120, 5.0
#: The moves of a game: as it is seated, in the measurement, and then beside a busy engine.
FIRST_MOVES, MOVES, LAST_MOVES = 2, 40, 14
CONNECTIONS = 500
_TYPING = 0.3  # Seconds between a move's name and its Enter.
_KEY_SECONDS = 0.15  # Between the characters of a line of chat.
_CHATTY = 0.15  # The share of the moves that a line of chat follows.
ESCAPE = "\x1b"
_TWO_MASTERS = (
    '[reversi]\nmode = "computers"\nblack = "master"\nwhite = "master"\n'
    "[play]\nthink_time = 3\nbook = false"
)


def moves_for(seed: int) -> list[str]:
    """Return the moves of a random Reversi game that has no pass."""
    rules, random, moves = rules_for("reversi"), Random(seed), []
    position = rules.start
    while len(moves) < FIRST_MOVES + MOVES + LAST_MOVES and position.legal_points:
        point = random.choice(position.legal_points)
        moves.append(rules.grid.name(point))
        position = position.play(position.action_at(point))
    return moves if position.legal_points else moves_for(seed + GUESTS)


async def wait_for_lobby(guest: Guest) -> None:
    await guest.wait_for("Lobby")


async def offer_a_game(guest: Guest) -> None:
    """From the lobby, offer Reversi as Black, with a 15-minute clock."""
    guest.send("o" + DOWN + RIGHT * 4 + DOWN + RIGHT + ENTER)
    await guest.wait_for("Withdraw")


async def accept_the_offer(guest: Guest) -> None:
    """From the lobby, accept the only challenge."""
    await asyncio.sleep(0.3)  # For the hall to show it to this guest too.
    guest.send(HOME + ENTER)


async def watch_a_game(guest: Guest) -> None:
    await guest.wait_for("Games in play")
    await asyncio.sleep(1)
    guest.send(END + ENTER)
    await guest.wait_for("watching")


async def have_computers_play(guest: Guest) -> None:
    """From the lobby, start the game of the guest's settings, and let it run by itself."""
    guest.send("c" + ENTER + control("p"))
    await guest.wait_for("1.")


async def say_something(guest: Guest) -> None:
    for key in "@Oh, a good move" + ENTER:
        guest.send(key)
        await asyncio.sleep(_KEY_SECONDS)
    await guest.wait_for("Esc leaves")  # The field is empty again.
    guest.send(ESCAPE)
    await guest.wait_for("Chat (@)")


async def resign(guest: Guest) -> None:
    guest.send(control("g") + "y")
    await guest.wait_for("Game over")


@dataclass
class Pair:
    """The players of a game, and its moves."""

    black: Guest
    white: Guest
    moves: list[str]
    played: int = 0

    async def play(
        self, count: int, random: Random, pace: float, *, chats: bool = True
    ) -> list[float]:
        """Play so many moves, and return the seconds that each took to reach the opponent."""
        due, waits = time.perf_counter() + random.random() * pace, []
        for move in self.moves[self.played : self.played + count]:
            mover, other = (self.white, self.black) if self.played % 2 else (self.black, self.white)
            await asyncio.sleep(due - time.perf_counter())
            mover.send(move)
            await asyncio.sleep(_TYPING)
            other.clear_output()
            pressed = time.perf_counter()
            mover.send(ENTER)
            waits.append(await other.wait_for("Your move") - pressed)
            self.played += 1
            if chats and random.random() < _CHATTY:
                await say_something(mover)
            due += pace
        return waits


async def seat_a_pair(host: Host, number: int) -> Pair:
    """Connect two guests, and begin their game. In a hall, not all games begin at one moment."""
    black, white = await asyncio.gather(
        connect_guest(host, f"ann{number}", number), connect_guest(host, f"bob{number}", number + 1)
    )
    await wait_for_lobby(black)
    await wait_for_lobby(white)
    await offer_a_game(black)
    await accept_the_offer(white)
    await black.wait_for("Your move")
    pair = Pair(black, white, moves_for(number))
    await pair.play(FIRST_MOVES, Random(number), pace=0, chats=False)
    return pair


class Tournament:
    """A rated Swiss, whose players are connected and have begun its first round."""

    def __init__(self, host: Host, guests: dict[str, Guest]) -> None:
        self._store, self.guests = TournamentStore(ClubFile(host.hall)), guests
        self.pairs: list[Pair] = []
        self._round = 0

    @classmethod
    async def start(cls, host: Host, players: int) -> "Tournament":
        names, guests = [f"cy{number}" for number in range(players)], {}
        for number, name in enumerate(names):
            guest = await connect_guest(host, name, number + 1)
            guests[guest.id] = guest
            await wait_for_lobby(guest)
        options = "--rounds=3", "--clock=15m", "--break=5"
        for command in (("create", "reversi", *options), ("enter", *names), ("start",)):
            host.command("tournament", command[0], "Cup", *command[1:]).check_returncode()
        tournament = cls(host, guests)
        await tournament._wait_for_the_next_round()
        return tournament

    async def play(self, count: int, random: Random, pace: float) -> list[float]:
        """Play up to so many moves. The games end one by one, and the next round begins."""

        async def play_and_resign(pair: Pair) -> list[float]:
            waits = await pair.play(random.randint(count // 3, count // 2), random, pace)
            await asyncio.sleep(pace)
            await resign(pair.white)
            return waits

        before = await asyncio.gather(*map(play_and_resign, self.pairs))
        await self._wait_for_the_next_round()
        after = await asyncio.gather(*(pair.play(count // 2, random, pace) for pair in self.pairs))
        return list(chain(*before, *after))

    async def _wait_for_the_next_round(self) -> None:
        for guest in self.guests.values():
            guest.clear_output()
        self._round += 1
        while self._store.get(1).round < self._round:
            await asyncio.sleep(0.5)
        self.pairs = [
            Pair(*(self.guests[id] for id in pairing.players), moves_for(GUESTS + board))
            for board, pairing in enumerate(self._store.get(1).pairings_in(self._round))
        ]
        for pair in self.pairs:
            await pair.black.wait_for("Your move")


async def visit_briefly(host: Host) -> None:
    """Have a few guests do quickly what all do in the benchmark, for `tools.hot_code`."""
    pair = await seat_a_pair(host, 0)
    await pair.play(8, Random(0), pace=0.5)
    await say_something(pair.black)
    tournament = await Tournament.start(host, 4)
    await tournament.play(4, Random(0), pace=0.5)
    for guest in (pair.black, pair.white, *tournament.guests.values()):
        await guest.drop()


async def add_difficult_guests(host: Host) -> list[Guest]:
    """Connect a guest who keeps an engine busy, and one who watches but has stopped reading."""
    host.home_of("busy").mkdir()
    (host.home_of("busy") / "settings.toml").write_text(_TWO_MASTERS)
    busy, stalled = await SshGuest.connect(host, "busy"), await SshGuest.connect(host, "stalled")
    await wait_for_lobby(busy)
    await have_computers_play(busy)
    await watch_a_game(stalled)
    stalled.channel.pause_reading()
    for _ in range(60):  # Whole frames, until every buffer on the way is full.
        stalled.send(control("l"))
        await asyncio.sleep(0.1)
    return [busy, stalled]


def megabytes(host: Host) -> float:
    total = 0
    for process in (host.process, *host.process.children(recursive=True)):
        with suppress(psutil.Error):
            total += process.memory_full_info().pss
    return total / 1e6


def processor_seconds(processes: list[psutil.Process]) -> float:
    return sum(sum(process.cpu_times()[:2]) for process in processes)


async def measure(
    name: str, host: Host, games: list[Pair | Tournament], moves: int
) -> list[Figure]:
    """Have all play so many more moves at once."""
    random = Random(name)
    apps, began = host.apps, time.perf_counter()
    apps_before, server_before = processor_seconds(apps), processor_seconds([host.process])
    psutil.cpu_percent()  # Starts its count.
    playing = (game.play(moves, random, PACE) for game in games)
    waits = [seconds * 1000 for game in await asyncio.gather(*playing) for seconds in game]
    percent = 100 / (time.perf_counter() - began)
    apps_used = processor_seconds(apps) - apps_before
    server_used = processor_seconds([host.process]) - server_before
    own_memory = statistics.mean(app.memory_full_info().uss for app in apps) / 1e6
    return [
        Figure(f"{name}: % of all cores", psutil.cpu_percent()),
        Figure(f"{name}: the apps' % of a core", apps_used * percent),
        Figure(f"{name}: the server's % of a core", server_used * percent),
        Figure(f"{name}: median ms", statistics.median(waits)),
        Figure(f"{name}: 95th percentile ms", statistics.quantiles(waits, n=20)[-1], 100),
        Figure(f"{name}: MB (PSS)", megabytes(host), 2500),
        Figure(f"{name}: MB that an app does not share", own_memory),
    ]


async def load(host: Host, guests: int) -> list[Figure]:
    """Measure twice. A quarter of the guests play in a tournament."""
    entrants = max(guests // 8 * 2, 4)
    pairs = [await seat_a_pair(host, number) for number in range((guests - entrants) // 2)]
    tournament = await Tournament.start(host, entrants)
    games: list[Pair | Tournament] = [*pairs, tournament]
    figures = await measure(f"{2 * len(pairs) + entrants} guests", host, games, MOVES)
    others = await add_difficult_guests(host)
    figures += await measure("and a busy engine, and a stalled client", host, games, LAST_MOVES)
    kept = [read_save(path).game for path in (host.hall / "games").glob("*.json")]
    on_disk = [list(map(game.rules.grid.name, game.points_played)) for game in kept]
    pairs += tournament.pairs
    for guest in chain(others, *((pair.black, pair.white) for pair in pairs)):
        await guest.drop()
    incomplete = sum(pair.moves[: pair.played] not in on_disk for pair in pairs)
    return [*figures, Figure("games that lack a move", incomplete, 0)]


async def come_and_go(host: Host, times: int) -> None:
    """Make so many visits, and wait until all their apps have ended.

    Each starts an app. Most drop at once, and every tenth quits from the lobby.
    """

    async def visit(number: int) -> None:
        guest = await SshGuest.connect(host, f"passer{number % 20}")
        if number % 10:
            await asyncio.sleep(number % 10 / 100)
        else:
            await wait_for_lobby(guest)
            guest.send(control("q"))
            await guest.channel.wait_closed()
        guest.connection.abort()

    for first in range(0, times, 10):
        await asyncio.gather(*map(visit, range(first, first + 10)))
    while host.apps:
        await asyncio.sleep(0.1)
    await asyncio.sleep(1)


async def churn(host: Host) -> list[Figure]:
    await come_and_go(host, 50)
    processes = {"the server": host.process, "the fork server": host.fork_server}
    before = {name: memory_and_files(process) for name, process in processes.items()}
    await come_and_go(host, CONNECTIONS)
    figures = []
    for name, process in processes.items():
        (memory, files), (later_memory, later_files) = before[name], memory_and_files(process)
        label = f"{name} after {CONNECTIONS} more connections"
        figures += [
            Figure(f"{label}: times its {memory:.0f} MB", later_memory / memory, 1.05),
            Figure(f"{label}: more than its {files} open files", later_files - files, 0),
        ]
    return figures


def memory_and_files(process: psutil.Process) -> tuple[float, int]:
    return process.memory_full_info().pss / 1e6, process.num_fds()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--guests", type=int, default=GUESTS, help="how many play (%(default)s)")
    parser.add_argument("--only", choices=("load", "churn"), help="run one part")
    parser.add_argument("--web", action="store_true", help="half of those who play use the page")
    options = parser.parse_args()
    parts = {"load": partial(load, guests=options.guests), "churn": churn}
    # With a cold cache, the busy guest's engine would be compiling and not playing.
    compile_engine = [STONEHALL, "best", "reversi", "--strategy=master", "--time=0.1"]
    subprocess.run(compile_engine, check=True, stdout=subprocess.DEVNULL)
    figures, flags = [], ["--max-per-address=1000"]
    if options.web:
        flags += ["--web", "127.0.0.1:0"]
    for part in [parts[options.only]] if options.only else parts.values():
        with (
            tempfile.TemporaryDirectory() as folder,
            Host(Path(folder), *flags) as host,
        ):
            figures += asyncio.run(part(host))
    report(figures)


if __name__ == "__main__":
    main()
