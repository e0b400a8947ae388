"""A mistake from one of the player's own games, and its JSON."""

import hashlib
import json
from typing import NamedTuple

from core.coach.theme import Theme
from core.game.document import field
from core.players.messages import read_stored_line, write_analysis
from core.rules.games import rules_for
from core.rules.notation import read_position, write_position
from core.rules.position import Position
from core.rules.rules import Rules
from core.rules.symmetry import position_key
from core.strategies.analysis import Analysis, Line

ID_PREFIX = "mistake-"


class Mistake(NamedTuple):
    rules: Rules
    position: Position
    played: Line
    best: Line
    theme: Theme | None

    @property
    def id(self) -> str:
        """The same for a position and its mirror images, under the same rules."""
        rules = self.rules
        options = [rules.chosen.get(option.name, option.default) for option in rules.options]
        identity = json.dumps([options, position_key(rules.grid, self.position).text])
        return ID_PREFIX + hashlib.sha256(identity.encode()).hexdigest()[:16]


def write_mistake(mistake: Mistake) -> str:
    grid = mistake.rules.grid
    played, best = write_analysis(grid, Analysis((mistake.played, mistake.best)))["lines"]
    data = {
        "options": dict(mistake.rules.chosen),
        "position": write_position(grid, mistake.position),
        "played": played,
        "best": best,
        "theme": mistake.theme.value if mistake.theme else "",
    }
    return json.dumps(data)


def read_mistake(game: str, text: str) -> Mistake:
    """Return the mistake that a text holds. Raises `ValueError` or `StonehallError`."""
    data = json.loads(text)
    options = field(data, "options", dict)
    rules = rules_for(game, {name: field(options, name, str) for name in options})
    position = read_position(rules, field(data, "position", str))
    played, best = (
        read_stored_line(rules.grid, field(data, key, dict)) for key in ("played", "best")
    )
    for line in (played, best):
        position.play(line.actions[0])
    # A later release may know more themes.
    theme = {theme.value: theme for theme in Theme}.get(field(data, "theme", str))
    return Mistake(rules, position, played, best, theme)
