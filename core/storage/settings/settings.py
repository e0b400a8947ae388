"""The settings in force, and the games that they describe."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cache

from core.errors import Reason, reason_of
from core.game.clock import read_clock
from core.game.setup import HUMAN, Mode, Seat
from core.players.catalogue import LADDERS, find_player
from core.protocols.external_engine import ExternalEngineConfig
from core.rules.actions import UnreadableText
from core.rules.games import GAMES, rules_for
from core.rules.names import fold
from core.storage.settings.bindings import COMMANDS, keys_in_force, rivals
from core.storage.settings.keys import AUTO, SIDES, SettingKey, Value, all_keys, find_key
from core.storage.settings.lineup import Lineup
from core.storage.settings.reasons import BadValue
from core.strategies.limits import Limits

_MOST_AUTO_THREADS = 4


@cache
def _default_of(dotted: str) -> Value:
    return find_key(dotted).default


@dataclass(frozen=True)
class Settings:
    """The values of a settings file, over the defaults."""

    #: The valid values of the file, by dotted key.
    given: Mapping[str, Value] = field(default_factory=dict)
    #: What is wrong with the file.
    faults: tuple[Reason, ...] = ()
    file_is_broken: bool = False
    engines: tuple[ExternalEngineConfig, ...] = ()

    def read(self, key: SettingKey, value: object) -> Value:
        """Read a value for a key. A side or analyst may be an engine. Raises `UnreadableText`."""
        if key.name in (*SIDES, "analyst"):
            for engine in self.engines:
                if engine.game == key.table and fold(engine.name) == fold(str(value)):
                    return engine.name
        return key.read(value)

    def without_conflicts(self) -> "tuple[Settings, dict[SettingKey, Reason]]":
        """Drop each value that cannot go with those before it. Return the rest, and the reasons."""
        given: dict[str, Value] = {}
        conflicts: dict[SettingKey, Reason] = {}
        for key in all_keys():
            if str(key) not in self.given:
                continue
            trial = replace(self, given=given | {str(key): self.given[str(key)]})
            try:
                trial._check(key)
            except UnreadableText as error:
                conflicts[key] = reason_of(error)
            else:
                given = dict(trial.given)
        return replace(self, given=given), conflicts

    def with_values(self, values: Mapping[str, Value]) -> "Settings":
        return replace(self, given={**self.given, **values})

    def value(self, dotted: str) -> Value:
        return self.given[dotted] if dotted in self.given else _default_of(dotted)

    def seconds(self, dotted: str) -> float:
        return float(self.value(dotted))

    def switch(self, dotted: str) -> bool:
        return bool(self.value(dotted))

    def word(self, dotted: str) -> str:
        return str(self.value(dotted))

    @property
    def threads(self) -> int:
        """The app's search threads. `auto` leaves a core to the screen and to other programs."""
        chosen = self.value("play.threads")
        if chosen != AUTO:
            return int(chosen)
        spare_cores = (os.cpu_count() or 1) - 1
        return min(max(spare_cores, 1), _MOST_AUTO_THREADS)

    @property
    def play_limits(self) -> Limits:
        """What the computer may spend on a move or a hint."""
        return Limits(self.seconds("play.think_time"), self.threads, book=self.switch("play.book"))

    def analyst(self, game: str) -> ExternalEngineConfig | None:
        """Return the outside engine that analyses a game, or None for the built-in one."""
        name = self.given.get(f"{game}.analyst")
        return next((engine for engine in self.engines if engine.name == name), None)

    def lineup(self, game: str) -> Lineup:
        """Return a game's default lineup.

        `human` on either side overrules the mode: then every side named is as it is named.
        """
        options = {
            option.name: self.word(f"{game}.{option.name}") for option in GAMES[game].options
        }
        rules = rules_for(game, options)
        mode = Mode(self.value(f"{game}.mode"))
        strategy = LADDERS[game].default
        clock, by_lot = read_clock(self.word(f"{game}.clock")), self.switch(f"{game}.lot")
        coached = self.switch("play.coach")
        lineup = Lineup(rules, mode, (strategy, strategy), clock, by_lot, self.engines, coached)
        lineup = replace(lineup, balanced=bool(self.given.get(f"{game}.balanced")))
        named = {seat: self.given.get(f"{game}.{SIDES[seat]}") for seat in Seat}
        for seat, name in named.items():
            if name is not None:
                lineup = lineup.with_player(seat, find_player(rules, str(name), self.engines))
        return lineup if HUMAN in named.values() else replace(lineup, mode=mode)

    @property
    def bindings(self) -> dict[str, str]:
        """Each command's key."""
        return keys_in_force(self._chosen_bindings)

    @property
    def lost_bindings(self) -> list[Reason]:
        """A warning for each command whose default key has been given to another."""
        chosen = self._chosen_bindings
        wanted = {name: binding.default for name, binding in COMMANDS.items()} | chosen
        return [
            BadValue.BINDING_TAKEN(name=name, key=key, loser=loser)
            for name, key in chosen.items()
            for loser in rivals(name, wanted)
        ]

    def overruling(self, key: SettingKey) -> dict[SettingKey, Value]:
        """Return what else must change for this key to count, since `human` overrules a mode."""
        if key.name != "mode":
            return {}
        sides = [find_key(f"{key.table}.{side}") for side in SIDES]
        return {side: side.default for side in sides if self.given.get(str(side)) == HUMAN}

    def by_table(self) -> dict[str, dict[str, Value]]:
        """Return every value in force, laid out as the file would have it."""
        tables: dict[str, dict[str, Value]] = {}
        for key in all_keys():
            tables.setdefault(key.table, {})[key.name] = self.value(str(key))
        for game in GAMES:
            tables[game]["mode"] = self.lineup(game).mode.value
        return tables | {"keys": {**self.bindings}}

    @property
    def _chosen_bindings(self) -> dict[str, str]:
        given = ((name, self.given.get(f"keys.{name}")) for name in COMMANDS)
        return {name: str(key) for name, key in given if key}

    def _check(self, key: SettingKey) -> None:
        """Raise `UnreadableText` if the key's value cannot go with the others."""
        if key.table in GAMES:
            self.lineup(key.table)
        elif key.table == "keys":
            rival = next(rivals(key.name, self._chosen_bindings), None)
            if rival:
                shared = self.given[str(key)]
                raise UnreadableText(
                    BadValue.SAME_BINDING(first=rival, second=key.name, key=shared)
                )
