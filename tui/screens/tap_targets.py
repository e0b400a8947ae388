"""Making a button of one row as easy for a finger to hit as one of three."""

from contextlib import suppress
from typing import Any

from textual.containers import HorizontalGroup, Vertical, VerticalGroup
from textual.errors import NoWidget
from textual.geometry import Offset
from textual.screen import Screen
from textual.widget import Widget
from textual.widgets import Button, Tab

from tui.terminal.footer import CompactKey
from tui.widgets.buttons import ButtonRow
from tui.widgets.form import Form
from tui.widgets.message_line import MessageLine
from tui.widgets.picker import Picker
from tui.widgets.text import TextLabel

_TARGETS = (Button, CompactKey, Picker, Tab)
#: A tap on one of these does nothing. Their subclasses may differ.
_INERT = (TextLabel, Form, ButtonRow, HorizontalGroup, Vertical, VerticalGroup)


def meant_by_tap(screen: Screen[Any], at: Offset) -> Offset:
    """Return the cell under or above a tap that would do nothing, if a button is there."""
    if _is_inert(_widget_at(screen, at)):
        for near in (at + Offset(0, 1), at - Offset(0, 1)):
            if isinstance(_widget_at(screen, near), _TARGETS):
                return near
    return at


def _is_inert(widget: Widget | None) -> bool:
    if isinstance(widget, MessageLine):
        return not widget.is_cut_short
    is_background = isinstance(widget, Screen) and not widget.is_modal
    return is_background or type(widget) in _INERT


def _widget_at(screen: Screen[Any], at: Offset) -> Widget | None:
    with suppress(NoWidget):
        return screen.get_widget_at(*at)[0]
    return None
