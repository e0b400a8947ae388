"""How the lists of mode select are drawn."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from core.game.game import Game
from core.game.setup import Mode
from core.players.catalogue import opponents_for
from core.rules.position import Colour
from core.storage.slots import Slot
from tui import wording
from tui.screens.mode_select.form import SLOTS, Form, Section
from tui.terminal import palette
from tui.widgets.board.surfaces import token
from tui.widgets.rows import Row, Span, fitted, restyled, window

Choose = Callable[[Section, int], None]

_LABEL_WIDTH, _SIDE_WIDTH = 10, 19
_MOST_RADIOS = 8


def choice_rows(
    form: Form, choose: Choose, ask_for: Callable[[Section], None], width: int
) -> list[Row]:
    rows: list[list[Span]] = []
    for section in form.choices:
        rows.append([_label(section.name, section.name == form.focus)])
        spans = [_radio(form, section, index, choose) for index in range(len(section.items))]
        if len(spans) > _MOST_RADIOS:
            spans = _spinner(section, spans[section.chosen], choose)
        if section.take_typed:
            hint = " other (^t)" if section.name == form.focus else " other…"
            spans.append(Span(hint, palette.KEY, partial(ask_for, section)))
        for span in spans:
            if len(rows[-1]) > 1 and sum(len(it.text) for it in (*rows[-1], span)) > width:
                rows.append([_label("", focused=False)])
            rows[-1].append(span)
    return [*rows]


def _spinner(section: Section, radio: Span, choose: Choose) -> list[Span]:
    """One item at a time, for a list too long to lay out."""
    count, name = len(section.items), section.items[section.chosen]
    before, after = (partial(choose, section, (section.chosen + by) % count) for by in (-1, 1))
    return [
        Span("  ‹  ", palette.KEY, before),
        Span(name.center(14), radio.style, after),
        Span("  ›  ", palette.KEY, after),
        Span(section.about, palette.QUIET),
    ]


def strategy_rows(form: Form, choose: Choose, height: int, ascii_only: bool) -> list[Row]:
    """The lists stand side by side, so that one line on how a strategy plays serves both."""
    rules, sides = form.lineup.rules, form.sides
    opponents = opponents_for(rules)
    leading = max(sides, key=lambda side: (side.name == form.focus, side.enabled))
    shown = window(len(opponents), height - 1, leading.chosen)
    aside = palette.QUIET if leading.enabled else palette.DISABLED

    game = Game.replay(replace(form.lineup, by_lot=False).new_setup())
    header = [Span("  ")]
    person = "person" if form.lineup.mode is Mode.TWO_PEOPLE else "you"
    for side, colour in zip(sides, Colour, strict=True):
        name = wording.in_looks(game, f" {colour}" if side.enabled else f" {colour}: {person}")
        style = palette.FOCUS if side.name == form.focus else palette.STRONG
        header += [
            token(rules, game.looks_of(colour), ascii_only),
            Span(name.ljust(_SIDE_WIDTH - 3), style),
        ]
    header.append(Span("How each plays, weakest first ", aside))
    for arrow, hidden in ((" ↑ ", shown.start - 1), (" ↓ ", shown.stop)):
        if 0 <= hidden < len(opponents):
            header.append(Span(arrow, palette.KEY, partial(choose, leading, hidden)))

    rows: list[Row] = [header]
    for index in shown:
        radios = [_radio(form, side, index, choose, _SIDE_WIDTH) for side in sides]
        chosen = any(side.enabled and side.chosen == index for side in sides)
        manner = Span(f" {opponents[index].manner}", palette.PLAIN if chosen else aside)
        rows.append([Span(" "), *radios, manner])
    return rows


def slot_rows(
    form: Form, slots: Sequence[Slot], load: Callable[[int], None], width: int
) -> list[Row]:
    rows: list[Row] = []
    focused = form.focus == SLOTS
    for index, slot in enumerate(slots):
        content, since = wording.slot_content(slot)
        chosen = focused and index == form.slot
        key = f"{'▸' if chosen else ' '}{slot.number} "
        room = width - _LABEL_WIDTH - len(key) - len(since) - 4
        style = palette.PLAIN if slot.save else palette.BAD if slot.problem else palette.QUIET
        row = [
            Span(key, palette.KEY),
            Span(fitted(f" {content}", room), style),
            Span(f" {since} ", palette.QUIET),
        ]
        shade = palette.FOCUSED if chosen else palette.ON_RAISED
        label = _label("" if index else SLOTS, focused and not index)
        rows.append([label, *restyled(row, shade, partial(load, slot.number))])
    return rows


def _label(text: str, focused: bool) -> Span:
    shown = f"{'▸' if focused else ' '} {text}".ljust(_LABEL_WIDTH)
    return Span(shown, palette.FOCUS if focused else palette.QUIET)


def _radio(form: Form, section: Section, index: int, choose: Choose, width: int = 0) -> Span:
    if not section.enabled:
        mark, style = " - ", palette.DISABLED
    elif index != section.chosen:
        mark, style = "( )", palette.PLAIN
    elif section.name == form.focus:
        mark, style = "(•)", palette.FOCUSED
    else:
        mark, style = "(•)", palette.STRONG + palette.ON_SELECTED
    text = f" {mark} {section.items[index]} ".ljust(width)
    return Span(text, style, partial(choose, section, index))
