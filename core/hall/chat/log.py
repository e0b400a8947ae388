"""The lines that have been said, and who has muted whom, in the club's file."""

import sqlite3
from typing import NamedTuple

from core.hall.database import ClubFile
from core.hall.games.conditions import DAY_SECONDS

_LINES_KEPT = 200  # For each room.
_SECONDS_KEPT = 90 * DAY_SECONDS
_COLUMNS = "room, guest, text, said_at, is_spectator, unread_by"


class StoredLine(NamedTuple):
    room: str
    #: None for the host.
    guest: str | None
    text: str
    said_at: float
    is_spectator: bool = False
    #: The opponent, if they were away from the table and have not come back since.
    unread_by: str | None = None


class ChatLog:
    """Reads and writes the chat's tables. The methods raise `ClubFileError`."""

    def __init__(self, file: ClubFile) -> None:
        self._file = file

    def add(self, line: StoredLine) -> None:
        """Keep a line, and drop those that are too many or too old."""

        def add(connection: sqlite3.Connection) -> None:
            connection.execute(f"INSERT INTO messages ({_COLUMNS}) VALUES (?, ?, ?, ?, ?, ?)", line)
            connection.execute(
                "DELETE FROM messages WHERE number IN (SELECT number FROM messages WHERE room = ?"
                " ORDER BY number DESC LIMIT -1 OFFSET ?)",
                (line.room, _LINES_KEPT),
            )
            too_old = line.said_at - _SECONDS_KEPT
            connection.execute("DELETE FROM messages WHERE said_at < ?", (too_old,))

        self._file.write(add)

    def lines_in(self, room: str) -> list[StoredLine]:
        rows = self._file.rows(
            f"SELECT {_COLUMNS} FROM messages WHERE room = ? ORDER BY number", room
        )
        return [StoredLine(*row) for row in rows]

    def host_lines_after(self, number: int) -> dict[int, StoredLine]:
        """Return what the host has said since the line with this number, by number."""
        query = f"SELECT number, {_COLUMNS} FROM messages WHERE number > ? AND guest IS NULL"
        return {row[0]: StoredLine(*row[1:]) for row in self._file.rows(query, number)}

    def unread(self) -> set[tuple[str, str]]:
        """Return each guest and room that has a line which waits for them."""
        return set(
            self._file.rows("SELECT unread_by, room FROM messages WHERE unread_by IS NOT NULL")
        )

    def mark_read(self, guest: str, room: str) -> None:
        self._file.run(
            "UPDATE messages SET unread_by = NULL WHERE unread_by = ? AND room = ?", guest, room
        )

    def mutes(self) -> set[tuple[str, str]]:
        """Return each guest, with someone whom they have muted."""
        return set(self._file.rows("SELECT guest, muted FROM mutes"))

    def set_muted(self, guest: str, other: str, is_muted: bool) -> None:
        if is_muted:
            self._file.run("INSERT OR IGNORE INTO mutes VALUES (?, ?)", guest, other)
        else:
            self._file.run("DELETE FROM mutes WHERE guest = ? AND muted = ?", guest, other)
