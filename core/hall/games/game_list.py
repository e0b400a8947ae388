"""The hall's games as they are on disk, for the host. The server may be running, or not."""

import json
from dataclasses import replace
from typing import NamedTuple

from core.hall.database import ClubFile
from core.hall.games.archive import GameArchive
from core.hall.games.conditions import Conditions
from core.storage.save import Save, save_from

_FINISHED = """
    SELECT id, save, max(change IS NOT NULL) FROM results JOIN scores USING (number)
    WHERE :guest IS NULL OR guest = :guest GROUP BY number ORDER BY number DESC LIMIT :most
"""
_NO_LIMIT = -1


class ListedGame(NamedTuple):
    id: str
    #: Its players have their present names.
    save: Save
    #: A finished game is rated only if it has counted for the ratings.
    conditions: Conditions


def games_in_play(archive: GameArchive, guest: str | None) -> list[ListedGame]:
    """Return everyone's unfinished games, or one guest's, the last one played first."""
    games = [
        _listed(archive, id, save)
        for id, save in archive.games()
        if not save.game.outcome
        and guest in (None, *(player.name for player in save.game.setup.players))
    ]
    return sorted(games, key=lambda game: game.save.played_at, reverse=True)


def finished_games(
    file: ClubFile, archive: GameArchive, guest: str | None, most: int | None
) -> list[ListedGame]:
    """Return everyone's finished games, or one guest's, the latest first.

    Raises `StonehallError`.
    """
    arguments = {"guest": guest, "most": _NO_LIMIT if most is None else most}
    rows = file.read(lambda connection: connection.execute(_FINISHED, arguments).fetchall())
    games = []
    for id, content, has_counted in rows:
        game = _listed(archive, id, save_from(json.loads(content)))
        games.append(game._replace(conditions=replace(game.conditions, rated=bool(has_counted))))
    return games


def _listed(archive: GameArchive, id: str, save: Save) -> ListedGame:
    named = replace(save, game=archive.as_seen_by("", save.game))
    return ListedGame(id, named, Conditions.read(save.hall or {}))
