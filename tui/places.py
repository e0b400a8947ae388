"""Places: the words by which a browser's address says what is open.

A place is a kind and its parts, with hyphens between: `game-SEED`, `table-ID`, `tournament-NUMBER`,
`library`, `learn-GAME`, `lesson-GAME-ID`, `theme-GAME-THEME`, or `rated-GAME` and its like.
"""

import re
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from core.coach.theme import Theme
    from core.game.game import Game
    from core.learn.training import Training

_CHARACTERS, _LONGEST = "A-Za-z0-9_-", 80
#: A pattern for all that a page may give as its place.
PLACE = f"[{_CHARACTERS}]{{1,{_LONGEST}}}"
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


def lesson_place(game: str, id: str) -> str:
    """Return a lesson's place. Its id has a slash, and may be any file's name."""
    return re.sub(f"[^{_CHARACTERS}]", "_", f"lesson-{game}-{id}")[:_LONGEST]


def theme_place(game: str, theme: "Theme") -> str:
    return f"theme-{game}-{theme.value}"


def training_place(training: "Training") -> str:
    """Return a training's place, or Learn's if no word can lead back to the training."""
    kind, game = training.kind.name.lower(), training.game
    if training.lesson_id:
        return lesson_place(game, training.lesson_id)
    if kind == "theme" and training.theme:
        return theme_place(game, training.theme)
    return f"{kind}-{game}" if kind in LEARN_KINDS else learn_place(game)
