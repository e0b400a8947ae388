"""What the lobby shows, and its form as JSON data."""

from enum import Enum, auto
from typing import NamedTuple

from core.game.document import Document
from core.hall.terms import Terms


class Activity(Enum):
    """What a guest is doing."""

    PLAYING = auto()
    WATCHING = auto()
    IN_THE_LOBBY = auto()
    #: Playing the computer, say, or reviewing a game.
    ON_THEIR_OWN = auto()


class LobbyListing(NamedTuple):
    """A challenge, with one name, or a game, with two."""

    id: str
    names: tuple[str, ...]
    terms: Terms
    paused: bool = False

    @classmethod
    def read(cls, data: Document) -> "LobbyListing":
        return cls(data["id"], tuple(data["names"]), Terms.read(data["terms"]), data["paused"])

    def write(self) -> Document:
        return self._asdict() | {"terms": self.terms.write()}


class Lobby(NamedTuple):
    #: What each guest is doing, by name.
    here: dict[str, Activity]
    challenges: list[LobbyListing]
    games: list[LobbyListing]

    @classmethod
    def read(cls, data: Document) -> "Lobby":
        return cls(
            {name: Activity[activity] for name, activity in data["here"].items()},
            [LobbyListing.read(challenge) for challenge in data["challenges"]],
            [LobbyListing.read(game) for game in data["games"]],
        )

    def write(self) -> Document:
        return {
            "here": {name: activity.name for name, activity in self.here.items()},
            "challenges": [challenge.write() for challenge in self.challenges],
            "games": [game.write() for game in self.games],
        }
