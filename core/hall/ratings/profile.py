"""Ratings and results as a guest's app has them: rounded, and with names in place of ids."""

from collections.abc import Iterable
from typing import NamedTuple

from core.game.document import Document


class ShownRating(NamedTuple):
    points: int
    is_provisional: bool
    #: How many rated games it rests on.
    games: int

    def __str__(self) -> str:
        return f"{self.points}?" if self.is_provisional else str(self.points)


#: A member's ratings, by the name of each game in which they have one.
Ratings = dict[str, ShownRating]


def read_ratings(data: Document) -> Ratings:
    return {game: ShownRating(*rating) for game, rating in data.items()}


class PlayedGame(NamedTuple):
    """A finished game, from the side of one of its players."""

    id: str
    game: str
    opponent: str
    #: 1, 0.5 or 0.
    score: float
    #: Seconds since 1970.
    ended_at: float
    #: The rating points that it has brought, or None if it was not rated.
    change: int | None


class Tally(NamedTuple):
    wins: int
    draws: int
    losses: int


class Member(NamedTuple):
    """A row of the leaderboard."""

    name: str
    ratings: Ratings


def ranked(members: Iterable[Member], game: str) -> list[Member]:
    """Return those who have a rating in a game, the best first."""
    rated = (member for member in members if game in member.ratings)
    return sorted(rated, key=lambda member: (-member.ratings[game].points, member.name.casefold()))


class Profile(NamedTuple):
    """A member's record in one of the games."""

    name: str
    game: str
    ratings: Ratings
    #: Their rating before and after each of their latest rated games.
    history: list[int]
    #: The newest first.
    recent: list[PlayedGame]
    tally: Tally
    #: That of the member who is asking, against this one.
    head_to_head: Tally

    @classmethod
    def read(cls, data: Document) -> "Profile":
        return cls(
            data["name"],
            data["game"],
            read_ratings(data["ratings"]),
            data["history"],
            [PlayedGame(*played) for played in data["recent"]],
            Tally(*data["tally"]),
            Tally(*data["head_to_head"]),
        )
