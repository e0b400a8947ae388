"""What is chosen on mode select, and how the keys move about in it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from core.game.setup import Mode, Player, Seat
from core.players.catalogue import opponents_for
from core.rules.games import GAMES, rules_for
from core.rules.position import Colour
from core.rules.rules import Option
from core.storage.settings.settings import Lineup, Settings
from core.storage.slots import NUMBERS

SLOTS, BUTTONS = "Slots", "Buttons"


@dataclass(frozen=True)
class Section:
    """A list of which one item is chosen."""

    name: str
    items: Sequence[str]
    chosen: int
    take: Callable[[int], None]
    vertical: bool = False
    enabled: bool = True


class Form:
    def __init__(self, lineup: Lineup, settings: Settings, buttons: Sequence[str]) -> None:
        self.lineup, self._settings, self._buttons = lineup, settings, buttons
        self.focus = "Mode"
        self.slot = self.button = 0

    @property
    def choices(self) -> list[Section]:
        """The game, its options and the mode."""
        rules = self.lineup.rules
        titles = [game.title for game in GAMES.values()]
        options = [
            Section(
                option.name.capitalize(),
                option.choices,
                option.choices.index(rules.chosen[option.name]),
                partial(self._take_option, option),
            )
            for option in rules.options
        ]
        modes = [mode.value.replace("-", " ").capitalize() for mode in Mode]
        return [
            Section("Game", titles, titles.index(rules.title), self._take_game),
            *options,
            Section("Mode", modes, list(Mode).index(self.lineup.mode), self._take_mode),
        ]

    @property
    def sides(self) -> list[Section]:
        names = [opponent.name for opponent in opponents_for(self.lineup.rules)]
        return [
            Section(
                str(colour),
                names,
                names.index(self.lineup.strategies[seat]),
                partial(self._take_strategy, seat),
                vertical=True,
                enabled=not self.lineup.mode.has_person_in(seat),
            )
            for seat, colour in zip(Seat, Colour, strict=True)
        ]

    def choose(self, section: Section, index: int) -> None:
        self.focus = section.name
        section.take(index)

    def steer(self, key: str) -> None:
        """An arrow moves along the focused list, or else out of it. Tab always moves out."""
        slots = [str(number) for number in NUMBERS]
        sections = [
            *self.choices,
            *(side for side in self.sides if side.enabled),
            Section(SLOTS, slots, self.slot, self._take_slot, vertical=True),
            Section(BUTTONS, self._buttons, self.button, self._take_button),
        ]
        at = [section.name for section in sections].index(self.focus)
        section = sections[at]
        step = -1 if key in ("up", "left", "shift+tab") else 1
        along = ("up", "down") if section.vertical else ("left", "right")
        leading_out: tuple[str, ...] = (
            ("up", "down", "left", "right") if section.vertical else ("up", "down")
        )
        if section.vertical and section.name != SLOTS:
            # Passing down through strategies to the slots would leave the strongest chosen.
            leading_out = ("up", "left", "right")
        if key in along and 0 <= section.chosen + step < len(section.items):
            section.take(section.chosen + step)
        elif key in ("tab", "shift+tab") or (key in leading_out and 0 <= at + step < len(sections)):
            self.focus = sections[(at + step) % len(sections)].name

    def _take_game(self, index: int) -> None:
        if (name := list(GAMES)[index]) != self.lineup.rules.name:
            self.lineup = self._settings.lineup(name)

    def _take_option(self, option: Option, index: int) -> None:
        rules = self.lineup.rules
        chosen = {**rules.chosen, option.name: option.choices[index]}
        self.lineup = replace(self.lineup, rules=rules_for(rules.name, chosen))

    def _take_mode(self, index: int) -> None:
        self.lineup = replace(self.lineup, mode=list(Mode)[index])

    def _take_strategy(self, seat: Seat, index: int) -> None:
        name = opponents_for(self.lineup.rules)[index].name
        self.lineup = self.lineup.with_player(seat, Player(name))

    def _take_slot(self, index: int) -> None:
        self.slot = index

    def _take_button(self, index: int) -> None:
        self.button = index
