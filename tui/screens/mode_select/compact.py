"""Mode select in a small window: one row for each choice, scrolled to keep the focus in view."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from tui.screens.mode_select.form import BUTTONS, SLOTS, Form
from tui.terminal import palette
from tui.widgets.choices import LABEL_WIDTH, SPINNER_WIDTH, Choose, Section, label, spinner
from tui.widgets.rows import Row, Span, fitted, window


def compact_rows(
    form: Form,
    choose: Choose,
    other_value: Callable[[Section], Span],
    slots: Sequence[Row],
    width: int,
    height: int,
) -> list[Row]:
    sections = [*form.choices, *(side for side in form.sides if side.enabled)]
    room = width - LABEL_WIDTH - SPINNER_WIDTH
    rows: list[Row] = []
    for section in sections:
        focused = section.name == form.focus
        aside = other_value(section) if section.take_typed else Span(section.about, palette.QUIET)
        aside = replace(aside, text=fitted(aside.text, room))
        rows.append([label(section.name, focused), *spinner(section, focused, choose), aside])
    places = {section.name: index for index, section in enumerate(sections)}
    rows += slots
    places |= {SLOTS: len(sections) + form.slot, BUTTONS: len(rows) - 1}
    if len(rows) <= height:
        return rows
    shown = window(len(rows), height - 1, places[form.focus])
    arrows = "↑ " * (shown.start > 0) + "↓ " * (shown.stop < len(rows))
    return [*rows[shown.start : shown.stop], [Span(f"  {arrows}more", palette.QUIET)]]
