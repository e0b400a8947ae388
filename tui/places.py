"""Places: the words by which a browser's address says what is open.

A place is a kind and its parts, with hyphens between: `game-SEED`, `table-ID`, `tournament-NUMBER`,
`library`, `learn-GAME`, `lesson-GAME-ID`, `theme-GAME-THEME`, or `rated-GAME` and its like.
"""

import re
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from core.game.game import Game
    from core.learn.training import Training

#: A pattern for all that a page may give as its place.
PLACE = r"[A-Za-z0-9_-]{1,80}"
GAME, TABLE, LIBRARY = "game", "table", "library"
LEARN_KINDS = ("learn", "lesson", "theme", "rated", "daily", "streak", "due")


def game_place(game: "Game") -> str:
    return f"{GAME}-{game.setup.seed}"


def table_place(id: str) -> str:
    return f"{TABLE}-{id}"


def tournament_place(number: int) -> str:
    return f"tournament-{number}"


def learn_place(game: str) -> str:
    return f"learn-{game}"


def training_place(training: "Training") -> str:
    """Return a training's place, or Learn's if no word can lead back to the training."""
    kind = training.kind.name.lower()
    subject = training.theme.value if kind == "theme" and training.theme else training.lesson_id
    place = "-".join(filter(None, (kind, training.game, subject)))
    is_usable = kind in LEARN_KINDS and re.fullmatch(PLACE, place)
    return place if is_usable else learn_place(training.game)
