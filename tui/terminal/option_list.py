"""Telling which option of an `OptionList` a place on the screen belongs to.

Private to Textual: the `option` entry of a style's meta data. No method says it.
"""

from rich.style import Style


def option_at(style: Style | None) -> int | None:
    """Return the index of the option that is drawn in this style, as a click or a line has it."""
    return style.meta.get("option") if style else None
