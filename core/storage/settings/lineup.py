"""A choice of game, players and clock, from which games are set up."""

from dataclasses import dataclass, replace

from core.game.clock import Clock, write_clock
from core.game.setup import PERSON, Lot, Mode, Player, Seat, Setup, new_seed
from core.players.balanced_start import has_balanced_start
from core.players.catalogue import LADDERS, Opponent, opponents_for
from core.protocols.external_engine import ExternalEngineConfig
from core.rules.rules import Rules
from core.storage.settings.keys import SIDES, SettingKey, Value, find_key


@dataclass(frozen=True)
class Lineup:
    """What a game is set up from. Each seat keeps a strategy, even while a person has it."""

    rules: Rules
    mode: Mode
    strategies: tuple[str, str]
    clock: Clock | None = None
    by_lot: bool = False
    engines: tuple[ExternalEngineConfig, ...] = ()
    #: Whether a coach is wanted. It comes only to a game of one person against the computer.
    coached: bool = False
    #: Whether a balanced start is wanted. It comes only under rules that have one.
    balanced: bool = False

    @classmethod
    def of(cls, setup: Setup, otherwise: "Lineup") -> "Lineup":
        """Return a game's lineup. A person's seat takes its strategy from `otherwise`."""
        lineup = replace(
            otherwise.with_rules(setup.rules), clock=setup.clock, by_lot=bool(setup.lot)
        )
        if setup.is_against_computer:
            lineup = replace(lineup, coached=setup.coached)
        if has_balanced_start(setup.rules):
            lineup = replace(lineup, balanced=setup.balanced)
        for seat in Seat:
            lineup = lineup.with_player(seat, setup.players[seat])
        return lineup.with_rules(setup.rules)  # An engine may have left the settings since.

    @property
    def opponents(self) -> tuple[Opponent, ...]:
        return opponents_for(self.rules, self.engines)

    @property
    def is_against_computer(self) -> bool:
        return self.mode in (Mode.PERSON_FIRST, Mode.PERSON_SECOND)

    @property
    def has_coach(self) -> bool:
        return self.coached and self.is_against_computer

    @property
    def starts_balanced(self) -> bool:
        return self.balanced and has_balanced_start(self.rules)

    def with_rules(self, rules: Rules) -> "Lineup":
        """Change the rules. A strategy that does not suit them gives way to the game's default."""
        suitable = {opponent.name for opponent in opponents_for(rules, self.engines)}
        first, second = (
            name if name in suitable else LADDERS[rules.name].default for name in self.strategies
        )
        return replace(self, rules=rules, strategies=(first, second))

    def with_player(self, seat: Seat, player: Player) -> "Lineup":
        """Give a seat to a person or a strategy, and change the mode to suit."""
        people = [self.mode.has_person_in(any_seat) for any_seat in Seat]
        people[seat] = player.is_person
        strategies = list(self.strategies)
        if not player.is_person:
            strategies[seat] = player.name
        return replace(self, mode=Mode.seating(*people), strategies=(strategies[0], strategies[1]))

    def new_setup(self) -> Setup:
        """Set up a game, with a new seed and a new lot. `new_game` begins it."""
        first, second = (
            PERSON if self.mode.has_person_in(seat) else Player(self.strategies[seat])
            for seat in Seat
        )
        lot = Lot.draw() if self.by_lot else None
        setup = Setup(self.rules, self.rules.start, (first, second), new_seed(), self.clock, lot)
        return replace(setup, coached=self.has_coach, balanced=self.starts_balanced)

    def as_settings(self) -> dict[SettingKey, Value]:
        """Return the settings that would make this the default."""
        values: dict[str, Value] = {
            "mode": self.mode.value,
            **dict(zip(SIDES, self.strategies, strict=True)),
            **self.rules.chosen,
            "clock": write_clock(self.clock),
            "lot": self.by_lot,
        }
        if has_balanced_start(self.rules):
            values["balanced"] = self.balanced
        dotted = {f"{self.rules.name}.{name}": value for name, value in values.items()}
        dotted["play.game"] = self.rules.name
        if self.is_against_computer:
            dotted["play.coach"] = self.coached
        keys = {find_key(name): value for name, value in dotted.items()}
        # A side may name an external engine, which its key alone would refuse.
        return {key: value if key.name in SIDES else key.read(value) for key, value in keys.items()}
