"""What the lobby shows, to everyone and to one guest, and its form as JSON data."""

from enum import Enum, auto
from typing import NamedTuple

from core.game.document import Document
from core.hall.games.terms import Terms
from core.hall.ratings.profile import Ratings, read_ratings


class Activity(Enum):
    """What a guest is doing."""

    PLAYING = auto()
    WATCHING = auto()
    AT_A_SHARED_BOARD = auto()
    IN_THE_LOBBY = auto()
    #: Playing the computer, say, or reviewing a game.
    ON_THEIR_OWN = auto()


class LobbyListing(NamedTuple):
    """A game with its two players, or a challenge with its maker and whom it is for, if anyone."""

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
    """What everyone sees."""

    #: What each guest is doing, by name.
    here: dict[str, Activity]
    #: Those that anyone may accept.
    challenges: list[LobbyListing]
    games: list[LobbyListing]
    #: Of all who are named above.
    ratings: dict[str, Ratings]

    @classmethod
    def read(cls, data: Document) -> "Lobby":
        return cls(
            {name: Activity[activity] for name, activity in data["here"].items()},
            [LobbyListing.read(challenge) for challenge in data["challenges"]],
            [LobbyListing.read(game) for game in data["games"]],
            {name: read_ratings(ratings) for name, ratings in data["ratings"].items()},
        )

    def write(self) -> Document:
        return self._asdict() | {
            "here": {name: activity.name for name, activity in self.here.items()},
            "challenges": [challenge.write() for challenge in self.challenges],
            "games": [game.write() for game in self.games],
        }


class OwnGame(NamedTuple):
    """An unfinished game, from the side of one of its players."""

    listing: LobbyListing
    opponent: str
    is_own_turn: bool
    #: The last stone, such as `f5`. It is empty before the first.
    last_move: str
    #: In a slow game, when the time for this move runs out, by the machine's monotonic clock.
    due_at: int | None
    #: Whether the opponent has said something at the table that has yet to be read.
    has_message: bool
    #: The name of the `Request` that the opponent makes. It is empty if there is none.
    request: str


class Personal(NamedTuple):
    """What one guest is kept told of, on whichever screen they are."""

    games: list[OwnGame]
    #: Those that they have made, and those that are for them.
    challenges: list[LobbyListing]
    #: The names of those whom they have muted.
    muted: list[str]
    #: Of the guest, and of those whom their games and challenges name.
    ratings: dict[str, Ratings]

    @classmethod
    def read(cls, data: Document) -> "Personal":
        return cls(
            [OwnGame(LobbyListing.read(listing), *rest) for listing, *rest in data["games"]],
            [LobbyListing.read(challenge) for challenge in data["challenges"]],
            data["muted"],
            {name: read_ratings(ratings) for name, ratings in data["ratings"].items()},
        )

    def write(self) -> Document:
        return self._asdict() | {
            "games": [(game.listing.write(), *game[1:]) for game in self.games],
            "challenges": [challenge.write() for challenge in self.challenges],
        }
