"""How the lists of mode select are drawn."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from core.game.game import Game
from core.game.setup import Mode
from core.rules.position import Colour
from core.storage.slots import Slot
from tui.screens.mode_select.form import SLOTS, Form
from tui.terminal import palette
from tui.terminal.display_profile import DisplayProfile
from tui.widgets.board.surfaces import token
from tui.widgets.choices import LABEL_WIDTH, Choose, Section, label, radio, spinner
from tui.widgets.rows import Row, Span, fitted, restyled
from tui.widgets.scroll import Scroll
from tui.wording.games import word_slot
from tui.wording.opponents import describe_opponent
from tui.wording.players import word_side

_SIDE_WIDTH = 19
_MOST_RADIOS = 8
_WIDTH_FOR_DATES = 60


def choice_rows(
    form: Form, choose: Choose, other_value: Callable[[Section], Span], width: int
) -> list[Row]:
    rows: list[list[Span]] = []
    for section in form.choices:
        focused = section.name == form.focus
        rows.append([label(section.name, focused)])
        spans = [radio(section, index, focused, choose) for index in range(len(section.items))]
        if len(spans) > _MOST_RADIOS:
            spans = [*spinner(section, focused, choose), Span(f" {section.about}", palette.QUIET)]
        if section.take_typed:
            spans.append(other_value(section))
        for span in spans:
            if len(rows[-1]) > 1 and sum(len(it.text) for it in (*rows[-1], span)) > width:
                rows.append([label("", focused=False)])
            rows[-1].append(span)
    return [*rows]


def strategy_rows(
    form: Form, choose: Choose, scroll: Scroll, height: int, look: DisplayProfile
) -> list[Row]:
    """The lists stand side by side, so that one line on how a strategy plays serves both."""
    rules, sides = form.lineup.rules, form.sides
    opponents = form.lineup.opponents
    leading = max(sides, key=lambda side: (side.name == form.focus, side.enabled))
    shown = scroll.shown(len(opponents), height - 1, leading.chosen)
    aside = palette.QUIET if leading.enabled else palette.DISABLED

    game = Game.replay(replace(form.lineup, by_lot=False).new_setup())
    header = [Span("  ")]
    person = "person" if form.lineup.mode is Mode.TWO_PEOPLE else "you"
    for side, colour in zip(sides, Colour, strict=True):
        name = f" {word_side(colour, game)}" + ("" if side.enabled else f": {person}")
        style = palette.FOCUS if side.name == form.focus else palette.STRONG
        header += [
            token(rules, game.looks_of(colour), look),
            Span(name.ljust(_SIDE_WIDTH - 3), style),
        ]
    header.append(Span("How each plays, weakest first ", aside))
    for arrow, more, by in ((" ↑ ", shown.start > 0, -1), (" ↓ ", shown.stop < len(opponents), 1)):
        page = partial(scroll.move, by * len(shown))
        header.append(Span(arrow, palette.KEY, page) if more else Span("   "))

    rows: list[Row] = [header]
    for index in shown:
        radios = [
            radio(side, index, side.name == form.focus, choose, _SIDE_WIDTH) for side in sides
        ]
        chosen = any(side.enabled and side.chosen == index for side in sides)
        manner = Span(
            f" {describe_opponent(opponents[index], rules)}", palette.PLAIN if chosen else aside
        )
        rows.append([Span(" "), *radios, manner])
    return rows


def slot_rows(
    form: Form, slots: Sequence[Slot], load: Callable[[int], None], width: int
) -> list[Row]:
    rows: list[Row] = []
    focused = form.focus == SLOTS
    for index, slot in enumerate(slots):
        content, since = word_slot(slot)
        since = since if width >= _WIDTH_FOR_DATES else ""
        chosen = focused and index == form.slot
        key = f"{'▸' if chosen else ' '}{slot.number} "
        room = width - LABEL_WIDTH - len(key) - len(since) - 4
        style = palette.PLAIN if slot.save else palette.BAD if slot.problem else palette.QUIET
        row = [
            Span(key, palette.KEY),
            Span(fitted(f" {content}", room), style),
            Span(f" {since} ", palette.QUIET),
        ]
        shade = palette.FOCUSED if chosen else palette.ON_RAISED
        name = label("" if index else SLOTS, focused and not index)
        rows.append([name, *restyled(row, shade, partial(load, slot.number))])
    return rows
