"""What the lobby shows, and its form as JSON data."""

from typing import NamedTuple

from core.game.document import Document
from core.hall.terms import Terms

PLAYING, WATCHING, WAITING, ELSEWHERE = "playing", "watching", "in the lobby", "on their own"


class Listed(NamedTuple):
    """A challenge, with one name, or a game, with two."""

    id: str
    names: tuple[str, ...]
    terms: Terms
    paused: bool = False


class Lobby(NamedTuple):
    #: What each is doing, by name.
    here: dict[str, str]
    challenges: list[Listed]
    games: list[Listed]

    @classmethod
    def read(cls, data: Document) -> "Lobby":
        challenges, games = (
            [Listed(id, tuple(names), Terms.read(terms), paused) for id, names, terms, paused in it]
            for it in (data["challenges"], data["games"])
        )
        return cls(data["here"], challenges, games)

    def write(self) -> Document:
        challenges, games = (
            [(id, names, terms.write(), paused) for id, names, terms, paused in it]
            for it in (self.challenges, self.games)
        )
        return {"here": self.here, "challenges": challenges, "games": games}
