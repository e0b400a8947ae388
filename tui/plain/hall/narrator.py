"""Printing for a guest, to whom a message may come in the middle of a line."""

import click

from tui.cli.output import say
from tui.plain.hall.line_editor import LineEditor
from tui.plain.narrator import Narrator


class GuestNarrator(Narrator):
    """Prints above the line that is being typed."""

    def __init__(self, editor: LineEditor, *, warns: bool, has_bell: bool) -> None:
        super().__init__(warns)
        self._editor, self._has_bell = editor, has_bell

    def tell(self, *lines: str) -> None:
        for line in filter(None, lines):
            self._editor.make_way()
            say(line)

    def ring(self) -> None:
        if self._has_bell:
            click.echo("\a", nl=False)

    def prompt(self) -> None:
        self._editor.prompt()

    def line_entered(self) -> None:
        self._editor.end_prompt()
