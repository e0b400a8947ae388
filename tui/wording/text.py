"""Joining, measuring and wrapping text, in ways that differ between languages."""

import unicodedata
from collections.abc import Iterable, Iterator

from tui.i18n import pgettext

_BAR_CELLS = 16


def join_sentences(*sentences: str) -> str:
    """Join whole sentences into a paragraph, leaving out the empty ones."""
    return pgettext("between sentences", " ").join(filter(None, sentences))


def join_list(parts: Iterable[str]) -> str:
    """Join the parts of a list with commas, leaving out the empty ones."""
    return pgettext("between the parts of a list", ", ").join(filter(None, parts))


def capitalised(text: str) -> str:
    """Return the text with a capital first letter, and the rest unchanged."""
    return text[:1].upper() + text[1:]


def progress_bar(share: float) -> str:
    """Return a bar and a percentage, for a share from 0 to 1."""
    done = round(share * _BAR_CELLS)
    return f"{'━' * done}{'─' * (_BAR_CELLS - done)} {share:.0%}"


def cell_width(text: str) -> int:
    """Return how many cells of a terminal the text takes. A Chinese character takes two."""
    return sum(map(_cells_of, text))


def wrap_to_cells(paragraph: str, width: int) -> list[str]:
    """Break a paragraph into lines, at spaces or between wide characters."""
    lines = [""]
    for piece in _unbreakable_pieces(paragraph):
        if lines[-1] and cell_width(lines[-1] + piece) > width:
            lines.append(piece.lstrip())
        else:
            lines[-1] += piece
    return lines


def _unbreakable_pieces(paragraph: str) -> Iterator[str]:
    """Yield each word with the space before it. A wide letter begins a word of its own."""
    piece = ""
    for character in paragraph:
        is_wide_letter = _cells_of(character) == 2 and character.isalpha()
        if piece.strip() and (character == " " or is_wide_letter):
            yield piece
            piece = ""
        piece += character
    yield piece


def _cells_of(character: str) -> int:
    if unicodedata.combining(character):
        return 0
    return 2 if unicodedata.east_asian_width(character) in ("W", "F") else 1
