"""The rules that an import may choose from, where its file does not say."""

from core.records.infer_rules import Hints
from core.records.reading import RecordSource, read_records
from core.records.record import Record

#: What a game of five in a row may have been played by, where its file does not say.
_OTHER_RULES = (
    Hints("gomoku", {"rule": "freestyle"}),
    Hints("gomoku", {"rule": "standard"}),
    Hints("renju"),
)


def interpretations(source: RecordSource) -> list[tuple[Record | None, Hints]]:
    """Return the first game as it is likeliest read, and then under any other rules that fit it.

    Each comes with the hints that give it. The only record is None if that game is unreadable.
    """
    likeliest = _first_record(source, Hints())
    found = [(likeliest, Hints())]
    if likeliest and likeliest.game.rules.name in ("gomoku", "renju"):
        seen = [likeliest.game.rules]
        for hints in _OTHER_RULES:
            record = _first_record(source, hints)
            if record and record.game.rules not in seen:
                seen.append(record.game.rules)
                found.append((record, hints))
    source.stream.seek(0)
    return found


def _first_record(source: RecordSource, hints: Hints) -> Record | None:
    source.stream.seek(0)
    return next(read_records(source, hints)).record
