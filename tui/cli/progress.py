"""Reporting a command's long work while it goes on."""

import sys
from time import perf_counter
from typing import Self

import click

from core.rules.grid import Grid
from core.rules.notation import write_action
from core.strategies.analysis import Analysis
from tui.i18n import ngettext
from tui.wording.text import cell_width
from tui.wording.values import word_value

#: Seconds: before the first word of progress; between lines of it, where they cannot be redrawn.
_QUIET_AT_FIRST, _BETWEEN_LINES = 2.0, 5.0


class StatusLine:
    """A line of progress on standard error. On a terminal it is redrawn, and wiped at the end."""

    def __init__(self, quiet_at_first: float, between_lines: float) -> None:
        self.began = perf_counter()
        self.is_redrawn = bool(sys.stderr and sys.stderr.isatty())
        self._due, self._between_lines, self._shown_cells = quiet_at_first, between_lines, 0

    @property
    def seconds(self) -> float:
        return perf_counter() - self.began

    @property
    def is_due(self) -> bool:
        return self.seconds >= self._due

    def write(self, text: str) -> None:
        if self.is_redrawn:
            padding = " " * (self._shown_cells - cell_width(text))
            click.echo(f"\r{text}{padding}", nl=False, err=True)
            self._shown_cells = cell_width(text)
        else:
            click.echo(text, err=True)
            self._due = self.seconds + self._between_lines

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        if self._shown_cells:
            click.echo(f"\r{'':{self._shown_cells}}\r", nl=False, err=True)


class ProgressLine(StatusLine):
    """Reports a long search."""

    def __init__(self, grid: Grid) -> None:
        super().__init__(_QUIET_AT_FIRST, _BETWEEN_LINES)
        self._grid = grid

    def show(self, analysis: Analysis) -> None:
        if not self.is_due:
            return
        text = ngettext(
            "{seconds:.0f} s, {nodes:,} node. So far {move}, {value}",
            "{seconds:.0f} s, {nodes:,} nodes. So far {move}, {value}",
            analysis.nodes,
        ).format(
            seconds=self.seconds,
            nodes=analysis.nodes,
            move=write_action(self._grid, analysis.best.actions[0]),
            value=word_value(analysis.best),
        )
        self.write(text)
