"""The game that a challenge offers."""

from dataclasses import dataclass
from functools import lru_cache

from core.game.clock import Clock, read_clock, write_clock
from core.game.document import Document, field
from core.game.setup import Lot, Player, Setup, new_seed
from core.hall.games.conditions import CASUAL, Conditions
from core.players.balanced_start import has_balanced_start
from core.rules.games import rules_for
from core.rules.position import Colour
from core.rules.rules import Rules

_read_clock = lru_cache(maxsize=32)(read_clock)  # The same few are read again at each move.


@dataclass(frozen=True)
class Terms:
    rules: Rules
    #: A slow game has none.
    clock: Clock | None
    #: The challenger's. None leaves it to a lot.
    colour: Colour | None = None
    balanced: bool = False
    conditions: Conditions = CASUAL

    @classmethod
    def read(cls, data: Document) -> "Terms":
        rules = rules_for(field(data, "game", str), field(data, "options", dict))
        colour = Colour(data["colour"]) if data["colour"] else None
        balanced = data.get("balanced") is True and has_balanced_start(rules)
        conditions = Conditions.read(data)
        clock = None if conditions.is_slow else _read_clock(field(data, "clock", str))
        return cls(rules, clock, colour, balanced, conditions)

    def write(self) -> Document:
        return {
            "game": self.rules.name,
            "options": dict(self.rules.chosen),
            "clock": write_clock(self.clock),
            "colour": self.colour.value if self.colour else None,
            "balanced": self.balanced,
            **self.conditions.write(),
        }

    def setup(self, challenger: Player, other: Player) -> Setup:
        """Return the setup of a new game on these terms."""
        players = (other, challenger) if self.colour is Colour.WHITE else (challenger, other)
        lot = None if self.colour else Lot.draw()
        start, seed = self.rules.start, new_seed()
        return Setup(self.rules, start, players, seed, self.clock, lot, balanced=self.balanced)
