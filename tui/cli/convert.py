"""`stonehall convert`."""

import sys
from collections import Counter
from collections.abc import Iterator

import click

from core.errors import StonehallError
from core.records.infer_rules import Hints
from core.records.limits import UnreadableFile
from core.records.reading import ParseResult, RecordSource, read_records
from core.records.writing import FORMATS, Format, format_named
from tui import wording
from tui.cli.output import complain
from tui.cli.record_files import file_options, name_of, source_of
from tui.wording.errors import word_reason
from tui.wording.records import loss_clauses

_LARGE = 100_000  # Bytes. A smaller file is done before a bar could be read.
_WIPE_LINE = "\r\x1b[K"


@click.command(short_help="Write a file's games in another format.")
@click.option("--to", "name", required=True, metavar="FORMAT", help=f"{', '.join(FORMATS)}.")
@file_options
def convert(file: str, name: str, hints: Hints) -> None:
    """Write the games of FILE, or of standard input for -, to standard output.

    It reads transcripts, positions, PGN, GGF, SGF, PSQ, REC, WTHOR, RIF and JSON, and tells them
    apart by their content. What it has assumed or left out goes to standard error.

    \b
    Examples:
      stonehall convert WTH_2025.wtb --to pgn > 2025.pgn
      stonehall convert game.psq --game renju --to sgf
      echo f5d6c3 | stonehall convert - --to json
    """
    target = format_named(name)
    with source_of(file) as source:
        conversion = _Conversion(target, source)
        try:
            conversion.run(hints)
        except UnreadableFile as error:
            if not conversion.written:
                raise
            complain(f"cannot read the rest of {name_of(file)}: {error}.")
    for note, games in conversion.repeated_notes():
        complain(f"{games:,} games in all: {note}.")
    if not conversion.written:
        raise StonehallError(f"no game of {name_of(file)} could be converted.")
    if conversion.left_out:
        done = wording.count(conversion.written, "game")
        complain(f"{done} converted, and {conversion.left_out:,} left out.")


class _Conversion:
    def __init__(self, target: Format, source: RecordSource) -> None:
        self._target, self._source = target, source
        self._notes: Counter[str] = Counter()
        self._has_bar = source.size > _LARGE and sys.stderr.isatty() and not sys.stdout.isatty()
        self.written = self.left_out = 0

    def run(self, hints: Hints) -> None:
        size, stream = self._source.size, self._source.stream
        with click.progressbar(length=size, file=sys.stderr, hidden=not self._has_bar) as bar:
            for reading in read_records(self._source, hints):
                self._take(reading)
                if (done := stream.tell() - bar.pos) > size // 200:
                    bar.update(done)
            bar.update(size - bar.pos)
        sys.stdout.flush()

    def repeated_notes(self) -> Iterator[tuple[str, int]]:
        return ((note, games) for note, games in self._notes.items() if games > 1)

    def _take(self, reading: ParseResult) -> None:
        try:
            if not (record := reading.record):
                raise StonehallError(reading.remark)
            text = self._target.write(record)
        except StonehallError as error:
            self.left_out += 1
            self._tell(f"game {reading.number} is left out: {error}.")
            return
        self.written += 1
        sys.stdout.buffer.write(text.encode())
        notes = [*map(word_reason, reading.notes), *loss_clauses(self._target, record)]
        for remark in filter(
            None, [*(it for it in notes if it not in self._notes), reading.remark]
        ):
            self._tell(f"game {reading.number}: {remark}.")
        self._notes.update(notes)

    def _tell(self, text: str) -> None:
        sys.stderr.write(_WIPE_LINE * self._has_bar)
        complain(text)
