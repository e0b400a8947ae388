"""A point of two columns and one row, which is about square, and which a round stone fills.

That leaves no room beside a stone. So the last move, the cursor and a winning row are each a
coloured square behind it, and the stone keeps its own colour. The cursor also underlines.
"""

from rich.cells import cell_len
from rich.segment import Segment

from core.rules.position import Colour
from tui.terminal.display_profile import DisplayProfile
from tui.terminal.roles import Role
from tui.widgets.board.advice import has_advice
from tui.widgets.board.canvas import Picture, style_of
from tui.widgets.board.cells import Cell, Scale
from tui.widgets.board.notes import note_colours, note_of
from tui.widgets.board.stones import STONE_ROLES, faint_role

SCALE = Scale(2, 1)
# Two glyphs side by side make a mark that stands in the middle.
_CROSS, _DIAMOND, _DOT = "><", "<>", "⠰⠆"


def applies(cell: Cell, scale: Scale, profile: DisplayProfile) -> bool:
    """Return whether a point is painted here. Where there are figures, only one with a text is."""
    if not profile.large_stone or scale != SCALE:
        return False
    if not profile.has_figures or cell.label:
        return True
    is_star = cell.hinted and not cell.value
    has_text = not is_star and (cell.forbidden or has_advice(cell))
    return not cell.stone and (cell.examining or has_text)


def paint(cell: Cell, profile: DisplayProfile, ground: Role, empty: Segment) -> Picture:
    """Return the picture of a point, which is `empty` if nothing is on it."""
    square = _square_behind(cell)
    on_cursor = Role.ON_BRIGHT if profile.hollow else Role.ON_DEEP
    look = (
        _note(cell, profile)
        or _stone(cell, profile, square)
        or _advice(cell)
        or _mark(cell, profile, ground)
    )
    if look:
        text, foreground, background = look
        if cell.cursor and not cell.hinted:
            foreground = foreground if cell.stone or cell.preview else on_cursor
            background = Role.CURSOR_SQUARE
        style = style_of(foreground, background or square or ground, profile, cell.cursor)
        return ((Segment(text, style),),)
    if cell.cursor:
        return ((Segment("[]", style_of(on_cursor, Role.CURSOR_SQUARE, profile)),),)
    return ((empty,),)


#: A point's text, its colour, and its background if it has one of its own.
_Look = tuple[str, Role, Role | None]


def _square_behind(cell: Cell) -> Role | None:
    if cell.winning or cell.offered:
        return Role.WINNING
    return Role.LAST_SQUARE if cell.last else None


def _note(cell: Cell, profile: DisplayProfile) -> _Look | None:
    text = "" if cell.cursor and cell.stone else note_of(cell, SCALE.columns, profile)
    return (
        (
            " " * (SCALE.columns - cell_len(text)) + text,
            *note_colours(cell, is_tile=profile.chequered),
        )
        if text
        else None
    )


def _stone(cell: Cell, profile: DisplayProfile, square: Role | None) -> _Look | None:
    if not cell.stone:
        return None
    own = STONE_ROLES[cell.stone]
    if cell.stone is profile.hollow:  # The board has the stone's own colour.
        return profile.large_stone, own, square or Role.OUTLINE
    return profile.large_stone, own, None


def _advice(cell: Cell) -> _Look | None:
    if cell.examining:
        return _DIAMOND, Role.ON_MARK, Role.EXAMINING
    value = next(text for text in cell.value.texts if len(text) <= 2) if cell.value else ""
    if cell.hinted:
        return (value or "★").ljust(2), Role.ON_BRIGHT, Role.HIGHLIGHT
    if cell.value and cell.value.best:
        return value.ljust(2), Role.ON_BRIGHT, Role.BANNER
    if cell.value:
        return value.ljust(2), Role.ON_DEEP, Role.NOTE if cell.value.striped else Role.PRIMARY
    return ("!!", Role.ON_DEEP, Role.ALARM) if cell.danger else None


def _mark(cell: Cell, profile: DisplayProfile, ground: Role) -> _Look | None:
    if cell.forbidden:
        return _CROSS, Role.ON_DEEP, Role.ALARM
    faint = Colour.BLACK if cell.offered else cell.preview
    if faint:
        return profile.large_stone, faint_role(faint, ground), None
    if cell.marked:
        return _DOT, Role.ALLOWED if ground is Role.WOOD else Role.MARKER, None
    return None
