"""The game that a challenge offers."""

from dataclasses import dataclass

from core.game.clock import Clock, read_clock, write_clock
from core.game.document import Document, field
from core.game.setup import Lot, Player, Setup, new_seed
from core.rules.games import rules_for
from core.rules.position import Colour
from core.rules.rules import Rules


@dataclass(frozen=True)
class Terms:
    rules: Rules
    clock: Clock | None
    #: The challenger's. None leaves it to a lot.
    colour: Colour | None = None

    @classmethod
    def read(cls, data: Document) -> "Terms":
        rules = rules_for(field(data, "game", str), field(data, "options", dict))
        colour = Colour(data["colour"]) if data["colour"] else None
        return cls(rules, read_clock(field(data, "clock", str)), colour)

    def write(self) -> Document:
        return {
            "game": self.rules.name,
            "options": dict(self.rules.chosen),
            "clock": write_clock(self.clock),
            "colour": self.colour.value if self.colour else None,
        }

    def setup(self, challenger: Player, other: Player) -> Setup:
        """Return the setup of a new game on these terms."""
        players = (other, challenger) if self.colour is Colour.WHITE else (challenger, other)
        lot = None if self.colour else Lot.draw()
        return Setup(self.rules, self.rules.start, players, new_seed(), self.clock, lot)
