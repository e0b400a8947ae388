"""What is chosen on mode select, and how the keys move about in it."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from core.game.clock import ON_OFFER, read_clock, write_clock
from core.game.setup import Mode, Player, Seat
from core.rules.actions import UnreadableText
from core.rules.games import GAMES, rules_for
from core.rules.position import Colour
from core.rules.rules import Option
from core.storage.settings.lineup import Lineup
from core.storage.settings.settings import Settings
from core.storage.slots import NUMBERS
from tui.widgets.choices import Section
from tui.wording.opponents import describe_opponent
from tui.wording.options import describe_option_value

SLOTS, BUTTONS = "Slots", "Buttons"
#: How far each key goes in a list of strategies.
LEAPS = {"pageup": -8, "pagedown": 8, "home": -1000, "end": 1000}
_EXAMPLES = {
    "Clock": ", such as 10m+5s: ten minutes, and five seconds more for each move",
    "Size": ", such as 13 or 12x8",
}


def question_for(section: Section) -> str:
    return f"Type a value{_EXAMPLES.get(section.name, '')}."


class Form:
    def __init__(self, lineup: Lineup, settings: Settings, buttons: Sequence[str]) -> None:
        self.lineup, self._settings, self._buttons = lineup, settings, buttons
        self.focus = "Mode"
        self.slot = self.button = 0
        #: Whether each side's strategies take one row, instead of standing in a list.
        self.compact = False

    @property
    def choices(self) -> list[Section]:
        """All above the lists of strategies."""
        modes = [mode.value.replace("-", " ").capitalize() for mode in Mode]
        return [
            *self.game_choices,
            Section("Colours", ("As chosen", "By lot"), self.lineup.by_lot, self._take_lot),
            Section("Mode", modes, list(Mode).index(self.lineup.mode), self._take_mode),
        ]

    @property
    def game_choices(self) -> list[Section]:
        """An option with nothing to choose is left out."""
        lineup, rules = self.lineup, self.lineup.rules
        titles = [game.title for game in GAMES.values()]
        options = [
            _of_values(
                option.name.capitalize(),
                option.choices,
                rules.chosen[option.name],
                partial(self._take_option, option),
                open_ended=option.open_ended,
                about=describe_option_value(option, rules.chosen[option.name])
                if option.name == "opening"
                else "",
            )
            for option in rules.options
            if len(option.choices) > 1
        ]
        return [
            Section("Game", titles, titles.index(rules.title), self._take_game),
            *options,
            _of_values(
                "Clock", ON_OFFER, write_clock(lineup.clock), self._take_clock, open_ended=True
            ),
        ]

    @property
    def sides(self) -> list[Section]:
        manners = {
            it.name: describe_opponent(it, self.lineup.rules) for it in self.lineup.opponents
        }
        names = list(manners)
        return [
            Section(
                str(colour),
                names,
                names.index(self.lineup.strategies[seat]),
                partial(self._take_strategy, seat),
                vertical=not self.compact,
                enabled=not self.lineup.mode.has_person_in(seat),
                about=manners[self.lineup.strategies[seat]],
            )
            for seat, colour in zip(Seat, Colour, strict=True)
        ]

    @property
    def sections(self) -> list[Section]:
        """All that can have the focus."""
        slots = [str(number) for number in NUMBERS]
        return [
            *self.choices,
            *(side for side in self.sides if side.enabled),
            Section(SLOTS, slots, self.slot, self._take_slot, vertical=True),
            Section(BUTTONS, self._buttons, self.button, self._take_button),
        ]

    def choose(self, section: Section, index: int) -> None:
        self.focus = section.name
        section.take(index)

    def steer(self, key: str) -> None:
        """An arrow moves along the focused list, or else out of it. Tab always moves out."""
        sections = self.sections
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

    def leap(self, key: str) -> None:
        """In the list of strategies that has the focus, or else in the first that is in use."""
        if sides := [side for side in self.sides if side.enabled]:
            side = max(sides, key=lambda side: side.name == self.focus)
            self.choose(side, max(0, min(side.chosen + LEAPS[key], len(side.items) - 1)))

    def _take_game(self, index: int) -> None:
        """The new game's settings apply, except where the user has already chosen otherwise."""
        was, name = self.lineup, list(GAMES)[index]
        if name != was.rules.name:
            usual = self._settings.lineup(was.rules.name)
            fields = ("mode", "clock", "by_lot")
            kept = {it: getattr(was, it) for it in fields if getattr(was, it) != getattr(usual, it)}
            self.lineup = replace(self._settings.lineup(name), **kept)

    def _take_option(self, option: Option, value: str) -> None:
        """Raises `UnreadableText`. A later option that no longer fits goes back to its default."""
        rules = self.lineup.rules
        chosen = {**rules.chosen, option.name: value}
        try:
            changed = rules_for(rules.name, chosen)
        except UnreadableText:
            earlier = rules.options[: rules.options.index(option) + 1]
            changed = rules_for(rules.name, {it.name: chosen[it.name] for it in earlier})
        self.lineup = self.lineup.with_rules(changed)

    def _take_clock(self, value: str) -> None:
        self.lineup = replace(self.lineup, clock=read_clock(value))

    def _take_lot(self, index: int) -> None:
        self.lineup = replace(self.lineup, by_lot=bool(index))

    def _take_mode(self, index: int) -> None:
        self.lineup = replace(self.lineup, mode=list(Mode)[index])

    def _take_strategy(self, seat: Seat, index: int) -> None:
        name = self.lineup.opponents[index].name
        self.lineup = self.lineup.with_player(seat, Player(name))

    def _take_slot(self, index: int) -> None:
        self.slot = index

    def _take_button(self, index: int) -> None:
        self.button = index


def _of_values(
    name: str,
    offered: Sequence[str],
    value: str,
    take: Callable[[str], None],
    *,
    open_ended: bool,
    about: str = "",
) -> Section:
    items = [*offered] if value in offered else [*offered, value]
    return Section(
        name,
        items,
        items.index(value),
        lambda index: take(items[index]),
        about=about,
        take_typed=take if open_ended else None,
    )
