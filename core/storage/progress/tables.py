"""One game's rows of the progress file, within a transaction."""

import sqlite3
from collections import Counter
from collections.abc import Callable
from datetime import date
from functools import lru_cache
from typing import TypeVar

from core.errors import StonehallError
from core.rules.position import Colour
from core.storage.progress.mistake import Mistake, read_mistake, write_mistake
from core.storage.progress.rows import (
    Card,
    LineName,
    StoredLine,
    Streak,
    TriedPuzzle,
    read_number,
    read_result,
    read_text,
)
from core.storage.reasons import BadDatabase
from core.storage.sqlite_file import UnusableFile

T = TypeVar("T")

_ROW_ERRORS = (ValueError, TypeError, LookupError, RecursionError, StonehallError)


class Tables:
    """Reads and changes what is stored of one game. A time is in seconds since 1970."""

    def __init__(self, connection: sqlite3.Connection, game: str) -> None:
        self._connection, self._game = connection, game

    def tasks_done(self) -> dict[str, dict[str, float]]:
        """Return when each task was last played to its end, by lesson and task."""
        lessons: dict[str, dict[str, float]] = {}
        for lesson, task, time in self._select(
            "SELECT lesson, task, time FROM tasks WHERE game = ?",
            lambda lesson, task, time: (read_text(lesson), read_text(task), read_number(time)),
        ):
            lessons.setdefault(lesson, {})[task] = time
        return lessons

    def finish_task(self, lesson: str, task: str, time: float) -> None:
        self._run("REPLACE INTO tasks VALUES (?, ?, ?, ?)", lesson, task, time)

    def add_result(self, exercise: str, training: str, result: str, time: float) -> int:
        """Log a result, and return its number."""
        statement = "INSERT INTO results VALUES (NULL, ?, ?, ?, ?, ?)"
        number = self._run(statement, exercise, training, result, time).lastrowid
        assert number
        self._run(
            "UPDATE puzzles SET last_number = ?2 WHERE game = ?1 AND puzzle = ?3", number, exercise
        )
        return number

    def results_since(self, time: float) -> Counter[str]:
        """Count the results since a time, by training."""
        query = "SELECT training, count(*) FROM results WHERE game = ? AND time > ? GROUP BY 1"
        return Counter(dict(self._select(query, lambda *row: row, time)))

    def first_result_since(self, time: float, exercise: str) -> str | None:
        query = "SELECT result FROM results WHERE game = ? AND time >= ? AND exercise = ?"
        results = self._select(f"{query} ORDER BY time, number", read_result, time, exercise)
        return results[0] if results else None

    def tried_puzzles(self) -> list[TriedPuzzle]:
        """Return the first try of each puzzle, the earliest first."""
        columns = "puzzle, theme, difficulty, result, day, rating, last_number"
        query = f"SELECT {columns} FROM puzzles WHERE game = ? ORDER BY first_number"
        return self._select(query, TriedPuzzle.read)

    def has_tried(self, puzzle: str) -> bool:
        query = "SELECT 1 FROM puzzles WHERE game = ? AND puzzle = ?"
        return bool(self._select(query, int, puzzle))

    def last_rating(self) -> tuple[float, int] | None:
        """Return the latest rating and the number of rated puzzles, if there are any."""
        # Beside `max`, SQLite takes a plain column from the row that has the maximum.
        query = """SELECT rating, count(*), max(first_number) FROM puzzles
            WHERE game = ? AND rating IS NOT NULL"""
        return self._select(
            query, lambda rating, count, _number: (read_number(rating), count) if count else None
        )[0]

    def add_tried_puzzle(self, tried: TriedPuzzle) -> None:
        row = tried.id, tried.theme, tried.difficulty, tried.result, str(tried.day), tried.rating
        statement = "INSERT INTO puzzles VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)"
        self._run(statement, *row, tried.last_number, tried.last_number)

    def add_hint(self, exercise: str) -> None:
        self._run("REPLACE INTO hints VALUES (?, ?)", exercise)

    def remove_hint(self, exercise: str) -> bool:
        """Forget that an exercise has had a hint, and return whether it had."""
        return self._run("DELETE FROM hints WHERE game = ? AND exercise = ?", exercise).rowcount > 0

    def streak(self) -> Streak:
        rows = self._select("SELECT number, length, best FROM streaks WHERE game = ?", Streak.read)
        return rows[0] if rows else Streak()

    def set_streak(self, streak: Streak) -> None:
        self._run("REPLACE INTO streaks VALUES (?, ?, ?, ?)", *streak)

    def due_days(self) -> dict[str, date]:
        """Return the day on which each card is due, the earliest first."""
        rows = self._select(
            "SELECT exercise, due FROM cards WHERE game = ? ORDER BY due, exercise",
            lambda exercise, due: (read_text(exercise), date.fromisoformat(due)),
        )
        return dict(rows)

    def card(self, exercise: str) -> Card | None:
        columns = "due, stability, difficulty, last_day"
        query = f"SELECT {columns} FROM cards WHERE game = ? AND exercise = ?"
        cards = self._select(query, Card.read, exercise)
        return cards[0] if cards else None

    def set_card(self, exercise: str, card: Card) -> None:
        memory = card.memory
        values = (memory.stability, memory.difficulty, str(memory.last_day)) if memory else ()
        statement = "REPLACE INTO cards VALUES (?, ?, ?, ?, ?, ?)"
        self._run(statement, exercise, str(card.due), *(values or (None, None, None)))

    def mistake(self, exercise: str) -> Mistake | None:
        """Return a kept mistake, unless this release cannot read its row."""
        query = "SELECT game, CAST(data AS BLOB) FROM mistakes WHERE game = ? AND exercise = ?"
        mistakes = self._select(query, _mistake_in, exercise)
        return mistakes[0] if mistakes else None

    def mistakes_from(self, source: str) -> int:
        """Count the mistakes that are kept of one played game."""
        query = "SELECT count(*) FROM mistakes WHERE game = ? AND source = ?"
        return self._select(query, int, source)[0]

    def add_mistake(self, mistake: Mistake, source: str) -> None:
        statement = "INSERT INTO mistakes VALUES (?, ?, ?, ?)"
        self._run(statement, mistake.id, source, write_mistake(mistake))

    def lines(self) -> list[StoredLine]:
        """Return the lines of opening practice, the earliest due first."""
        columns = "subject, colour, moves, due, stability, difficulty, last_day, revision"
        query = f"SELECT {columns} FROM lines WHERE game = ? ORDER BY due, subject, colour, moves"
        return self._select(query, StoredLine.read)

    def take_line(self, name: LineName) -> Card | None:
        """Remove a line, and return its card if it was stored."""
        where = "FROM lines WHERE game = ? AND subject = ? AND colour = ? AND moves = ?"
        values = name.subject, name.colour.value, name.moves
        query = f"SELECT due, stability, difficulty, last_day {where}"
        cards = self._select(query, Card.read, *values)
        self._run(f"DELETE {where}", *values)
        return cards[0] if cards else None

    def set_line(self, name: LineName, card: Card, revision: str) -> None:
        assert card.memory
        stability, difficulty, last_day = card.memory
        values = name.moves, str(card.due), stability, difficulty, str(last_day), revision
        statement = "REPLACE INTO lines VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)"
        self._run(statement, name.subject, name.colour.value, *values)

    def remove_lines(self, subject: str, colour: Colour) -> None:
        statement = "DELETE FROM lines WHERE game = ? AND subject = ? AND colour = ?"
        self._run(statement, subject, colour.value)

    def _run(self, statement: str, *values: object) -> sqlite3.Cursor:
        """Run a statement whose first parameter is the game."""
        return self._connection.execute(statement, (self._game, *values))

    def _select(self, query: str, read: Callable[..., T], *values: object) -> list[T]:
        rows = self._run(query, *values).fetchall()
        try:
            return [read(*row) for row in rows]
        except _ROW_ERRORS:
            raise UnusableFile(BadDatabase.DAMAGED()) from None


@lru_cache(maxsize=4096)  # Every count of what is due reads the due mistakes again.
def _mistake_in(game: str, data: bytes) -> Mistake | None:
    try:
        return read_mistake(game, str(data, "utf-8"))
    except _ROW_ERRORS:
        return None
