"""The settings in force, and the games that they describe."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from core.game.setup import HUMAN, PERSON, Mode, Player, Seat, Setup, new_seed
from core.players.catalogue import LADDERS
from core.rules.games import GAMES, rules_for
from core.rules.rules import Rules
from core.storage.settings.keys import SIDES, Key, Value, all_keys, find_key


@dataclass(frozen=True)
class Lineup:
    """A choice of game and players. Each seat keeps a strategy, even while a person has it."""

    rules: Rules
    mode: Mode
    strategies: tuple[str, str]

    @classmethod
    def of(cls, setup: Setup, otherwise: "Lineup") -> "Lineup":
        lineup = replace(otherwise, rules=setup.rules)
        for seat in Seat:
            lineup = lineup.with_player(seat, setup.players[seat])
        return lineup

    def with_player(self, seat: Seat, player: Player) -> "Lineup":
        people = [self.mode.has_person_in(each) for each in Seat]
        people[seat] = player.is_person
        strategies = list(self.strategies)
        if not player.is_person:
            strategies[seat] = player.name
        return Lineup(self.rules, Mode.seating(*people), (strategies[0], strategies[1]))

    def new_setup(self) -> Setup:
        first, second = (
            PERSON if self.mode.has_person_in(seat) else Player(self.strategies[seat])
            for seat in Seat
        )
        return Setup(self.rules, self.rules.start, (first, second), new_seed())

    def as_settings(self) -> dict[Key, Value]:
        sides = dict(zip(SIDES, self.strategies, strict=True))
        values = {"mode": self.mode.value, **sides, **self.rules.chosen}
        return {find_key(f"{self.rules.name}.{name}"): value for name, value in values.items()}


@dataclass(frozen=True)
class Settings:
    #: The valid values of the file, by dotted key.
    given: Mapping[str, Value] = field(default_factory=dict)
    problems: tuple[str, ...] = ()
    file_is_broken: bool = False

    @property
    def think_time(self) -> float:
        return float(self._value("play.think_time"))

    @property
    def pass_notice(self) -> float:
        return float(self._value("play.pass_notice"))

    @property
    def pace(self) -> float:
        return float(self._value("play.pace"))

    @property
    def markers(self) -> bool:
        return bool(self._value("display.markers"))

    @property
    def animation(self) -> bool:
        return bool(self._value("display.animation"))

    @property
    def glyphs(self) -> str:
        return str(self._value("display.glyphs"))

    def lineup(self, game: str) -> Lineup:
        """`human` on either side overrules the mode: then every side named is as it is named."""
        options = {it.name: str(self._value(f"{game}.{it.name}")) for it in GAMES[game].options}
        named = {seat: self.given.get(f"{game}.{SIDES[seat]}") for seat in Seat}
        default = LADDERS[game].default
        mode = Mode(self._value(f"{game}.mode"))
        lineup = Lineup(rules_for(game, options), mode, (default, default))
        for seat, name in named.items():
            if name is not None:
                lineup = lineup.with_player(seat, Player(str(name)))
        return lineup if HUMAN in named.values() else replace(lineup, mode=mode)

    def overruling(self, key: Key) -> dict[Key, Value]:
        """What else must change for a new value of this key to count: `human` overrules a mode."""
        sides = [find_key(f"{key.table}.{side}") for side in SIDES if key.name == "mode"]
        return {side: side.default for side in sides if self.given.get(str(side)) == HUMAN}

    def by_table(self) -> dict[str, dict[str, Value]]:
        tables: dict[str, dict[str, Value]] = {}
        for key in all_keys():
            tables.setdefault(key.table, {})[key.name] = self._value(str(key))
        for game in GAMES:
            tables[game]["mode"] = self.lineup(game).mode.value
        return tables

    def _value(self, dotted: str) -> Value:
        return self.given.get(dotted, find_key(dotted).default)
