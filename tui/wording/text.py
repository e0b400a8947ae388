"""Putting texts together, in ways that differ between languages."""

from collections.abc import Iterable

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
