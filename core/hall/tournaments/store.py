"""Tournaments in the club's file, and the rules for changing one.

The server and the host's commands both work through this, a transaction for each change. A game's
score is not stored here but read from its result, so it cannot be counted twice.
"""

import json
import sqlite3
from collections.abc import Callable, Collection, Iterable
from dataclasses import replace

from core.errors import StonehallError, quoted
from core.files.text import printable
from core.hall.database import ClubFile
from core.hall.games.tables import new_id
from core.hall.members.names import normal_form
from core.hall.tournaments.reasons import TournamentRefusal
from core.hall.tournaments.tournament import (
    LONGEST_NAME,
    Entrant,
    Pairing,
    Plan,
    Score,
    Stage,
    Status,
    System,
    Tournament,
    most_swiss_rounds,
    usual_rounds,
)

_PAIRINGS = """
    SELECT round, first, second, pairings.id, first_score, second_score, pairings.is_played,
        score, results.is_played
    FROM pairings LEFT JOIN results USING (id)
        LEFT JOIN scores ON scores.number = results.number AND guest = first
    WHERE pairings.tournament = ? ORDER BY round, board
"""
_SET_SCORE = "UPDATE pairings SET first_score = ?, second_score = ?, is_played = ? WHERE id = ?"


class TournamentStore:
    """The methods raise `ClubFileError`, or `StonehallError` for a change that is refused."""

    def __init__(self, file: ClubFile) -> None:
        self._file = file

    def versions(self) -> dict[int, int]:
        """Return each tournament's version by its number, the oldest tournament first."""
        return dict(self._file.rows("SELECT number, version FROM tournaments ORDER BY number"))

    def get(self, number: int) -> Tournament:
        return self._file.read(lambda connection: _read(connection, number))

    def find(self, text: str) -> Tournament:
        """Return the tournament with this number, or else the latest with this name."""
        wanted = normal_form(text).casefold()
        rows = self._file.rows("SELECT number, plan FROM tournaments ORDER BY number DESC")
        names = {number: normal_form(json.loads(plan)["name"]) for number, plan in rows}
        numbered = [number for number in names if str(number) == wanted]
        named = [number for number, name in names.items() if name.casefold() == wanted]
        if not (numbered or named):
            raise StonehallError(TournamentRefusal.NO_SUCH_TOURNAMENT(name=quoted(text)))
        return self.get((numbered or named)[0])

    def create(self, plan: Plan) -> Tournament:
        plan = plan._replace(name=printable(" ".join(plan.name.split())))
        if not 0 < len(plan.name) <= LONGEST_NAME:
            raise StonehallError(TournamentRefusal.BAD_NAME(longest=LONGEST_NAME))
        _check_rounds(plan, plan.places)

        def create(connection: sqlite3.Connection) -> Tournament:
            row = json.dumps(plan.write()), Stage.SIGN_UP.value
            added = connection.execute("INSERT INTO tournaments VALUES (NULL, ?, ?, 0)", row)
            return _read(connection, added.lastrowid or 0)

        return self._file.write(create)

    def enter(self, number: int, entrants: Iterable[Entrant], *, by_host: bool) -> Tournament:
        """Add players, or bring them back. Once a Swiss has begun, only the host can add one."""

        def enter(old: Tournament) -> Tournament:
            _check_not_over(old)
            for entrant in entrants:
                old = _with_entrant(old, entrant, by_host)
            return old

        return self._change(number, enter)

    def withdraw(self, number: int, players: Collection[str], status: Status) -> Tournament:
        """Pair these players no more. Before the start, nothing is kept of them."""

        def withdraw(old: Tournament) -> Tournament:
            _check_not_over(old)
            if old.stage is Stage.RUNNING:
                return _with_status(old, players, status)
            staying = tuple(each for each in old.entrants if each.player not in players)
            return replace(old, entrants=staying)

        return self._change(number, withdraw)

    def start(
        self, number: int, rating_of: Callable[[str], int], rounds: int | None = None
    ) -> Tournament:
        """Close the sign-up, and seed by rating. `rounds` overrules the plan's."""

        def start(old: Tournament) -> Tournament:
            _check_not_over(old)
            if old.stage is Stage.RUNNING:
                raise StonehallError(TournamentRefusal.HAS_BEGUN())
            count, plan = len(old.entrants), old.plan._replace(rounds=rounds or old.plan.rounds)
            if count < 2:
                raise StonehallError(TournamentRefusal.TOO_FEW_PLAYERS())
            _check_rounds(plan, count)
            plan = plan._replace(rounds=plan.rounds or usual_rounds(plan.system, count))
            rated = (each._replace(rating=rating_of(each.player)) for each in old.entrants)
            seeded = tuple(sorted(rated, key=lambda entrant: -entrant.rating))
            return replace(old, plan=plan, stage=Stage.RUNNING, entrants=seeded)

        return self._change(number, start)

    def cancel(self, number: int) -> Tournament:
        def cancel(old: Tournament) -> Tournament:
            _check_not_over(old)
            return replace(old, stage=Stage.CANCELLED)

        return self._change(number, cancel)

    def add_round(self, seen: Tournament, pairings: list[Pairing]) -> None:
        """Add the round that was paired for `seen`, or with none finish the tournament.

        Nothing is done if the tournament has changed since.
        """

        def add_round(connection: sqlite3.Connection) -> None:
            if _read(connection, seen.number).version != seen.version:
                return
            for board, (round, first, second, score, *_) in enumerate(pairings, 1):
                row = new_id(), seen.number, round, board, first, second, *(score or [None] * 3)
                connection.execute("INSERT INTO pairings VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", row)
            _write(connection, seen if pairings else replace(seen, stage=Stage.FINISHED))

        self._file.write(add_round)

    def set_score(self, number: int, pairing: str, score: Score) -> None:
        """Decide a pairing, by its id, whatever comes or has come of its game."""

        def set_score(connection: sqlite3.Connection) -> None:
            connection.execute(_SET_SCORE, (*score, pairing))
            _write(connection, _read(connection, number))

        self._file.write(set_score)

    def _change(self, number: int, change: Callable[[Tournament], Tournament]) -> Tournament:
        def work(connection: sqlite3.Connection) -> Tournament:
            _write(connection, change(_read(connection, number)))
            return _read(connection, number)

        return self._file.write(work)


def _check_not_over(tournament: Tournament) -> None:
    if tournament.stage.is_over:
        raise StonehallError(TournamentRefusal.IS_OVER())


def _check_rounds(plan: Plan, players: int) -> None:
    if plan.rounds and plan.system is System.ROUND_ROBIN:
        raise StonehallError(TournamentRefusal.ROUNDS_OF_ROUND_ROBIN())
    most = most_swiss_rounds(players)
    if plan.rounds and plan.rounds > most:
        raise StonehallError(TournamentRefusal.TOO_MANY_ROUNDS(players=players, count=most))


def _with_entrant(old: Tournament, entrant: Entrant, by_host: bool) -> Tournament:
    status = old.status_of(entrant.player)
    if status is Status.REMOVED and not by_host:
        raise StonehallError(TournamentRefusal.REMOVED())
    if status:
        return _with_status(old, [entrant.player], Status.ACTIVE)
    if old.stage is Stage.RUNNING and not (by_host and old.plan.system is System.SWISS):
        raise StonehallError(TournamentRefusal.HAS_BEGUN())
    if len(old.entrants) >= old.plan.places:
        raise StonehallError(TournamentRefusal.FULL(count=old.plan.places))
    return replace(old, entrants=(*old.entrants, entrant))


def _with_status(old: Tournament, players: Collection[str], status: Status) -> Tournament:
    def changed(entrant: Entrant) -> Entrant:
        stays_removed = entrant.status is Status.REMOVED and status is Status.WITHDRAWN
        is_meant = entrant.player in players and not stays_removed
        return entrant._replace(status=status) if is_meant else entrant

    return replace(old, entrants=tuple(map(changed, old.entrants)))


def _read(connection: sqlite3.Connection, number: int) -> Tournament:
    query = "SELECT plan, stage, version FROM tournaments WHERE number = ?"
    row = connection.execute(query, (number,)).fetchone()
    if not row:
        raise StonehallError(TournamentRefusal.NO_SUCH_TOURNAMENT(name=number))
    plan, stage, version = row
    query = "SELECT guest, rating, status FROM entrants WHERE tournament = ? ORDER BY seed"
    entrants = tuple(
        Entrant(guest, rating, Status(status))
        for guest, rating, status in connection.execute(query, (number,))
    )
    pairings = []
    for round, first, second, id, *ruling, points, is_played in connection.execute(
        _PAIRINGS, (number,)
    ):
        score = None if points is None else Score(points, 1 - points, bool(is_played))
        if ruling[0] is not None:
            score = Score(ruling[0], ruling[1], bool(ruling[2]))
        pairings.append(Pairing(round, first, second, score, id, has_record=points is not None))
    plan = Plan.read(json.loads(plan))
    return Tournament(number, plan, Stage(stage), entrants, tuple(pairings), version)


def _write(connection: sqlite3.Connection, tournament: Tournament) -> None:
    """Write all but the pairings, as the next version."""
    number = tournament.number
    connection.execute(
        "UPDATE tournaments SET plan = ?, stage = ?, version = version + 1 WHERE number = ?",
        (json.dumps(tournament.plan.write()), tournament.stage.value, number),
    )
    connection.execute("DELETE FROM entrants WHERE tournament = ?", (number,))
    for seed, (guest, rating, status) in enumerate(tournament.entrants, 1):
        row = number, guest, seed, rating, status.value
        connection.execute("INSERT INTO entrants VALUES (?, ?, ?, ?, ?)", row)
