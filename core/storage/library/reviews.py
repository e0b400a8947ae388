"""Keeping what the engine has found, so that a game is analysed only once."""

import hashlib
import json
import math
from contextlib import suppress
from pathlib import Path

from core.errors import StonehallError
from core.files import text
from core.files.atomic import make_folder, write_atomically
from core.files.folders import Folders
from core.game.document import Document, field, seconds_field, write_game
from core.game.game import Game
from core.players.engine_client import AnyEngineClient
from core.rules.actions import UnreadableText
from core.rules.notation import read_action, write_action
from core.storage.settings.settings import Settings
from core.strategies.analysis import Line
from core.strategies.strategy import Limits
from core.study.analyst import Analyst
from core.study.review import Finding, Review

FORMAT = 1


def analyst_for(
    game: Game, engine_client: AnyEngineClient, folders: Folders, settings: Settings
) -> Analyst:
    limits = Limits(settings.seconds("review.time"), settings.threads)
    return Analyst(game, engine_client, Reviews(folders), limits)


class Reviews:
    """All of it can be found again, so what cannot be read or written is done without."""

    def __init__(self, folders: Folders) -> None:
        self._folder = folders.data / "reviews"

    def recall(self, game: Game) -> Review:
        with suppress(OSError, ValueError, RecursionError, StonehallError):
            data = json.loads(text.decode(text.read_bytes(self._path(game))))
            searched = Review(game).to_search
            findings = {
                at: _read_finding(game, at, it)
                for it in field(data, "findings", list)
                if (at := field(it, "at", int)) in searched
            }
            whole = len(findings) == len(searched)
            return Review(game, findings, seconds_field(data, "completed_in") * whole)
        return Review(game)

    def keep(self, review: Review) -> None:
        findings = [_write_finding(review.game, at, it) for at, it in review.findings.items()]
        data = {"format": FORMAT, "completed_in": review.completed_in, "findings": findings}
        with suppress(OSError):
            make_folder(self._folder)
            write_atomically(self._path(review.game), json.dumps(data).encode() + b"\n")

    def forget(self, game: Game) -> None:
        with suppress(OSError):
            self._path(game).unlink()

    def _path(self, game: Game) -> Path:
        """The format is in the name, so that no version overwrites another's work."""
        data = write_game(game)
        moves = [entry["action"] for entry in data["history"]][: Review(game).length]
        known_by = json.dumps([data["game"], data["options"], data["start"], moves], sort_keys=True)
        return self._folder / f"{hashlib.sha256(known_by.encode()).hexdigest()[:20]}.{FORMAT}.json"


def _write_finding(game: Game, at: int, finding: Finding) -> Document:
    actions = [write_action(game.rules.grid, action) for action in finding.best.actions]
    return {"at": at, "seconds": finding.seconds, **vars(finding.best), "actions": actions}


def _read_finding(game: Game, at: int, data: Document) -> Finding:
    actions = tuple(read_action(game.rules.grid, str(it)) for it in field(data, "actions", list))
    value, seconds = field(data, "value", float), seconds_field(data, "seconds")
    if not actions or not seconds or not math.fabs(value) <= 100:
        raise UnreadableText("it is no finding")
    game.positions[at].play(actions[0])
    line = Line(
        actions,
        value,
        field(data, "depth", int),
        field(data, "exact", bool),
        field(data, "is_chance", bool),
        field(data, "ends_in", int),
    )
    return Finding(line, seconds)
